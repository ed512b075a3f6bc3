//! The calls that add to a game's log.

use go_gtp::board::{Color, Vertex};
use go_gtp::game::{Entry, Event, Game, GameError, Timestamp};
use serde::Deserialize;

use crate::arguments::{answer, read};
use crate::failure::{Failure, Outcome};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marks {
    pub dead: Vec<Vertex>,
    pub seki: Vec<Vertex>,
}

pub fn act(
    game: &mut Game,
    action: &str,
    arguments: &str,
    now: Option<Timestamp>,
) -> Outcome<String> {
    match action {
        "event" => answer(apply(game, read(arguments)?)?),
        "events" => answer(apply_all(game, read(arguments)?, now)?),
        "toggleDead" => {
            let (color, at) = read(arguments)?;
            answer(game.toggle_dead(color, at)?)
        }
        "toggleSeki" => {
            let (color, at) = read(arguments)?;
            answer(game.toggle_seki(color, at)?)
        }
        "setMarks" => {
            let (color, marks): (Color, Marks) = read(arguments)?;
            answer(game.set_marks(color, &marks.dead, &marks.seki)?)
        }
        "enforceDeadline" => answer(game.enforce_deadline(now.ok_or(GameError::NeedsTime)?)),
        _ => Err(Failure::no_such_call(action)),
    }
}

fn apply(game: &mut Game, event: Event) -> Result<(), GameError> {
    match event {
        // This also refuses a suicide in a game from a record that had one.
        Event::Play { color, at } => game.play(color, at),
        event => game.apply(event),
    }
}

/// All of them or none. An entry that has a time of its own keeps it.
fn apply_all(
    game: &mut Game,
    entries: Vec<Entry>,
    now: Option<Timestamp>,
) -> Result<(), GameError> {
    let mut changed = game.clone();
    for mut entry in entries {
        entry.time = entry.time.or(now);
        changed.append(entry)?;
    }
    *game = changed;
    Ok(())
}
