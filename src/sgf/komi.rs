//! The komi, which servers write in points, in stones, in hundredths of either, or not at all.

use super::{Record, Warning, excerpt};
use crate::score::Points;

/// Chinese komi is given in stones, each worth two points.
const USUAL_IN_STONES: [f64; 3] = [2.75, 3.25, 3.75];
const USUAL_IN_POINTS: [f64; 8] = [0.0, 0.5, 4.5, 5.5, 6.5, 7.0, 7.5, 8.0];
/// A komi this large is likelier to be in tenths or hundredths than to be meant.
const SUSPECT: f64 = 50.0;

/// What a record says of its komi.
#[derive(Default)]
pub(super) struct Komi {
    pub points: Option<Points>,
    pub warning: Option<Warning>,
}

/// A number, and what follows it.
struct Written {
    number: f64,
    has_fraction: bool,
    is_in_stones: bool,
}

impl Record {
    pub(super) fn komi(&self) -> Komi {
        // In the dialect with TE and RD, KO is the komi. In the standard it has no value.
        let in_ko = || self.root_info("KO").map(|text| ("KO", text));
        let Some((name, text)) = self.info("KM").map(|text| ("KM", text)).or_else(in_ko) else {
            return Komi::default();
        };
        let property = format!("{name}[{}]", excerpt(&text));
        let ignored = || Komi { points: None, warning: Some(Warning::Ignored(property.clone())) };
        let Some(written) = Written::read(&text) else { return ignored() };
        let from_fox = self.is_written_by("foxwq");
        if from_fox && written.number == 0.0 && self.declared_handicap() == 0 {
            return Komi { points: None, warning: Some(Warning::UsualKomi) };
        }

        // Fox writes hundredths, and other programs keep them when they save the game again.
        let is_in_hundredths = !written.has_fraction
            && written.number % 25.0 == 0.0
            && (from_fox || (275.0..=850.0).contains(&written.number.abs()));
        let number = if is_in_hundredths { written.number / 100.0 } else { written.number };
        let is_in_stones = written.is_in_stones
            || USUAL_IN_STONES.contains(&number.abs())
            || (is_in_hundredths && (2.75..=4.25).contains(&number.abs()));
        let exact = if is_in_stones { 2.0 * number } else { number };
        let Ok(komi) = Points::try_from((2.0 * exact).round() / 2.0) else { return ignored() };

        let is_doubtful = f64::from(komi) != exact
            || (is_in_hundredths && !USUAL_IN_POINTS.contains(&exact.abs()))
            || (exact.abs() >= SUSPECT && !self.is_written_by(env!("CARGO_PKG_NAME")));
        Komi { points: Some(komi), warning: is_doubtful.then_some(Warning::Komi { property, komi }) }
    }
}

impl Written {
    /// Reads `6.5`, `6,5`, `6.5 points`, `6目半` and `3又3/4子`.
    fn read(text: &str) -> Option<Self> {
        let text = text.replace(',', ".").replace('−', "-");
        let length = text.find(|symbol: char| !symbol.is_ascii_digit() && !"+-.".contains(symbol));
        let (digits, rest) = text.split_at(length.unwrap_or(text.len()));
        let whole: f64 = digits.parse().ok()?;
        let has_any = |words: &[&str]| words.iter().any(|word| rest.contains(word));
        let fraction = if has_any(&["1/2", "½", "半", "반"]) {
            0.5
        } else if has_any(&["3/4", "¾"]) {
            0.75
        } else if has_any(&["1/4", "¼"]) {
            0.25
        } else if rest.contains(char::is_numeric) {
            return None;
        } else {
            0.0
        };
        Some(Self {
            number: whole + f64::copysign(fraction, whole),
            has_fraction: digits.contains('.') || fraction > 0.0,
            is_in_stones: has_any(&["子", "stone"]),
        })
    }
}
