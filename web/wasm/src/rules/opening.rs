//! The ways to come by a game.

use go_gtp::board::{Color, Size};
use go_gtp::game::{Game, KoRule, Player, Settings, fixed_handicap};
use go_gtp::score::Points;
use go_gtp::sgf::Record;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use super::Referee;
use crate::arguments::{answer, parsed, read};
use crate::failure::{Failure, Outcome};
use crate::warnings;

/// Half a point, which only rules out a draw.
const HANDICAP_KOMI: Points = Points::from_halves(1);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GameOptions {
    size: Size,
    komi: Option<Points>,
    rules: Option<String>,
    ko: Option<KoRule>,
    free_play: bool,
    handicap: usize,
    black: Option<Player>,
    white: Option<Player>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RecordOptions {
    resume: bool,
    played: Option<usize>,
}

#[wasm_bindgen]
impl Referee {
    pub fn create(options: &str) -> Outcome<Self> {
        let options: GameOptions = read(options)?;
        let mut game = Game::new(options.settings()?);
        for (color, player) in Color::BOTH.into_iter().zip([options.black, options.white]) {
            if let Some(player) = player {
                game.set_player(color, player)?;
            }
        }
        // A handicap of one is Black's first move without komi, and places no stone.
        if options.handicap > 1 {
            let stones = fixed_handicap(options.size, options.handicap)?;
            game.place_handicap(&stones)?;
        }
        Ok(Self(game))
    }

    #[wasm_bindgen(js_name = fromLog)]
    pub fn from_log(json: &str) -> Outcome<Self> {
        Ok(Self(Game::from_json(json)?))
    }

    #[wasm_bindgen(js_name = fromRecord)]
    pub fn from_record(file: &[u8], options: &str) -> Outcome<Self> {
        let RecordOptions { resume, played } = read(options)?;
        let record = Record::parse(file)?;
        let defaults = Settings::default();
        let moves = record.move_count();
        Ok(Self(match (resume, played) {
            (true, None) => record.resume(defaults)?,
            (false, None) => record.to_game(defaults)?,
            (false, Some(played)) if played <= moves => {
                record.to_problem_after(played, defaults)?.game
            }
            (false, Some(_)) => {
                let cause = format!("played: the record has only {moves} moves");
                return Err(Failure::bad_argument(cause));
            }
            (true, Some(_)) => {
                return Err(Failure::bad_argument("give resume or played, not both"));
            }
        }))
    }
}

impl GameOptions {
    fn settings(&self) -> Outcome<Settings> {
        let rules = parsed(self.rules.as_deref())?.unwrap_or_default();
        let mut settings = Settings::new(self.size);
        settings.set_rule_set(rules);
        if let Some(ko) = self.ko {
            settings.set_ko(ko);
        }
        let usual_komi = match self.handicap {
            0 => rules.default_komi(),
            _ => HANDICAP_KOMI,
        };
        settings.komi = self.komi.unwrap_or(usual_komi);
        settings.free_play = self.free_play;
        Ok(settings)
    }
}

/// Each game of a file as SGF of its own, with the doubts about it.
#[wasm_bindgen(js_name = readRecords)]
pub fn read_records(file: &[u8]) -> Outcome<String> {
    let collection = Record::parse(file)?;
    let described = |&root| {
        let record = collection.extract(root);
        json!({ "sgf": record.to_string(), "warnings": warnings::of(&record) })
    };
    let games: Vec<Value> = collection.games().iter().map(described).collect();
    answer(games)
}

/// The doubts about a file's first game.
#[wasm_bindgen(js_name = recordWarnings)]
pub fn record_warnings(file: &[u8]) -> Outcome<Vec<String>> {
    Ok(warnings::of(&Record::parse(file)?))
}
