//! The latest evaluations. A key covers every input, so a hit is exactly what the network would say.

use std::sync::Arc;

use super::Evaluation;

const ENTRIES: usize = 1 << 14;

pub(super) struct Cache {
    slots: Vec<Option<(u64, Arc<Evaluation>)>>,
}

impl Cache {
    pub fn new() -> Self {
        Self { slots: vec![None; ENTRIES] }
    }

    pub fn get(&self, key: u64) -> Option<Arc<Evaluation>> {
        self.slots[slot(key)].as_ref().filter(|entry| entry.0 == key).map(|entry| entry.1.clone())
    }

    pub fn insert(&mut self, key: u64, evaluation: Arc<Evaluation>) {
        self.slots[slot(key)] = Some((key, evaluation));
    }
}

fn slot(key: u64) -> usize {
    (key % ENTRIES as u64) as usize
}
