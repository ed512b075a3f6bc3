//! The date of a game, from the many ways in which records write it.

use std::cmp::Ordering;
use std::fmt;

use serde::{Serialize, Serializer};
use time::{Date, Month};

use crate::sgf::normalised;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// A month's name may be cut to this many letters.
const SHORTEST_MONTH: usize = 3;
const YEAR_DIGITS: usize = 4;
/// `YYYYMMDD`, which a time of day may follow.
const PACKED_DIGITS: [usize; 3] = [8, 12, 14];
const YEARS: std::ops::RangeInclusive<u16> = 1000..=2999;

/// As much of a date as is known. It displays and serialises as `2024-03-09`, `2024-03` or `2024`.
///
/// ```
/// use go_gtp::review::GameDate;
///
/// let read = |text| GameDate::read(text).map(|date| date.to_string());
/// assert_eq!(read("9 March 2024").as_deref(), Some("2024-03-09"));
/// // March or September, as the writer's country has it.
/// assert_eq!(read("03/09/2024").as_deref(), Some("2024"));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameDate {
    year: u16,
    month: Option<u8>,
    /// Only with a month.
    day: Option<u8>,
}

impl GameDate {
    /// The first date in the text; none unless it has a year of four digits. A month or a day that
    /// is ambiguous or impossible is left unknown.
    pub fn read(text: &str) -> Option<Self> {
        // SGF lists the further days of a game after a comma, as in `1996-05-06,07`.
        let text = match text.split_once(',') {
            Some((first, _)) if first.split('-').all(|part| part.parse::<u16>().is_ok()) => first,
            _ => text,
        };
        let text = normalised(text);
        let numbers: Vec<&str> = text
            .split(|symbol: char| !symbol.is_ascii_digit())
            .filter(|digits| !digits.is_empty())
            .collect();
        if let Some(packed) = numbers.first()
            && PACKED_DIGITS.contains(&packed.len())
        {
            let (year, rest) = packed.split_at(YEAR_DIGITS);
            return Self::new(year, rest[..2].parse().ok(), rest[2..4].parse().ok());
        }

        let year_place = numbers
            .iter()
            .position(|digits| digits.len() == YEAR_DIGITS)?;
        let number = |place: usize| -> Option<u8> { numbers.get(place)?.parse().ok() };
        let (month, day) = match (named_month(&text), year_place) {
            (Some(month), 0) => (Some(month), number(1)),
            (Some(month), _) => (Some(month), number(0)),
            (None, 0) => (number(1), number(2)),
            (None, 1) => (number(0), None),
            (None, _) => {
                let has_dots = text.contains(&format!("{}.", numbers[0]));
                month_and_day(number(0), number(1), has_dots).unzip()
            }
        };
        Self::new(numbers[year_place], month, day)
    }

    /// The day, in UTC, that is this many seconds after the start of 1970.
    pub fn from_unix_time(seconds: i64) -> Option<Self> {
        let date = time::OffsetDateTime::from_unix_timestamp(seconds).ok()?;
        let year = date.year().to_string();
        Self::new(&year, Some(date.month().into()), Some(date.day()))
    }

    fn new(year: &str, month: Option<u8>, day: Option<u8>) -> Option<Self> {
        let year = year.parse().ok().filter(|year| YEARS.contains(year))?;
        let month = month.and_then(|number| Month::try_from(number).ok());
        let is_in_month = |&day: &u8| {
            month.is_some_and(|month| Date::from_calendar_date(year.into(), month, day).is_ok())
        };
        Some(Self {
            year,
            month: month.map(u8::from),
            day: day.filter(is_in_month),
        })
    }

    /// Whether it is earlier whatever the unknown parts are: `2024` is not before `2024-06`.
    pub(super) fn is_surely_before(self, other: Self) -> bool {
        let known = |one: Option<u8>, other: Option<u8>| {
            let both = one.zip(other);
            both.map_or(Ordering::Equal, |(one, other)| one.cmp(&other))
        };
        let by_month = self
            .year
            .cmp(&other.year)
            .then(known(self.month, other.month));
        by_month.then(known(self.day, other.day)).is_lt()
    }
}

/// In English, in full or cut short.
fn named_month(text: &str) -> Option<u8> {
    let words = text.split(|symbol: char| !symbol.is_alphabetic());
    let month_of = |word: &str| (1..).zip(MONTHS).find(|(_, name)| name.starts_with(word));
    let (number, _) = words
        .filter(|word| word.len() >= SHORTEST_MONTH)
        .find_map(month_of)?;
    Some(number)
}

/// From the two numbers before a year. Wherever they are written with dots, the day comes first.
/// Otherwise the order is known only if one of them is too large for a month.
fn month_and_day(first: Option<u8>, second: Option<u8>, has_dots: bool) -> Option<(u8, u8)> {
    let (first, second) = first.zip(second)?;
    let is_month = |number: u8| Month::try_from(number).is_ok();
    match (is_month(first), is_month(second)) {
        (true, false) => Some((first, second)),
        (false, true) => Some((second, first)),
        (true, true) if has_dots || first == second => Some((second, first)),
        _ => None,
    }
}

impl fmt::Display for GameDate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.year.to_string();
        for part in self.month.iter().chain(&self.day) {
            text += &format!("-{part:02}");
        }
        f.pad(&text)
    }
}

impl Serialize for GameDate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_as_far_as_it_is_sure() {
        for (text, date) in [
            ("2016-12-29 23:07:52", "2016-12-29"),
            ("2004-03-18,19", "2004-03-18"),
            ("1996-05,06", "1996-05"),
            ("2024/3/9", "2024-03-09"),
            ("20240309", "2024-03-09"),
            ("20240309T1200", "2024-03-09"),
            ("2024年3月9日", "2024-03-09"),
            ("２０２４년 3월 9일", "2024-03-09"),
            ("August 1, 2001", "2001-08-01"),
            ("Sat, 9th Mar 2024", "2024-03-09"),
            ("Sept 2001", "2001-09"),
            ("9.3.2024", "2024-03-09"),
            ("25/03/2024", "2024-03-25"),
            ("03/25/2024 10:15", "2024-03-25"),
            ("9-09-2000", "2000-09-09"),
            ("03/09/2024", "2024"),
            ("03/2024", "2024-03"),
            ("2023-02-29", "2023-02"),
            ("2024-00-00", "2024"),
            ("0000-00-00", ""),
            ("03/09/24", ""),
            ("last Tuesday", ""),
        ] {
            let read = GameDate::read(text).map(|date| date.to_string());
            assert_eq!(read.unwrap_or_default(), date, "{text}");
        }
    }

    #[test]
    fn a_year_is_neither_before_nor_after_its_own_days() {
        let [year, june, next] = ["2024", "2024-06-01", "2025"].map(|t| GameDate::read(t).unwrap());
        assert!(!year.is_surely_before(june) && !june.is_surely_before(year));
        assert!(year.is_surely_before(next) && june.is_surely_before(next));
    }
}
