//! Everything besides the position that a search depends on, and the requests that follow from it.
//!
//! **Optimistic policy.** Newer networks have a second policy, trained mostly on the positions in
//! which the mover went on to do better than expected. It favours the moves that might prove an
//! evaluation wrong, which are the ones worth reading. The priors below the root come from it, and
//! those at the root mostly from the ordinary policy. See "Optimistic Policy" in KataGo's
//! `docs/KataGoMethods.md`.

use std::sync::Arc;

use super::evaluation::{Breadth, Evaluation, MoveSet, PolicyView, Request};
use super::human::HumanStyle;
use super::params::SearchParams;
use crate::board::{Color, Move, PointSet, Size, mix};
use crate::net::{Position, Profile, Query, Viewing};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct SearchOptions {
    pub params: SearchParams,
    /// Decides which symmetry each position is seen under, and the wide root noise.
    pub seed: u64,
    pub move_set: MoveSet,
    /// White's advantage in strength as the network is told it, in doublings of playouts.
    pub white_advantage: f32,
    /// Make sure that the pass and one other move are evaluated.
    pub weighs_pass: bool,
    /// Spreads the root's visits over more moves; 0 for none.
    pub wide_root_noise: f32,
    /// Hide the moves before the root from the network, so that weak ones do not mislead it.
    pub ignores_history: bool,
    /// Favour the moves that stop an opponent who plays mirror Go.
    pub breaks_mirror: bool,
    pub restrictions: Vec<Restriction>,
    pub human: Option<HumanStyle>,
    /// Whom the main network imitates, if it is a human-style one.
    pub main_profile: Option<Profile>,
}

/// Moves that one colour may not make during the first `depth` plies.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Restriction {
    pub color: Color,
    pub barred: PointSet,
    pub bars_pass: bool,
    pub depth: usize,
}

impl Restriction {
    pub fn avoiding(color: Color, moves: &[Move], depth: usize) -> Self {
        Self {
            color,
            barred: moves.iter().filter_map(|choice| choice.vertex()).collect(),
            bars_pass: moves.contains(&Move::Pass),
            depth,
        }
    }

    /// Bars all the other moves instead.
    #[must_use]
    pub fn inverted(self, size: Size) -> Self {
        Self {
            barred: size.vertices().collect::<PointSet>() - self.barred,
            bars_pass: !self.bars_pass,
            ..self
        }
    }

    fn applies_to(&self, mover: Color, depth: usize) -> bool {
        self.color == mover && depth < self.depth
    }

    fn bars(&self, choice: Move) -> bool {
        match choice.vertex() {
            Some(vertex) => self.barred.contains(vertex),
            None => self.bars_pass,
        }
    }
}

impl SearchOptions {
    /// Asks for the networks' views of a root, with all its moves.
    pub(super) fn root_requests(&self, position: &Position) -> Vec<Request> {
        let viewing = Viewing {
            // A pass at the root is never final under area rules, so it must not look so.
            conservative: true,
            ..self.viewing(position, 0)
        };
        let optimism = self.params.root_policy_optimism;
        let all_symmetries = position.size().symmetries();
        let samples = 0..self.params.root_symmetries.min(all_symmetries);
        let request = |symmetry| {
            let viewing = Viewing {
                symmetry,
                ..viewing
            };
            self.request(position.clone(), viewing, Breadth::All, optimism)
        };
        let mut requests: Vec<Request> = samples
            .clone()
            .map(|sample| request((viewing.symmetry + sample) % all_symmetries))
            .collect();
        if let Some(style) = &self.human {
            // A single sample shows the board as it lies, as `kata-raw-human-nn 0` does.
            requests.extend(samples.map(|sample| as_human(&request(sample), style)));
        }
        requests
    }

    /// One evaluation from the answers to [`Self::root_requests`].
    pub(super) fn root_evaluation(
        &self,
        answers: &[Arc<Evaluation>],
        mover: Color,
    ) -> Arc<Evaluation> {
        let Some(style) = &self.human else {
            return Evaluation::mean(answers);
        };
        let (main, human) = answers.split_at(answers.len() / 2);
        Arc::new(style.join(&Evaluation::mean(main), &Evaluation::mean(human), mover))
    }

    /// None unless every leaf needs the human policy.
    pub(super) fn human_below_root(&self) -> Option<&HumanStyle> {
        self.human
            .as_ref()
            .filter(|style| style.params.explore_below_root())
    }

