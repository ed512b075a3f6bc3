//! What a bot is made from.

use super::choice::MoveTemperature;
use super::handicap::HandicapAdvantage;
use super::search_factor::SearchFactors;
use super::strength::Strength;
use crate::board::Color;
use crate::net::{Kernel, Network, Profile};
use crate::platform;
use crate::search::{HumanStyle, MoveSet, Networks, Scheduler, SearchOptions, SearchParams};

/// The choices for a [`Bot`](super::Bot). Start from the default and set fields.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Options {
    /// The embedded network by default.
    pub network: Network,
    /// The human-style network that ranks draw their moves from; with none, the embedded one.
    pub human_network: Option<Network>,
    /// What the bot spends on a move, and how it chooses. Level 8 by default.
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
    pub(crate) tuning: Tuning,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            network: Network::embedded(),
            human_network: None,
            strength: Strength::default(),
            seed: None,
            threads: platform::available_threads(),
            kernel: Kernel::default(),
            resigns: true,
            captures_all_dead: false,
            tuning: Tuning::default(),
        }
    }
}

impl Options {
    /// A new evaluation service for these networks.
    pub(crate) fn new_scheduler(&self) -> Scheduler {
        Scheduler::with_backend(Networks::new(
            self.network.clone(),
            self.human_network.clone(),
            self.kernel,
            self.threads,
        ))
    }

    pub(crate) fn human_network_in_use(&self) -> Network {
        Networks::human_network(&self.network, self.human_network.as_ref())
    }
}

/// The finer points of how the bot searches.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Tuning {
    pub search: SearchParams,
    /// In analysis, and in play if there is no `handicap_advantage`.
    pub advantage: Option<Advantage>,
    pub handicap_advantage: HandicapAdvantage,
    pub resign_rule: ResignRule,
    pub temperature: MoveTemperature,
    pub search_factors: SearchFactors,
    pub pondering: PonderingLimits,
    pub human: Option<HumanStyle>,
    /// Whom the main network imitates, if it is a human-style one.
    pub main_profile: Option<Profile>,
    pub root_in_play: RootView,
    pub root_in_analysis: RootView,
    pub anti_mirror: AntiMirror,
}

/// The settings of the root that differ between play and analysis.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct RootView {
    /// Spreads the root's visits over more moves.
    pub wide_noise: f32,
    /// Hides the moves before the root from the network.
    pub ignores_history: bool,
}

/// How far the bot may think on the opponent's time.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct PonderingLimits {
    pub visits: Option<u32>,
    /// Visits besides those of the tree that the bot's move left.
    pub playouts: Option<u32>,
}

impl Tuning {
    /// What the searches of play and of analysis have in common.
    pub(super) fn search_options(&self, seed: u64, root: RootView) -> SearchOptions {
        SearchOptions {
            params: self.search,
            seed,
            wide_root_noise: root.wide_noise,
            ignores_history: root.ignores_history,
            human: self.human,
            main_profile: self.main_profile,
            ..SearchOptions::default()
        }
    }

    /// For a search at full strength over every legal move.
    pub fn analysis_options(&self, seed: u64, mover: Color) -> SearchOptions {
        SearchOptions {
            move_set: MoveSet::Legal,
            white_advantage: self
                .advantage
                .map_or(0.0, |advantage| advantage.for_white(mover)),
            breaks_mirror: self.anti_mirror.in_analysis,
            ..self.search_options(seed, self.root_in_analysis)
        }
    }
}

/// Which searches try to stop an opponent who plays mirror Go.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct AntiMirror {
    pub in_play: bool,
    pub in_analysis: bool,
}

impl Default for AntiMirror {
    fn default() -> Self {
        Self {
            in_play: true,
            in_analysis: false,
        }
    }
}

/// KataGo's playout doubling advantage: the network is told that one player searches more deeply
/// than the other, and so expects that player to win the complications.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Advantage {
    pub doublings: f32,
    /// With none, whoever the search is for.
    pub color: Option<Color>,
}

impl Advantage {
    /// White's advantage in a search for `mover`.
    pub fn for_white(self, mover: Color) -> f32 {
        match self.color.unwrap_or(mover) {
            Color::White => self.doublings,
            Color::Black => -self.doublings,
        }
    }
}

/// When [`Strength::Full`] gives up: after so many turns in a row below a threshold. The other
/// strengths have a rule of their own, but never resign where this one forbids it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct ResignRule {
    /// On a scale from -1 for a sure loss to 1 for a sure win.
    pub threshold: f32,
    /// With none, [`Self::USUAL_TURNS`] at full strength, and this turn alone at any other.
    pub turns: Option<u32>,
    /// In points.
    pub least_deficit: f32,
    /// In moves for each point of the board. With none, each strength waits as it usually does.
    pub least_moves_per_point: Option<f32>,
}

impl ResignRule {
    pub const USUAL_TURNS: u32 = 3;
}

impl Default for ResignRule {
    fn default() -> Self {
        Self {
            threshold: -0.9,
            turns: None,
            least_deficit: 0.0,
            least_moves_per_point: None,
        }
    }
}
