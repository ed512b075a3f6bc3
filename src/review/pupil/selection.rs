//! Which of many records are one player's games. It needs no network, so a wrong name is found out
//! before any review.

use std::cmp::Reverse;

use serde::Serialize;

use super::date::GameDate;
use super::names::{NameError, NameKey, Roster};
use crate::board::{Color, Move, Size};
use crate::game::{Game, Settings};
use crate::play::Seat;
use crate::sgf::{Record, name_property};
use crate::solve::is_set_problem;

/// The name of a person who played against the bot without giving one.
const UNNAMED_PERSON: &str = "me";
/// Two games that begin with this many equal stones are one game, whatever their dates say.
const TELLING_STONES: usize = 30;

/// One player's games among some records.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// The player, as the records usually spell the first of the names.
    pub name: String,
    /// The index of each game to review, with the player's colour. A record that cannot be replayed
    /// is among them, so that the attempt to review it says why.
    pub games: Vec<(usize, Color)>,
    /// The others.
    pub left_out: LeftOut,
    /// Other players' names that hold one of the given ones, and may be the same person's.
    pub similar_names: Vec<String>,
}

/// How many games were left out, for each reason.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// Other people's games.
    pub without_player: usize,
    /// The player had the colour that was not asked for.
    pub other_color: usize,
    /// The player had both colours.
    pub both_colors: usize,
    /// A game that was saved again, whole or in part.
    pub copies: usize,
    /// Problems, and games with no move of the player's to review.
    pub without_moves: usize,
    /// Those that could not be read or reviewed. It is for the caller to count them.
    pub failed: usize,
}

impl Selection {
    /// Looks at the first game of each record. `names` are all one person's, who may have one on
    /// each server. With `only_color`, only the games with that colour are taken.
    ///
    /// Case, spacing, punctuation and a rank in a name make no difference, and a part of a name is
    /// enough if it fits one player. A person who played the bot and gave no name is called `me`.
    /// Of the copies of a game, the longest is taken, then one with a date, and then the first.
    pub fn new(
        records: &[&Record],
        names: &[impl AsRef<str>],
        only_color: Option<Color>,
    ) -> Result<Self, NameError> {
        let mut roster = Roster::default();
        for record in records {
            let players = Color::BOTH.map(|color| name_of(record, color));
            players
                .into_iter()
                .flatten()
                .for_each(|name| roster.add(name));
        }
        let typed = || names.iter().map(AsRef::as_ref);
        let keys: Vec<NameKey> = typed()
            .map(|name| roster.find(name))
            .collect::<Result<_, _>>()?;
        let mut similar_names: Vec<String> = typed()
            .flat_map(|name| roster.resembling(name))
            .filter(|key| !keys.contains(key))
            .map(|key| roster.usual_spelling(key))
            .collect();
        similar_names.sort();
        similar_names.dedup();

        let name = keys.first().map(|key| roster.usual_spelling(key));
        let mut selection = Self {
            name: name.unwrap_or_default(),
            games: Vec::new(),
            left_out: LeftOut::default(),
            similar_names,
        };
        selection.take_games(records, &keys, only_color);
        selection.drop_copies(records);
        Ok(selection)
    }

    fn take_games(&mut self, records: &[&Record], keys: &[NameKey], only_color: Option<Color>) {
        for (index, record) in records.iter().enumerate() {
            let is_the_player = |&color: &Color| {
                name_of(record, color).is_some_and(|name| keys.contains(&NameKey::of(&name)))
            };
            let colors: Vec<Color> = Color::BOTH.into_iter().filter(is_the_player).collect();
            match colors[..] {
                [] => self.left_out.without_player += 1,
                [color] if only_color == Some(color.opponent()) => self.left_out.other_color += 1,
                [color] if has_nothing_to_review(record, color) => self.left_out.without_moves += 1,
                [color] => self.games.push((index, color)),
                _ => self.left_out.both_colors += 1,
            }
        }
    }

    fn drop_copies(&mut self, records: &[&Record]) {
        let mut courses: Vec<(usize, Course)> = self
            .games
            .iter()
            .filter_map(|&(index, color)| Some((index, Course::of(records[index], color)?)))
            .collect();
        courses.sort_by_key(|(_, course)| (Reverse(course.stones.len()), course.date.is_none()));

        let mut originals: Vec<Course> = Vec::new();
        for (index, course) in courses {
            if originals.iter().any(|original| course.is_copy_of(original)) {
                self.games.retain(|&(other, _)| other != index);
                self.left_out.copies += 1;
            } else {
                originals.push(course);
            }
        }
    }
}

pub(super) fn name_of(record: &Record, color: Color) -> Option<String> {
    let faces_the_bot = || Seat::of(record).is_some_and(|seat| seat.color != color);
    let name = record.info(&name_property(color));
    name.or_else(|| faces_the_bot().then(|| UNNAMED_PERSON.to_owned()))
}

pub(super) fn date_of(record: &Record) -> Option<GameDate> {
    GameDate::read(&record.info("DT")?)
}

fn has_nothing_to_review(record: &Record, color: Color) -> bool {
    let has_moved = |game: &Game| game.moves().any(|(mover, _)| mover == color);
    let game = record.to_game(Settings::default());
    game.is_ok_and(|game| !has_moved(&game) || is_set_problem(&game))
}

/// What tells one of a player's games from another, in any format and whatever was written on it.
struct Course {
    size: Size,
    color: Color,
    date: Option<GameDate>,
    /// The stones played. Servers differ in whether they record the passes.
    stones: Vec<(Color, Move)>,
}

impl Course {
    fn of(record: &Record, color: Color) -> Option<Self> {
        let game = record.to_game(Settings::default()).ok()?;
        let stones = game.moves().filter(|&(_, play)| play != Move::Pass);
        Some(Self {
            size: game.settings().size,
            color,
            date: date_of(record),
            stones: stones.collect(),
        })
    }

    /// A game that was saved while it went on is a copy too.
    fn is_copy_of(&self, original: &Self) -> bool {
        let has_same_seat = self.size == original.size && self.color == original.color;
        if !has_same_seat || !original.stones.starts_with(&self.stones) {
            return false;
        }
        // A few equal moves may well be played on another day, or begin another game.
        let dates = self.date.zip(original.date);
        let is_on_another_day = dates.is_some_and(|(one, other)| one != other);
        let is_whole = self.stones.len() == original.stones.len();
        self.stones.len() >= TELLING_STONES || (is_whole && !is_on_another_day)
    }
}
