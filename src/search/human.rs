//! Human-style play with search: a second network says what a person would play, and the search
//! says how good that is.
//!
//! **Exploration.** The main policy never looks at many moves that people like. So at each node a
//! playout may, by chance, choose by the human policy instead ([`Guide`]). Such a step can be
//! *weightless*: it improves the figures of the move, but adds nothing to the move's weight in its
//! parent, so the search still believes in the best play. A *weightful* step counts as any other,
//! and so expects the player to play like a person.
//!
//! **The choice of move.** Each move's human prior is multiplied by `exp(utility / λ)`. That is the
//! policy with the highest utility less λ times its divergence from the human one: piKL, from Jacob
//! et al., "Modeling Strong and Human-Like Gameplay with KL-Regularized Search". A share of the
//! play selection values is then dealt out anew by that policy ([`blend_into`]).
//!
//! Both follow KataGo's `humanSL` parameters: see `selectBestChildToDescend` and
//! `getPlaySelectionValues` in its `cpp/search`.

use libm::{expf, powf};

use super::backend::Role;
use super::candidate::Candidate;
use super::evaluation::Evaluation;
use super::priors;
use crate::board::{ByColor, Color, Move};
use crate::net::Profile;

/// A move with less than this share of the heaviest one's weight is hardly ever what a person
/// plays, but there are hundreds of them.
pub(crate) const LEAST_RELATIVE_WEIGHT: f32 = 0.002;

/// The person whom a search imitates, and how.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct HumanStyle {
    pub profile: Profile,
    /// The network that knows the profile.
    pub network: Role,
    /// For a network that by itself would play below the profile's rank.
    pub correction: Option<ByColor<Correction>>,
    pub params: HumanParams,
}

/// Weights each move by its human prior and its main prior, each to a power.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Correction {
    /// Below 1 it flattens the human policy, so that unlikely moves come more often.
    pub human_exponent: f32,
    pub engine_exponent: f32,
}

/// The defaults are KataGo's, and leave the search as it is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct HumanParams {
    pub at_root: Exploration,
    /// Below the root, where the root's player is to move.
    pub for_player: Exploration,
    pub for_opponent: Exploration,
    pub cpuct_exploration: f32,
    pub cpuct_permanent: f32,
    /// The share of the play selection values that goes by the human policy.
    pub move_share: f32,
    pub pikl_lambda: f32,
    /// The pass keeps the share that the search gave it.
    pub ignores_pass: bool,
}

/// The chances that a step goes by the human policy.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Exploration {
    pub weightless: f32,
    pub weightful: f32,
}

/// The policy that one step of a playout goes by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Guide {
    Engine,
    Weightless,
    Weightful,
}

impl Default for HumanParams {
    fn default() -> Self {
        Self {
            at_root: Exploration::default(),
            for_player: Exploration::default(),
            for_opponent: Exploration::default(),
            cpuct_exploration: 1.0,
            cpuct_permanent: 0.0,
            move_share: 0.0,
            pikl_lambda: 1e9,
            ignores_pass: false,
        }
    }
}

impl HumanParams {
    /// Whether the search or its choice of move depends on the human policy.
    pub fn have_effect(&self) -> bool {
        self.move_share > 0.0 || self.at_root.is_on() || self.explore_below_root()
    }

    /// Every leaf then needs both networks.
    pub(super) fn explore_below_root(&self) -> bool {
        self.for_player.is_on() || self.for_opponent.is_on()
    }

    /// The guide of a step from `depth` plies below the root. `random_bits` decide.
    pub(super) fn guide(&self, depth: usize, random_bits: u64) -> Guide {
        let exploration = match depth {
            0 => self.at_root,
            _ if depth.is_multiple_of(2) => self.for_player,
            _ => self.for_opponent,
        };
        let draw = f32::from(random_bits as u16) / (f32::from(u16::MAX) + 1.0);
        if draw < exploration.weightless {
            Guide::Weightless
        } else if draw < exploration.weightless + exploration.weightful {
            Guide::Weightful
        } else {
            Guide::Engine
        }
    }

