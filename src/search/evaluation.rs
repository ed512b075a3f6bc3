//! What a search asks of the network, and what it keeps of the answer.

use std::sync::Arc;

use super::backend::Role;
use super::priors::{self, likeliest_first};
use crate::board::{Color, Move, PointSet, Size, Vertex, mix};
use crate::net::{Errors, Output, Position, Profile, Query, Values};

/// Below the root only this many moves are kept, to save memory. A search seldom wants more.
pub(super) const LIKELIEST_MOVES: usize = 40;
/// However sure the network is of passing, the other moves keep a chance to be searched.
const MAX_PASS_PRIOR: f32 = 0.95;
/// Ownership is kept in a byte for each point, and this is certainty.
const OWNERSHIP_SCALE: f32 = 127.0;

/// The moves that a search may try.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum MoveSet {
    /// Those that every rule set allows, as a player needs who does not know the referee.
    #[default]
    Safe,
    /// Those that the position's rules allow.
    Legal,
}

impl MoveSet {
    pub fn points(self, position: &Position) -> PointSet {
        match self {
            Self::Safe => position.safe_points(),
            Self::Legal => position.legal_points(),
        }
    }
}

/// How many of the moves an evaluation lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Breadth {
    /// At most [`LIKELIEST_MOVES`].
    Likeliest,
    All,
}

/// How the policy is read.
#[derive(Debug, Clone, Copy)]
pub(super) struct PolicyView {
    pub move_set: MoveSet,
    pub breadth: Breadth,
    /// The blend of the ordinary policy, at 0, and the optimistic one, at 1.
    pub optimism: f32,
    pub temperature: f32,
}

/// A position to be evaluated.
pub(crate) struct Request {
    pub(super) query: Query,
    pub(super) policy: PolicyView,
    /// In place of the network that the scheduler asks.
    pub(super) network: Option<Role>,
    /// In place of a human-style network's own.
    pub(super) profile: Option<Profile>,
}

impl AsRef<Query> for Request {
    fn as_ref(&self) -> &Query {
        &self.query
    }
}

impl Request {
    /// For a caller that wants values and ownership, from a view of its own choosing.
    pub fn new(query: Query) -> Self {
        Self {
            query,
            policy: PolicyView {
                move_set: MoveSet::Safe,
                breadth: Breadth::Likeliest,
                optimism: 1.0,
                temperature: 1.0,
            },
            network: None,
            profile: None,
        }
    }

    pub(super) fn size(&self) -> Size {
        self.query.position.size()
    }

    /// Covers every input, so that equal keys mean equal evaluations.
    pub(super) fn key(&self) -> u64 {
        let PolicyView {
            move_set,
            breadth,
            optimism,
            temperature,
        } = self.policy;
        let policy = u64::from(optimism.to_bits()) << 2 | (move_set as u64) << 1 | breadth as u64;
        let input = mix(self.query.position.input_key(), self.query.viewing.key());
        let profile = self.profile.map_or(0, Profile::code);
        [policy, temperature.to_bits().into(), profile]
            .into_iter()
            .fold(input, mix)
    }
}

/// All that a network says of a position, from the mover's view.
#[derive(Debug, Clone)]
pub(crate) struct RawEvaluation {
    /// Every legal move with its probability, the pass last.
    pub policy: Vec<(Move, f32)>,
    pub values: Values,
    /// From -1 to 1 for each point, in reading order.
    pub ownership: Vec<f32>,
}

impl RawEvaluation {
    pub(super) fn read(output: &Output<'_>, optimism: f32) -> Self {
        Self {
            policy: output.policy(output.query().position.legal_points(), optimism),
            values: output.values(),
            ownership: output.ownership().collect(),
        }
    }
}

/// What a search keeps of the network's answer, from the mover's view.
#[derive(Debug, Clone)]
pub(crate) struct Evaluation {
    /// Moves with their priors, the likeliest first.
    pub moves: Box<[(Move, f32)]>,
    pub values: Values,
    /// In reading order, times [`OWNERSHIP_SCALE`].
    ownership: Box<[i8]>,
    /// The human-style network's evaluation of the same position, if the search has asked for it.
    pub human: Option<Box<Self>>,
}

impl Evaluation {
    /// `ownership` is in reading order, from -1 to 1.
    pub(super) fn new(
        moves: &[(Move, f32)],
        values: Values,
        ownership: impl Iterator<Item = f32>,
    ) -> Self {
        let ownership = ownership
            .map(|owner| (owner * OWNERSHIP_SCALE) as i8)
            .collect();
        Self {
            moves: moves.into(),
            values,
            ownership,
            human: None,
        }
    }

    pub(super) fn read(output: &Output<'_>, view: PolicyView) -> Self {
        let playable = view.move_set.points(&output.query().position);
        let mut moves = output.policy(playable, view.optimism);
        priors::heat(&mut moves, view.temperature);
        cap_pass_prior(&mut moves);
        if view.breadth == Breadth::Likeliest && moves.len() > LIKELIEST_MOVES {
            moves.select_nth_unstable_by(LIKELIEST_MOVES, likeliest_first);
            moves.truncate(LIKELIEST_MOVES);
        }
        moves.sort_unstable_by(likeliest_first);
        Self::new(&moves, output.values(), output.ownership())
    }

    /// The mean of evaluations of one position, each with all its moves, under several symmetries.
    pub(super) fn mean(evaluations: &[Arc<Self>]) -> Arc<Self> {
        let [first, _, ..] = evaluations else {
            return Arc::clone(&evaluations[0]);
        };
        let share = 1.0 / evaluations.len() as f32;
        let mut moves = first.moves.to_vec();
        for (choice, prior) in &mut moves {
            *prior = evaluations
                .iter()
                .map(|each| share * each.prior(*choice))
                .sum();
        }
        priors::sort(&mut moves);
        let mut ownership = vec![0.0; first.ownership.len()];
        for evaluation in evaluations {
            for (sum, owner) in ownership.iter_mut().zip(evaluation.owners_times(share)) {
                *sum += owner;
            }
        }
        Arc::new(Self::new(
            &moves,
            mean_values(evaluations),
            ownership.into_iter(),
        ))
    }

