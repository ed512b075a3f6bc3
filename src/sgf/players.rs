//! The properties that describe a player.

use super::node::Node;
use super::tree::Record;
use crate::board::{ByColor, Color};
use crate::game::Player;

/// `PB` or `PW`.
pub(crate) fn name_property(color: Color) -> String {
    format!("P{}", color.letter())
}

/// `BR` or `WR`.
pub(crate) fn rank_property(color: Color) -> String {
    format!("{}R", color.letter())
}

pub(super) fn write(root: &mut Node, color: Color, player: &Player) {
    if !player.name.is_empty() {
        root.add(&name_property(color), &player.name);
    }
    if !player.rank.is_empty() {
        root.add(&rank_property(color), &player.rank);
    }
}

impl Record {
    pub(super) fn players(&self) -> ByColor<Player> {
        ByColor::from_fn(|color| Player {
            name: self.info(&name_property(color)).unwrap_or_default(),
            rank: self.info(&rank_property(color)).unwrap_or_default(),
        })
    }
}
