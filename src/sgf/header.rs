//! The terms of a game: size, komi and rules.

use super::{Record, SgfError, excerpt};
use crate::board::Size;
use crate::game::Settings;
use crate::score::Points;

impl Record {
    /// The first value that is not blank, anywhere on the main line: game information need not be in the root.
    pub(crate) fn info(&self, name: &str) -> Option<String> {
        let mut texts = self.main_line().filter_map(|id| self.node(id).text(name));
        texts.find(|text| !text.trim().is_empty()).map(|text| text.trim().to_owned())
    }

    pub(super) fn settings(&self, defaults: Settings) -> Result<Settings, SgfError> {
        if let Some(kind) = self.info("GM").filter(|kind| kind.parse::<u32>().is_ok_and(|kind| kind > 1)) {
            return Err(SgfError::NotGo(excerpt(&kind)));
        }
        let rules = self.info("RU").and_then(|rules| rules.parse().ok()).unwrap_or(defaults.rules);
        let mut settings = defaults.on(self.size()?).lenient();
        (settings.komi, settings.rules) = (self.komi().unwrap_or(defaults.komi), rules);
        Ok(settings)
    }

    pub(super) fn declared_handicap(&self) -> usize {
        self.info("HA").and_then(|count| count.parse().ok()).unwrap_or(0)
    }

    fn size(&self) -> Result<Size, SgfError> {
        let Some(text) = self.info("SZ") else { return Ok(Size::default()) };
        let (width, height) = text.split_once(':').unwrap_or((&text, &text));
        if width.trim() != height.trim() {
            return Err(SgfError::NotSquare(excerpt(&text)));
        }
        width.trim().parse().map_err(|_| SgfError::Size(excerpt(&text)))
    }

    fn komi(&self) -> Option<Points> {
        let text = self.info("KM")?.replace(',', ".");
        let number = text.split(|symbol: char| !symbol.is_ascii_digit() && !"+-.".contains(symbol)).next()?;
        let mut komi: f64 = number.parse().ok()?;
        let from_fox = self.node(self.root()).values("AP").any(|program| program.starts_with("foxwq"));
        if from_fox && komi == 0.0 && self.declared_handicap() == 0 {
            return None;
        }
        // Fox writes hundredths, and other programs keep them when they save the game again.
        if !number.contains('.') && komi % 25.0 == 0.0 && (from_fox || (275.0..=850.0).contains(&komi.abs())) {
            komi /= 100.0;
        }
        // Chinese komi is given in stones, each worth two points.
        let in_stones = [2.75, 3.25, 3.75].contains(&komi.abs());
        Points::try_from(if in_stones { 2.0 * komi } else { (2.0 * komi).round() / 2.0 }).ok()
    }
}
