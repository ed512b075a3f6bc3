//! A result in the short form of SGF's `RE` and GTP's `final_score`.

use std::cmp::Ordering;
use std::fmt;

use crate::board::Color;
use crate::score::Points;

/// How a game ended, without the workings. It displays in the short form.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShortResult {
    /// Black's lead: `B+3.5`, `W+3.5`, or `0` for a jigo.
    Score(Points),
    /// `B+R`
    Resignation { winner: Color },
    /// `B+T`
    Time { winner: Color },
    /// `B+F`
    Forfeit { winner: Color },
    /// `B+`: a win whose margin is not known.
    Win { winner: Color },
    /// `Void`: no result.
    Void,
}

impl ShortResult {
    /// A win on points. `margin` has no sign.
    pub(crate) fn won_by(winner: Color, margin: Points) -> Self {
        Self::Score(black_lead(winner, margin))
    }

    /// None for a jigo or a void game.
    pub(crate) fn winner(self) -> Option<Color> {
        match self {
            Self::Score(lead) => leader(lead),
            Self::Resignation { winner }
            | Self::Time { winner }
            | Self::Forfeit { winner }
            | Self::Win { winner } => Some(winner),
            Self::Void => None,
        }
    }
}

impl fmt::Display for ShortResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (winner, how) = match *self {
            Self::Score(lead) => match leader(lead) {
                Some(winner) => (winner, lead.abs().to_string()),
                None => return f.write_str("0"),
            },
            Self::Resignation { winner } => (winner, "R".to_owned()),
            Self::Time { winner } => (winner, "T".to_owned()),
            Self::Forfeit { winner } => (winner, "F".to_owned()),
            Self::Win { winner } => (winner, String::new()),
            Self::Void => return f.write_str("Void"),
        };
        write!(f, "{}+{how}", winner.letter())
    }
}

/// Who is ahead, if anyone is.
pub(super) fn leader(black_lead: Points) -> Option<Color> {
    match black_lead.cmp(&Points::ZERO) {
        Ordering::Greater => Some(Color::Black),
        Ordering::Less => Some(Color::White),
        Ordering::Equal => None,
    }
}

/// A margin in `leader`'s favour, from Black's view.
pub(super) fn black_lead(leader: Color, margin: Points) -> Points {
    match leader {
        Color::Black => margin,
        Color::White => -margin,
    }
}
