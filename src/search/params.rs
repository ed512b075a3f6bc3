//! The search's tuning constants. `katago/table.rs` gives each its name, its range and its meaning.

/// The first batch has this many playouts, and batches grow in steps of as many.
const BATCH_STEP: u32 = 2;

/// The names and defaults are KataGo's, apart from the last three, which concern batches.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct SearchParams {
    // What the score is worth: see `utility.rs`.
    pub static_score_utility_factor: f32,
    pub dynamic_score_utility_factor: f32,
    pub dynamic_score_center_zero_weight: f32,
    pub dynamic_score_center_scale: f32,

    // The way down: see `select.rs`.
    pub cpuct_exploration: f32,
    pub cpuct_exploration_log: f32,
    pub cpuct_exploration_base: f32,
    pub cpuct_utility_stdev_prior: f32,
    pub cpuct_utility_stdev_prior_weight: f32,
    pub cpuct_utility_stdev_scale: f32,
    pub fpu_reduction_max: f32,
    pub root_fpu_reduction_max: f32,

    // The way up: see `backup.rs`, `value_bias.rs` and `utility.rs`.
    pub value_weight_exponent: f32,
    pub noise_prune_utility_scale: f32,
    pub subtree_value_bias_factor: f32,
    pub subtree_value_bias_weight_exponent: f32,
    pub uncertainty_coeff: f32,
    pub uncertainty_max_weight: f32,

    // The choice of move: see `ranking.rs`.
    pub lcb_stdevs: f32,
    pub min_visit_prop_for_lcb: f32,

    // Priors and the root's preferences: see `options.rs` and `ending_bonus.rs`.
    pub policy_optimism: f32,
    pub root_policy_optimism: f32,
    pub root_ending_bonus_points: f32,

    // Batches.
    pub virtual_loss_factor: f32,
    pub batch_growth_visits: f32,
    pub max_search_batch: f32,
}

impl Default for SearchParams {
    fn default() -> Self {
        Self {
            static_score_utility_factor: 0.1,
            dynamic_score_utility_factor: 0.3,
            dynamic_score_center_zero_weight: 0.2,
            dynamic_score_center_scale: 0.75,
            cpuct_exploration: 1.0,
            cpuct_exploration_log: 0.45,
            cpuct_exploration_base: 500.0,
            cpuct_utility_stdev_prior: 0.4,
            cpuct_utility_stdev_prior_weight: 2.0,
            cpuct_utility_stdev_scale: 0.85,
            fpu_reduction_max: 0.2,
            root_fpu_reduction_max: 0.1,
            value_weight_exponent: 0.25,
            noise_prune_utility_scale: 0.15,
            subtree_value_bias_factor: 0.45,
            subtree_value_bias_weight_exponent: 0.85,
            uncertainty_coeff: 0.25,
            uncertainty_max_weight: 8.0,
            lcb_stdevs: 5.0,
            min_visit_prop_for_lcb: 0.15,
            policy_optimism: 1.0,
            root_policy_optimism: 0.2,
            root_ending_bonus_points: 0.5,
            virtual_loss_factor: 0.3,
            batch_growth_visits: 24.0,
            max_search_batch: 32.0,
        }
    }
}

impl SearchParams {
    /// The utility of a certain win by an endless margin. That of such a loss is its negative.
    pub fn utility_range(&self) -> f32 {
        1.0 + self.static_score_utility_factor + self.dynamic_score_utility_factor
    }

    /// The playouts of a batch cannot learn from each other, so it stays a small part of the tree.
    pub fn batch_size(&self, visits: u32) -> u32 {
        let steps = 1 + visits / self.batch_growth_visits as u32;
        (BATCH_STEP * steps).min(self.max_search_batch as u32)
    }
}
