//! What a bot is made from.

use super::Strength;
use crate::net::{Kernel, Network};
use crate::search::SearchParams;

/// The choices for a [`Bot`](super::Bot). Start from the default and set fields.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Options {
    /// The embedded network by default.
    pub network: Network,
    /// Level 8 by default.
    pub strength: Strength,
    /// With none, a seed is drawn for each game.
    pub seed: Option<u64>,
    /// The cores available by default. The number changes no move.
    pub threads: usize,
    /// The fastest by default. The kernel changes no move.
    pub kernel: Kernel,
    /// Whether to resign lost games; true by default.
    pub resigns: bool,
    /// Never pass while a dead stone of the opponent stands; false by default.
    pub captures_all_dead: bool,
    pub(crate) params: SearchParams,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            network: Network::embedded(),
            strength: Strength::default(),
            seed: None,
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            kernel: Kernel::default(),
            resigns: true,
            captures_all_dead: false,
            params: SearchParams::default(),
        }
    }
}
