//! What a search asks of the network, and what it keeps of the answer.

use std::cmp::Ordering;

use crate::board::{Color, Move, PointSet, Size, Vertex, mix};
use crate::net::{Errors, Output, Position, Query, Values};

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
}

/// A position to be evaluated.
pub(crate) struct Request {
    pub(super) query: Query,
    pub(super) policy: PolicyView,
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
            },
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
        } = self.policy;
        let policy = u64::from(optimism.to_bits()) << 2 | (move_set as u64) << 1 | breadth as u64;
        let input = mix(self.query.position.input_key(), self.query.viewing.key());
        mix(input, policy)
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
        }
    }

    pub(super) fn read(output: &Output<'_>, view: PolicyView) -> Self {
        let playable = view.move_set.points(&output.query().position);
        let mut moves = output.policy(playable, view.optimism);
        cap_pass_prior(&mut moves);
        if view.breadth == Breadth::Likeliest && moves.len() > LIKELIEST_MOVES {
            moves.select_nth_unstable_by(LIKELIEST_MOVES, likeliest_first);
            moves.truncate(LIKELIEST_MOVES);
        }
        moves.sort_unstable_by(likeliest_first);
        Self::new(&moves, output.values(), output.ownership())
    }

    /// The exact result of a game that ends here under area scoring.
    ///
    /// If the network predicts its errors, as its evaluation `like` shows, this one has errors of
    /// zero and so the greatest weight. If not, it weighs the same as any other.
    pub(super) fn of_final_area(position: &Position, like: &Self) -> Self {
        let rules = &position.rules;
        let count = position.area_count(rules.suicide_rule(), rules.tax);
        let area = count.area;
        let lead = count.lead;
        let win = if lead == 0.0 {
            0.5
        } else {
            f32::from(lead > 0.0)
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
    pub(super) fn restricted(&self, breadth: Breadth, allowed: impl Fn(Move) -> bool) -> Self {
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
        }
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

/// No two moves are equal in this order, so an unstable sort has only one result.
fn likeliest_first(&(a, a_prior): &(Move, f32), &(b, b_prior): &(Move, f32)) -> Ordering {
    b_prior.total_cmp(&a_prior).then(a.code().cmp(&b.code()))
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
