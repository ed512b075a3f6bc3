//! A plain solver to check the real one against. It shares no code with it but the [`Fight`].
//!
//! It plays on the ordinary board, lists every position that can arise, and works backwards
//! from the challenger's wins until nothing changes. So it has no zones, no table, no path and no
//! test for death, and a cycle needs no rule: it is never reached from a win.

use std::collections::{HashMap, VecDeque};

use crate::board::{ByColor, Color, Move, Suicide, Vertex};
use crate::solve::fight::{Fight, Side, Terms};

/// A move from one arrangement of the stones to another.
struct Step {
    point: Vertex,
    to: usize,
    ko: Option<Vertex>,
}

enum Arrangement {
    Over(Side),
    Open(ByColor<Vec<Step>>),
}

/// Every arrangement that can arise in a fight. The first is the start.
pub(super) struct Atlas {
    arrangements: Vec<Arrangement>,
    defender: Color,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    arrangement: usize,
    ko: Option<Vertex>,
    mover: Color,
    /// The attacker's less the defender's.
    threats: i8,
}

/// Every state of a fight on some terms. The first is the start.
pub(super) struct Solved {
    pub winners: Vec<Side>,
    /// Each state's moves, and the states that they lead to.
    pub moves: Vec<Vec<(Move, usize)>>,
}

impl Atlas {
    /// None if there are more than `most`. All frozen points must be stones that live by Benson's
    /// test, or the eyes of such stones.
    pub fn of(fight: &Fight, most: usize) -> Option<Self> {
        let mut waiting = VecDeque::from([(fight.board.clone(), fight.target)]);
        let mut numbers = HashMap::from([((fight.board.hash(), fight.target), 0)]);
        let mut arrangements = Vec::new();
        while let Some((board, target)) = waiting.pop_front() {
            let mut step = |color: Color, point: Vertex| {
                let mut next = board.clone();
                // The ban is for `solve` to keep, since a threat lifts it.
                next.pass();
                next.play(color, point).ok()?;
                let ko = next.ko();
                let target = target & next.stone_set(fight.defender);
                let count = numbers.len();
                let to = *numbers.entry((next.hash(), target)).or_insert(count);
                if to == count {
                    waiting.push_back((next, target));
                }
                Some(Step { point, to, ko })
            };
            let points = (fight.region & board.empty_points())
                .into_iter()
                .collect::<Vec<_>>();
            arrangements.push(if target.is_empty() {
                Arrangement::Over(Side::Attacker)
            } else if target.meets(board.pass_alive(fight.defender, Suicide::Forbidden).stones) {
                Arrangement::Over(Side::Defender)
            } else {
                let [black, white] = Color::BOTH.map(|color| {
                    points
                        .iter()
                        .filter_map(|&point| step(color, point))
                        .collect()
                });
                Arrangement::Open(ByColor { black, white })
            });
            if numbers.len() > most {
                return None;
            }
        }
        Some(Self {
            arrangements,
            defender: fight.defender,
        })
    }

    pub fn solve(&self, first: Color, terms: Terms) -> Solved {
        let start = State {
            arrangement: 0,
            ko: None,
            mover: first,
            threats: terms.threats,
        };
        let mut states = vec![start];
        let mut numbers = HashMap::from([(start, 0)]);
        let mut parents: Vec<Vec<usize>> = vec![Vec::new()];
        // For each state, how many more children the challenger must win before it wins that state.
        let mut lacking = Vec::new();
        let mut moves = Vec::new();
        while let Some(&state) = states.get(lacking.len()) {
            moves.push(Vec::new());
            let is_challengers =
                (state.mover == self.defender) == (terms.challenger == Side::Defender);
            let children = match &self.arrangements[state.arrangement] {
                Arrangement::Open(steps) => {
                    self.children(state, &steps[state.mover], is_challengers)
                }
                Arrangement::Over(winner) => {
                    lacking.push(usize::from(*winner != terms.challenger));
                    continue;
                }
            };
            for &(play, child) in &children {
                let number = *numbers.entry(child).or_insert_with(|| {
                    states.push(child);
                    parents.push(Vec::new());
                    states.len() - 1
                });
                parents[number].push(lacking.len());
                moves[lacking.len()].push((play, number));
            }
            lacking.push(if is_challengers { 1 } else { children.len() });
        }

        let mut won: Vec<usize> = (0..states.len())
            .filter(|&state| lacking[state] == 0)
            .collect();
        while let Some(state) = won.pop() {
            for &parent in &parents[state] {
                if lacking[parent] == 1 {
                    won.push(parent);
                }
                lacking[parent] = lacking[parent].saturating_sub(1);
            }
        }
        let winner = |lacking: usize| {
            if lacking == 0 {
                terms.challenger
            } else {
                terms.challenger.other()
            }
        };
        Solved {
            winners: lacking.into_iter().map(winner).collect(),
            moves,
        }
    }

    fn children(&self, state: State, steps: &[Step], is_challengers: bool) -> Vec<(Move, State)> {
        let sign = if state.mover == self.defender { -1 } else { 1 };
        let own_threats = sign * state.threats;
        let waited = State {
            ko: None,
            mover: state.mover.opponent(),
            ..state
        };
        let mut children = Vec::new();
        if is_challengers && own_threats < 0 {
            let threats = state.threats + sign;
            children.push((Move::Pass, State { threats, ..waited }));
        } else if !is_challengers || state.ko.is_some() {
            children.push((Move::Pass, waited));
        }
        for step in steps {
            let is_retake = state.ko == Some(step.point);
            if !is_retake || own_threats > 0 {
                let child = State {
                    arrangement: step.to,
                    ko: step.ko,
                    threats: state.threats - sign * i8::from(is_retake),
                    ..waited
                };
                children.push((Move::Play(step.point), child));
            }
        }
        children
    }
}