    /// Asks for their views of a position `depth` plies below the root, the main network's first.
    pub(super) fn leaf_requests(
        &self,
        position: Position,
        depth: usize,
    ) -> impl Iterator<Item = Request> {
        let viewing = Viewing {
            // Under territory rules KataGo's networks know a stopped game as the start of the
            // encore, in which its dead stones are captured.
            encore: position.is_stopped() && position.rules.counts_territory(),
            ..self.viewing(&position, depth)
        };
        // The moves that a restriction leaves may all be unlikely ones.
        let breadth = if self.restricts(position.mover(), depth) {
            Breadth::All
        } else {
            Breadth::Likeliest
        };
        let main = self.request(position, viewing, breadth, self.params.policy_optimism);
        let human = self.human_below_root().map(|style| as_human(&main, style));
        std::iter::once(main).chain(human)
    }

    fn request(
        &self,
        mut position: Position,
        viewing: Viewing,
        breadth: Breadth,
        optimism: f32,
    ) -> Request {
        // The networks have learnt what a draw is worth from a fraction of a point in the komi.
        let can_be_drawn = (position.komi.fract() == 0.0) != position.rules.button;
        if can_be_drawn {
            position.komi += self.params.draw_equivalent_wins_for_white - 0.5;
        }
        Request {
            query: Query { position, viewing },
            policy: PolicyView {
                move_set: self.move_set,
                breadth,
                optimism,
                temperature: self.params.policy_temperature,
            },
            network: None,
            profile: self.main_profile,
        }
    }

    fn viewing(&self, position: &Position, depth: usize) -> Viewing {
        // Varied symmetries average out the network's quirks. One board always gets the same one,
        // so that the cache can answer.
        let draw = mix(
            self.seed ^ self.params.symmetry_seed,
            position.board().hash(),
        );
        let symmetry = if self.params.varies_symmetry {
            draw % u64::from(position.size().symmetries())
        } else {
            0
        };
        // The cache's key has the advantage's bits, so no advantage must never be -0.0.
        let advantage = if self.white_advantage == 0.0 {
            0.0
        } else {
            -position.mover().sign() * self.white_advantage
        };
        let viewing = Viewing {
            symmetry: symmetry as u8,
            hides_losing_pass: true,
            advantage,
            ..Viewing::default()
        };
        if self.params.ignores_all_history {
            viewing.showing_at_most(0)
        } else if self.ignores_history {
            viewing.showing_at_most(depth)
        } else {
            viewing
        }
    }

    /// Whether any restriction applies to `mover`, this many plies below the root.
    pub(super) fn restricts(&self, mover: Color, depth: usize) -> bool {
        self.restrictions
            .iter()
            .any(|rule| rule.applies_to(mover, depth))
    }

    pub fn allows(&self, mover: Color, depth: usize, choice: Move) -> bool {
        let forbids = |rule: &Restriction| rule.applies_to(mover, depth) && rule.bars(choice);
        !self.restrictions.iter().any(forbids)
    }

    /// The evaluation without the moves that are barred.
    pub(super) fn restrict(
        &self,
        evaluation: &Evaluation,
        mover: Color,
        depth: usize,
    ) -> Evaluation {
        let breadth = if depth == 0 {
            Breadth::All
        } else {
            Breadth::Likeliest
        };
        evaluation.restricted(breadth, |choice| self.allows(mover, depth, choice))
    }

    /// Whether a tree grown under `earlier` has the figures that these options would give it.
    pub(super) fn can_inherit_from(&self, earlier: &Self) -> bool {
        // Weighing the pass changes only which of the root's moves are tried first.
        let comparable = Self {
            weighs_pass: earlier.weighs_pass,
            ..self.clone()
        };
        // A restriction's depth counts from the root, which may have moved.
        self.restrictions.is_empty() && comparable == *earlier
    }
}

/// The same question, for the human-style network. People's games had no playout advantage.
fn as_human(request: &Request, style: &HumanStyle) -> Request {
    Request {
        query: Query {
            position: request.query.position.clone(),
            viewing: Viewing {
                advantage: 0.0,
                ..request.query.viewing
            },
        },
        policy: request.policy,
        network: Some(style.network),
        profile: Some(style.profile),
    }
}
