//! The players that a human-style network imitates.
//!
//! Such a network learnt from people's games, each with the facts of its record: the ranks, the
//! clock, the date and the server. A [`Profile`] makes up those facts for the game at hand. The
//! inputs are laid out as in KataGo's `cpp/neuralnet/sgfmetadata.cpp`.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;
use std::str::FromStr;

use libm::{cos, log, pow, sin};

use crate::board::{ByColor, Color, Size, mix};

/// The number of inputs of the metadata encoder.
pub(super) const METADATA: usize = 192;

/// Those that a profile sets. The rest stay 0.
mod input {
    pub const MOVER_IS_HUMAN: usize = 0;
    pub const OPPONENT_IS_HUMAN: usize = 1;
    /// The first of a run, of which as many are 1 as the rank is places from the top.
    pub const MOVER_RANK: usize = 6;
    pub const OPPONENT_RANK: usize = 40;
    /// 0 for a rated game, 1 for an unrated one, and 0.5 if that is not known.
    pub const UNRATED: usize = 74;
    pub const CLOCK_IS_UNKNOWN: usize = 75;
    pub const CLOCK_IS_BYO_YOMI: usize = 79;
    pub const MAIN_TIME: usize = 82;
    pub const PERIOD_TIME: usize = 83;
    pub const PERIODS: usize = 84;
    pub const CANADIAN_MOVES: usize = 85;
    pub const BOARD_AREA: usize = 86;
    /// The first of a cosine and a sine for each wave.
    pub const DATE: usize = 87;
    /// The first of a run with one input for each collection of games.
    pub const COLLECTION: usize = 151;
}

// Ranks are counted from the top: 1 is 9 dan, 9 is 1 dan, and 10 is 1 kyu.
const NINE_DAN: usize = 1;
const DANS: usize = 9;
const KYUS: usize = 30;
/// The inputs reach down to 25 kyu. Weaker ranks are shown as that.
const WEAKEST_RANK: usize = 34;

/// The date of a `rank_` profile.
const MODERN_DAY: i32 = first_of_month(2020, 3);
/// The date of a `preaz_` profile: before AlphaZero changed how people open.
const PRE_ALPHAZERO_DAY: i32 = first_of_month(2016, 9);
const PRO_YEARS: RangeInclusive<i32> = 1800..=2023;
const PRO_MONTH: i32 = 6;
const LAST_GOGOD_YEAR: i32 = 2020;

/// A date is shown as its phase in waves whose periods grow geometrically from a week.
const DATE_WAVES: usize = 32;
const SHORTEST_WAVE_DAYS: f64 = 7.0;
const LONGEST_WAVE_WEEKS: f64 = 80_000.0;

/// Whom a human-style network plays like. The default is `rank_9d`.
///
/// Parsed from KataGo's names: `rank_5k`, `rank_3d_2k` (Black's rank, then White's), the same with
/// `preaz_` for the style before 2017, or `proyear_1950`. Ranks run from `30k` to `9d`, and years
/// from 1800 to 2023.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Profile {
    /// Counted from the top.
    ranks: ByColor<usize>,
    /// Days from 1 January 1970.
    day: i32,
    collection: Collection,
}

/// Where a game is supposed to come from, by its place among the inputs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Collection {
    Kgs = 2,
    GoGod = 5,
    Go4Go = 6,
}

/// The time limits that a game is supposed to have.
#[derive(Default)]
struct TimeLimits {
    main_seconds: f64,
    period_seconds: f64,
    periods: f64,
    canadian_moves: f64,
}

const KGS_TIME_LIMITS: TimeLimits = TimeLimits {
    main_seconds: 1200.0,
    period_seconds: 30.0,
    periods: 5.0,
    canadian_moves: 0.0,
};

/// A text that names no [`Profile`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a profile: use rank_30k to rank_9d, preaz_30k to preaz_9d, \
     or proyear_1800 to proyear_2023"
)]
pub struct ProfileError(String);

impl Profile {
    /// Both players have this rank, where 1 is 9 dan and 10 is 1 kyu.
    pub(crate) fn of_rank(from_the_top: usize) -> Self {
        Self {
            ranks: ByColor::from_fn(|_| from_the_top.min(WEAKEST_RANK)),
            day: MODERN_DAY,
            collection: Collection::Kgs,
        }
    }

    /// Counted as for [`Self::of_rank`].
    pub(crate) fn rank(self, color: Color) -> usize {
        self.ranks[color]
    }

    /// Whether it is a `rank_` profile, and not one of another era or of professionals.
    pub(crate) fn is_modern(self) -> bool {
        self.day == MODERN_DAY
    }

    /// For the key of a cache.
    pub(crate) fn code(self) -> u64 {
        let facts = [
            self.ranks.black as u64,
            self.ranks.white as u64,
            self.collection as u64,
        ];
        facts.into_iter().fold(self.day as u64, mix)
    }

    fn parse(text: &str) -> Option<Self> {
        let (kind, rest) = text.split_once('_')?;
        match kind {
            "rank" => Self::parse_amateurs(rest, MODERN_DAY),
            "preaz" => Self::parse_amateurs(rest, PRE_ALPHAZERO_DAY),
            "proyear" => Self::parse_professionals(rest),
            _ => None,
        }
    }