    /// The exact result of a game that ends here under area scoring. A draw counts as
    /// `draw_for_white` of a win for White.
    ///
    /// If the network predicts its errors, as its evaluation `like` shows, this one has errors of
    /// zero and so the greatest weight. If not, it weighs the same as any other.
    pub(super) fn of_final_area(position: &Position, like: &Self, draw_for_white: f32) -> Self {
        let rules = &position.rules;
        let count = position.area_count(rules.suicide_rule(), rules.tax);
        let area = count.area;
        let lead = count.lead;
        let win = match position.mover() {
            _ if lead != 0.0 => f32::from(lead > 0.0),
            Color::White => draw_for_white,
            Color::Black => 1.0 - draw_for_white,
        };
        let no_errors = Errors {
            time_left: 0.0,
            value: 0.0,
            score: 0.0,
        };
        let values = Values {
            win,
            loss: 1.0 - win,
            no_result: 0.0,
            score_mean: lead,
            score_square: lead * lead,
            lead,
            errors: like.values.errors.and(Some(no_errors)),
        };

        let mover = position.mover();
        let owns = |color: Color, vertex| f32::from(area[color].contains(vertex));
        let ownership = |vertex| owns(mover, vertex) - owns(mover.opponent(), vertex);
        Self::new(&[], values, position.size().vertices().map(ownership))
    }

    /// Only the moves that are `allowed`, with their priors scaled back up to a sum of 1.
    pub(super) fn restricted(
        &self,
        breadth: Breadth,
        allowed: impl Fn(Move) -> bool + Copy,
    ) -> Self {
        let restrict = |human: &Self| Box::new(human.restricted(breadth, allowed));
        let kept = || self.moves.iter().filter(|&&(choice, _)| allowed(choice));
        let total_prior: f32 = kept().map(|&(_, prior)| prior).sum();
        let most_moves = match breadth {
            Breadth::Likeliest => LIKELIEST_MOVES,
            Breadth::All => self.moves.len(),
        };
        let moves: Vec<(Move, f32)> = kept()
            .take(most_moves)
            .map(|&(choice, prior)| (choice, prior / total_prior))
            .collect();
        Self {
            moves: moves.into(),
            values: self.values,
            ownership: self.ownership.clone(),
            human: self.human.as_deref().map(restrict),
        }
    }

    /// Brings a move forward to this place in the list. If it was too unlikely to be listed, it
    /// gets the least prior there is.
    pub(super) fn put_at(&mut self, index: usize, choice: Move) {
        let prior = self.prior_or_least(choice);
        let mut moves = self.moves.to_vec();
        moves.retain(|&(listed, _)| listed != choice);
        moves.insert(index, (choice, prior));
        self.moves = moves.into();
    }

    /// Below the root only the likeliest moves are listed, and the others are no likelier.
    pub(super) fn prior_or_least(&self, choice: Move) -> f32 {
        let entry = self.moves.iter().find(|&&(listed, _)| listed == choice);
        entry.or(self.moves.last()).map_or(0.0, |&(_, prior)| prior)
    }

    /// From -1 to 1, where 1 is the mover's.
    pub fn owner(&self, size: Size, vertex: Vertex) -> f32 {
        f32::from(self.ownership[size.index_of(vertex)]) / OWNERSHIP_SCALE
    }

    /// Each point's [`Self::owner`] times `factor`, in reading order.
    pub fn owners_times(&self, factor: f32) -> impl Iterator<Item = f32> {
        let factor = factor / OWNERSHIP_SCALE;
        self.ownership
            .iter()
            .map(move |&owner| factor * f32::from(owner))
    }

    /// 0 for a move that is not listed.
    pub fn prior(&self, choice: Move) -> f32 {
        let entry = self.moves.iter().find(|&&(listed, _)| listed == choice);
        entry.map_or(0.0, |&(_, prior)| prior)
    }

    /// The move that the network likes best, and its prior.
    pub fn likeliest(&self) -> (Move, f32) {
        self.moves.first().copied().unwrap_or((Move::Pass, 1.0))
    }
}

/// The mean of each of the values. Errors are the first evaluation's.
fn mean_values(evaluations: &[Arc<Evaluation>]) -> Values {
    let mean = |value: fn(&Values) -> f32| {
        let values = evaluations
            .iter()
            .map(|evaluation| value(&evaluation.values));
        values.sum::<f32>() / evaluations.len() as f32
    };
    Values {
        win: mean(|values| values.win),
        loss: mean(|values| values.loss),
        no_result: mean(|values| values.no_result),
        score_mean: mean(|values| values.score_mean),
        score_square: mean(|values| values.score_square),
        lead: mean(|values| values.lead),
        errors: evaluations[0].values.errors,
    }
}

/// Gives what the pass has above [`MAX_PASS_PRIOR`] to the other moves. The pass must be last.
fn cap_pass_prior(moves: &mut [(Move, f32)]) {
    let Some(((_, pass_prior), others)) = moves.split_last_mut() else {
        return;
    };
    if !others.is_empty() && *pass_prior > MAX_PASS_PRIOR {
        *pass_prior = MAX_PASS_PRIOR;
        let total_prior: f32 = others.iter().map(|&(_, prior)| prior).sum();
        for (_, prior) in others {
            *prior = *prior / total_prior * (1.0 - MAX_PASS_PRIOR);
        }
    }
}
