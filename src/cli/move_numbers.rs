//! A run of moves as it is typed: `40-120`, `40-` or `40`.

use std::str::FromStr;

/// The record's numbers, from 1.
#[derive(Debug, Clone, Copy)]
pub struct MoveNumbers {
    pub first: usize,
    /// None for all the rest.
    pub last: Option<usize>,
}

impl FromStr for MoveNumbers {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        let last = match last.trim() {
            "" => Ok(None),
            number => number.parse().map(Some),
        };
        match (first.trim().parse(), last) {
            (Ok(first @ 1..), Ok(last)) if last.is_none_or(|last| first <= last) => {
                Ok(Self { first, last })
            }
            _ => Err("give the numbers of the first move and the last, such as 40-120"),
        }
    }
}
