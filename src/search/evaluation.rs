//! The network's opinions in the form that the search keeps, and a cache of them.

use std::sync::Arc;

use crate::board::{Move, Size, Vertex, mix};
use crate::net::{Evaluator, Output, Query, Values};

const CACHE_ENTRIES: usize = 1 << 14;
/// Below the root, no search gets far enough to try more moves than these.
pub(super) const KEPT_MOVES: usize = 40;
const ROOT_OPTIMISM: f32 = 0.2;
const MAX_PASS_PRIOR: f32 = 0.95;

/// From the mover's view.
#[derive(Debug, Clone)]
pub(crate) struct Evaluation {
    /// Moves that every rule set allows, with their priors, the likeliest first.
    pub moves: Box<[(Move, f32)]>,
    pub values: Values,
    /// In reading order, scaled to ±127.
    pub(super) ownership: Box<[i8]>,
}

impl Evaluation {
    fn read(output: &Output<'_>, all_moves: bool) -> Self {
        let mut moves =
            output.policy(output.query().position.safe_points(), if all_moves { ROOT_OPTIMISM } else { 1.0 });
        let pass = moves.len() - 1;
        if pass > 0 && moves[pass].1 > MAX_PASS_PRIOR {
            let others: f32 = moves[..pass].iter().map(|entry| entry.1).sum();
            moves.iter_mut().for_each(|entry| entry.1 = entry.1 / others * (1.0 - MAX_PASS_PRIOR));
            moves[pass].1 = MAX_PASS_PRIOR;
        }
        let order = |a: &(Move, f32), b: &(Move, f32)| b.1.total_cmp(&a.1).then(a.0.code().cmp(&b.0.code()));
        if !all_moves && moves.len() > KEPT_MOVES {
            moves.select_nth_unstable_by(KEPT_MOVES, order);
            moves.truncate(KEPT_MOVES);
        }
        moves.sort_unstable_by(order);
        let ownership = output.ownership().map(|owner| (owner * 127.0) as i8).collect();
        Self { moves: moves.as_slice().into(), values: output.values(), ownership }
    }

    /// From -1 to 1, where 1 is the mover's.
    pub fn owner(&self, size: Size, vertex: Vertex) -> f32 {
        f32::from(self.ownership[size.index_of(vertex)]) / 127.0
    }

    pub fn prior(&self, choice: Move) -> f32 {
        self.moves.iter().find(|entry| entry.0 == choice).map_or(0.0, |entry| entry.1)
    }
}

/// An evaluator with a memory. The key covers every input, so a hit is exactly what the network would say.
pub(crate) struct Oracle {
    pub evaluator: Evaluator,
    cache: Vec<Option<(u64, Arc<Evaluation>)>>,
}

impl Oracle {
    pub fn new(evaluator: Evaluator) -> Self {
        Self { evaluator, cache: vec![None; CACHE_ENTRIES] }
    }

    /// With `all_moves` each evaluation lists every move, as a root needs; otherwise only the likely ones.
    pub fn evaluate(&mut self, queries: Vec<Query>, all_moves: bool) -> Vec<Arc<Evaluation>> {
        let slot = |key: u64| (key % CACHE_ENTRIES as u64) as usize;
        let (mut found, mut missing) = (Vec::with_capacity(queries.len()), Vec::with_capacity(queries.len()));
        for query in queries {
            let key = mix(mix(query.position.input_key(), query.viewing.key()), all_moves.into());
            let cached = self.cache[slot(key)].as_ref().filter(|entry| entry.0 == key).map(|entry| entry.1.clone());
            if cached.is_none() {
                missing.push(query);
            }
            found.push((key, cached));
        }
        let mut fresh =
            self.evaluator.evaluate(&missing, |output| Arc::new(Evaluation::read(output, all_moves))).into_iter();
        let mut remember =
            |key: u64| fresh.next().inspect(|evaluation| self.cache[slot(key)] = Some((key, evaluation.clone())));
        found.into_iter().filter_map(|(key, cached)| cached.or_else(|| remember(key))).collect()
    }
}