    fn parse_amateurs(ranks: &str, day: i32) -> Option<Self> {
        let (black, white) = ranks.split_once('_').unwrap_or((ranks, ranks));
        Some(Self {
            ranks: ByColor {
                black: parse_rank(black)?,
                white: parse_rank(white)?,
            },
            day,
            collection: Collection::Kgs,
        })
    }

    fn parse_professionals(year: &str) -> Option<Self> {
        let year = year.parse().ok().filter(|year| PRO_YEARS.contains(year))?;
        let collection = if year <= LAST_GOGOD_YEAR {
            Collection::GoGod
        } else {
            Collection::Go4Go
        };
        Some(Self {
            ranks: ByColor::from_fn(|_| NINE_DAN),
            day: first_of_month(year, PRO_MONTH),
            collection,
        })
    }

    /// The inputs of the metadata encoder. The waves' angles are large, and need 64 bits.
    pub(super) fn metadata(self, mover: Color, size: Size) -> [f32; METADATA] {
        let mut inputs = [0.0_f64; METADATA];
        inputs[input::MOVER_IS_HUMAN] = 1.0;
        inputs[input::OPPONENT_IS_HUMAN] = 1.0;
        let shown_rank = |color: Color| self.ranks[color].min(WEAKEST_RANK);
        inputs[input::MOVER_RANK..][..shown_rank(mover)].fill(1.0);
        inputs[input::OPPONENT_RANK..][..shown_rank(mover.opponent())].fill(1.0);
        inputs[input::COLLECTION + self.collection as usize] = 1.0;

        let limits = if self.collection == Collection::Kgs {
            inputs[input::UNRATED] = 0.5;
            inputs[input::CLOCK_IS_BYO_YOMI] = 1.0;
            KGS_TIME_LIMITS
        } else {
            inputs[input::CLOCK_IS_UNKNOWN] = 1.0;
            TimeLimits::default()
        };
        // The format shows each amount by its logarithm, shifted and scaled to lie near 0.
        inputs[input::MAIN_TIME] = 0.4 * (log(limits.main_seconds + 60.0) - 6.5);
        inputs[input::PERIOD_TIME] = 0.3 * (log(limits.period_seconds + 1.0) - 3.0);
        inputs[input::PERIODS] = 0.5 * (log(limits.periods + 2.0) - 1.5);
        inputs[input::CANADIAN_MOVES] = 0.25 * (log(limits.canadian_moves + 2.0) - 1.5);
        inputs[input::BOARD_AREA] = 0.5 * log(size.area() as f64 / (19.0 * 19.0));

        for wave in 0..DATE_WAVES {
            let weeks = pow(LONGEST_WAVE_WEEKS, wave as f64 / (DATE_WAVES - 1) as f64);
            let angle = TAU * f64::from(self.day) / (SHORTEST_WAVE_DAYS * weeks);
            inputs[input::DATE + 2 * wave] = cos(angle);
            inputs[input::DATE + 2 * wave + 1] = sin(angle);
        }
        inputs.map(|input| input as f32)
    }
}

impl Default for Profile {
    fn default() -> Self {
        Self::of_rank(NINE_DAN)
    }
}

impl FromStr for Profile {
    type Err = ProfileError;

    fn from_str(text: &str) -> Result<Self, ProfileError> {
        Self::parse(text).ok_or_else(|| ProfileError(text.to_owned()))
    }
}

/// From `5k` or `3d` to a rank counted from the top.
fn parse_rank(text: &str) -> Option<usize> {
    if let Some(kyu) = text.strip_suffix('k') {
        let kyu = kyu.parse().ok().filter(|kyu| (1..=KYUS).contains(kyu))?;
        return Some(DANS + kyu);
    }
    let dan = text.strip_suffix('d')?;
    let dan = dan.parse().ok().filter(|dan| (1..=DANS).contains(dan))?;
    Some(DANS + 1 - dan)
}

/// The days from 1 January 1970 to the first of a month from March on.
const fn first_of_month(year: i32, month: i32) -> i32 {
    /// From 1 March of the year 0.
    const DAYS_TO_1970: i32 = 719_468;
    let leap_days = year / 4 - year / 100 + year / 400;
    // From March on, the months' lengths repeat 31, 30, 31, 30, 31: five months have 153 days.
    let days_since_march = (153 * (month - 3) + 2) / 5;
    365 * year + leap_days + days_since_march - DAYS_TO_1970
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_are_counted_from_1970() {
        assert_eq!(first_of_month(1970, 3), 31 + 28);
        assert_eq!(first_of_month(2020, 3), 18_322);
        assert_eq!(first_of_month(1800, 6), -61_940);
    }

    #[test]
    fn ranks_are_counted_from_the_top_and_shown_down_to_25_kyu() {
        let ranks = ["9d", "1d", "1k", "25k", "30k"].map(parse_rank);
        assert_eq!(ranks, [1, 9, 10, 34, 39].map(Some));
        let shown = |name: &str| {
            Profile::parse(name)
                .unwrap()
                .metadata(Color::Black, Size::default())
        };
        assert_eq!(shown("rank_30k"), shown("rank_25k"));
    }

    #[test]
    fn the_movers_rank_comes_first() {
        let profile: Profile = "rank_1d_2k".parse().unwrap();
        let inputs = profile.metadata(Color::White, Size::new(19).unwrap());
        let rank = |first: usize| inputs[first..][..WEAKEST_RANK].iter().sum::<f32>();
        assert_eq!(rank(input::MOVER_RANK), 11.0);
        assert_eq!(rank(input::OPPONENT_RANK), 9.0);
    }
}