    /// The factor `exploration` of the PUCT rule. Its permanent part grows as fast as the weight,
    /// so a likely move keeps a share of the visits however bad it proves.
    pub(super) fn exploration_scale(&self, children_weight: f32) -> f32 {
        let root_of_weight = children_weight.sqrt();
        (self.cpuct_exploration + self.cpuct_permanent * root_of_weight) * root_of_weight
    }
}

impl Exploration {
    fn is_on(self) -> bool {
        self.weightless + self.weightful > 0.0
    }
}

impl Correction {
    pub fn weight(self, human_prior: f32, engine_prior: f32) -> f32 {
        powf(human_prior, self.human_exponent) * powf(engine_prior, self.engine_exponent)
    }

    /// Corrects a human policy by the main network's evaluation of the same position.
    fn apply(self, moves: &mut [(Move, f32)], main: &Evaluation) {
        for (choice, prior) in moves.iter_mut() {
            *prior = self.weight(*prior, main.prior_or_least(*choice));
        }
        // A rank never draws the lightest moves. Here they only fade, so that each keeps a chance.
        let floor = LEAST_RELATIVE_WEIGHT * priors::highest(moves);
        for (_, weight) in moves.iter_mut() {
            let fraction_of_floor = f32::min(*weight / floor, 1.0);
            *weight *= fraction_of_floor * fraction_of_floor;
        }
        priors::normalise(moves);
        priors::sort(moves);
    }
}

impl HumanStyle {
    /// The main network's evaluation with the human-style network's attached.
    pub(super) fn join(&self, main: &Evaluation, human: &Evaluation, mover: Color) -> Evaluation {
        let mut human = human.clone();
        if let Some(correction) = self.correction {
            correction[mover].apply(&mut human.moves, main);
        }
        let mut joined = main.clone();
        joined.human = Some(Box::new(human));
        joined
    }
}

/// Deals out a share of the play selection `values` by the piKL policy. Moves of the human `policy`
/// that have no value yet are added.
pub(super) fn blend_into(
    values: &mut Vec<(Move, f32)>,
    candidates: &[Candidate],
    policy: &[(Move, f32)],
    params: &HumanParams,
) {
    let keeps_value = |choice: Move| params.ignores_pass && choice == Move::Pass;
    let mut shifted = policy.to_vec();
    shifted.retain(|&(choice, _)| !keeps_value(choice));
    shift_by_utility(&mut shifted, candidates, params.pikl_lambda);

    let mut dealt_out = 0.0;
    for (_, value) in values
        .iter_mut()
        .filter(|(choice, _)| !keeps_value(*choice))
    {
        dealt_out += params.move_share * *value;
        *value *= 1.0 - params.move_share;
    }
    for (choice, chance) in shifted {
        match values.iter_mut().find(|(listed, _)| *listed == choice) {
            Some((_, value)) => *value += dealt_out * chance,
            None => values.push((choice, dealt_out * chance)),
        }
    }
}

/// Turns a human policy into the piKL one. A move that was not searched is taken to be as good as
/// the mean of those that were.
fn shift_by_utility(policy: &mut [(Move, f32)], candidates: &[Candidate], lambda: f32) {
    let total_utility: f32 = candidates.iter().map(|candidate| candidate.utility).sum();
    let mean_utility = total_utility / candidates.len().max(1) as f32;
    let utility = |choice: Move| {
        let searched = candidates.iter().find(|searched| searched.choice == choice);
        searched.map_or(mean_utility, |candidate| candidate.utility)
    };
    let utilities = policy.iter().map(|&(choice, _)| utility(choice));
    let best_utility = utilities.fold(f32::MIN, f32::max);
    for (choice, prior) in policy.iter_mut() {
        *prior *= expf((utility(*choice) - best_utility) / lambda.max(f32::MIN_POSITIVE));
    }
    priors::normalise(policy);
}
