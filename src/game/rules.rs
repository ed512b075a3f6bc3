//! Rule sets, as data.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::board::Suicide;

/// A name that is no known rule set.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a rule set: use japanese, chinese, aga, new-zealand or tromp-taylor")]
pub struct UnknownRules(String);

/// How a game is counted, and whether suicide is legal. Repetition is a [`KoRule`] of its own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rules {
    /// Territory and prisoners; nothing for an eye in seki.
    #[default]
    Japanese,
    /// Area; White gets a point for each handicap stone.
    Chinese,
    /// Area; White gets a point for each handicap stone after the first.
    Aga,
    /// Area, with no compensation for handicap; suicide of several stones is legal.
    NewZealand,
    /// As New Zealand, but players are expected to capture dead stones before they pass.
    TrompTaylor,
}

/// Which repetitions are illegal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum KoRule {
    /// Only the immediate recapture.
    Simple,
    /// Any earlier arrangement of stones.
    Positional,
    /// Any earlier arrangement of stones with the same player to move.
    Situational,
}

impl Rules {
    pub(crate) const ALL: [Self; 5] = [Self::Japanese, Self::Chinese, Self::Aga, Self::NewZealand, Self::TrompTaylor];

    pub(crate) fn counts_territory(self) -> bool {
        self == Self::Japanese
    }

    pub(crate) fn suicide(self) -> Suicide {
        if matches!(self, Self::NewZealand | Self::TrompTaylor) { Suicide::Allowed } else { Suicide::Forbidden }
    }

    /// Whether, under area scoring, dead stones may be left on the board at the end.
    pub(crate) fn has_friendly_pass(self) -> bool {
        matches!(self, Self::Chinese | Self::Aga | Self::NewZealand)
    }

    /// The points that White gets for Black's handicap stones.
    pub(crate) fn compensation(self, handicap: u32) -> u32 {
        match self {
            Self::Chinese => handicap,
            Self::Aga => handicap.saturating_sub(1),
            _ => 0,
        }
    }

    /// The ko rule that goes with this name for KataGo, and so for the networks.
    pub(crate) fn customary_ko(self) -> KoRule {
        match self {
            Self::Japanese | Self::Chinese => KoRule::Simple,
            Self::Aga | Self::NewZealand => KoRule::Situational,
            Self::TrompTaylor => KoRule::Positional,
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Japanese => "japanese",
            Self::Chinese => "chinese",
            Self::Aga => "aga",
            Self::NewZealand => "new-zealand",
            Self::TrompTaylor => "tromp-taylor",
        })
    }
}

/// Reads the names that servers and SGF files use, whatever their case and punctuation.
impl FromStr for Rules {
    type Err = UnknownRules;

    fn from_str(text: &str) -> Result<Self, UnknownRules> {
        let letters: String = text.chars().filter(|c| c.is_alphanumeric()).collect();
        match letters.to_ascii_lowercase().as_str() {
            "japanese" | "jp" | "jpn" | "korean" => Ok(Self::Japanese),
            "chinese" | "cn" | "chinesekgs" | "chineseogs" => Ok(Self::Chinese),
            "aga" | "bga" | "french" => Ok(Self::Aga),
            "newzealand" | "nz" => Ok(Self::NewZealand),
            "tromptaylor" => Ok(Self::TrompTaylor),
            _ => Err(UnknownRules(text.to_owned())),
        }
    }
}
