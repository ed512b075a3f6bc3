//! The search's tuning constants. `katago/table.rs` gives each its name, its range and its meaning.

use libm::exp2f;

use crate::net::Position;

/// A half-life is given in moves on a board with this side, and is shorter on a smaller one.
const USUAL_SIDE: f32 = 19.0;
/// The first batch has this many playouts, and batches grow in steps of as many.
const BATCH_STEP: u32 = 2;

/// The names and defaults are KataGo's, but `chosenMovePrune` is off, and the last three, which
/// concern batches, are ours.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct SearchParams {
    // What the score is worth: see `utility.rs`.
    pub static_score_utility_factor: f32,
    pub dynamic_score_utility_factor: f32,
    pub dynamic_score_center_zero_weight: f32,
    pub dynamic_score_center_scale: f32,
    pub win_loss_utility_factor: f32,
    pub no_result_utility_for_white: f32,
    pub draw_equivalent_wins_for_white: f32,

    // The way down: see `select.rs`.
    pub cpuct_exploration: f32,
    pub cpuct_exploration_log: f32,
    pub cpuct_exploration_base: f32,
    pub cpuct_utility_stdev_prior: f32,
    pub cpuct_utility_stdev_prior_weight: f32,
    pub cpuct_utility_stdev_scale: f32,
    pub fpu_reduction_max: f32,
    pub root_fpu_reduction_max: f32,
    pub fpu_loss_prop: f32,
    /// With none, as below the root.
    pub root_fpu_loss_prop: Option<f32>,
    pub fpu_follows_visited_policy: bool,
    pub fpu_visited_policy_exponent: f32,
    pub fpu_parent_weight: f32,

    // The way up: see `backup.rs`, `value_bias.rs` and `utility.rs`.
    pub value_weight_exponent: f32,
    pub prunes_noise: bool,
    pub noise_pruning_cap: f64,
    pub noise_prune_utility_scale: f32,
    pub subtree_value_bias_factor: f32,
    pub subtree_value_bias_weight_exponent: f32,
    pub uses_uncertainty: bool,
    pub uncertainty_exponent: f32,
    pub uncertainty_coeff: f32,
    pub uncertainty_max_weight: f32,

    // The choice of move: see `ranking.rs`.
    pub lcb_stdevs: f32,
    pub min_visit_prop_for_lcb: f32,
    pub uses_lcb: bool,
    pub chosen_move_prune: f32,
    pub chosen_move_subtract: f32,
    pub temperature_half_life: f32,

    // Priors and the root's preferences: see `options.rs`, `priors.rs` and `ending_bonus.rs`.
    pub policy_optimism: f32,
    pub root_policy_optimism: f32,
    pub root_ending_bonus_points: f32,
    pub policy_temperature: f32,
    pub root_policy_temperature: f32,
    /// With none, as later.
    pub root_policy_temperature_early: Option<f32>,
    pub has_root_noise: bool,
    pub root_noise_concentration: f32,
    pub root_noise_weight: f32,
    pub prunes_root_symmetry: bool,
    pub root_symmetries: u8,
    pub varies_symmetry: bool,
    pub symmetry_seed: u64,
    pub ignores_all_history: bool,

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
            win_loss_utility_factor: 1.0,
            no_result_utility_for_white: 0.0,
            draw_equivalent_wins_for_white: 0.5,
            cpuct_exploration: 1.0,
            cpuct_exploration_log: 0.45,
            cpuct_exploration_base: 500.0,
            cpuct_utility_stdev_prior: 0.4,
            cpuct_utility_stdev_prior_weight: 2.0,
            cpuct_utility_stdev_scale: 0.85,
            fpu_reduction_max: 0.2,
            root_fpu_reduction_max: 0.1,
            fpu_loss_prop: 0.0,
            root_fpu_loss_prop: None,
            fpu_follows_visited_policy: true,
            fpu_visited_policy_exponent: 2.0,
            fpu_parent_weight: 0.0,
            value_weight_exponent: 0.25,
            prunes_noise: true,
            noise_pruning_cap: 1e50,
            noise_prune_utility_scale: 0.15,
            subtree_value_bias_factor: 0.45,
            subtree_value_bias_weight_exponent: 0.85,
            uses_uncertainty: true,
            uncertainty_exponent: 1.0,
            uncertainty_coeff: 0.25,
            uncertainty_max_weight: 8.0,
            lcb_stdevs: 5.0,
            min_visit_prop_for_lcb: 0.15,
            uses_lcb: true,
            chosen_move_prune: 0.0,
            chosen_move_subtract: 0.0,
            temperature_half_life: USUAL_SIDE,
            policy_optimism: 1.0,
            root_policy_optimism: 0.2,
            root_ending_bonus_points: 0.5,
            policy_temperature: 1.0,
            root_policy_temperature: 1.0,
            root_policy_temperature_early: None,
            has_root_noise: false,
            root_noise_concentration: 10.83,
            root_noise_weight: 0.25,
            prunes_root_symmetry: true,
            root_symmetries: 1,
            varies_symmetry: true,
            symmetry_seed: 0,
            ignores_all_history: false,
            virtual_loss_factor: 0.3,
            batch_growth_visits: 24.0,
            max_search_batch: 32.0,
        }
    }
}

impl SearchParams {
    /// The utility of a certain win by an endless margin. That of such a loss is its negative.
    pub fn utility_range(&self) -> f32 {
        self.win_loss_utility_factor
            + self.static_score_utility_factor
            + self.dynamic_score_utility_factor
    }

    /// How much of an early temperature is left: 1 at the first move. By default it halves every 19
    /// moves on 19×19, and every 9 on 9×9.
    pub fn opening_left(&self, position: &Position) -> f32 {
        let half_life = position.size().sqrt_area() * (self.temperature_half_life / USUAL_SIDE);
        exp2f(-(position.move_number() as f32) / half_life)
    }

    /// The playouts of a batch cannot learn from each other, so it stays a small part of the tree.
    pub fn batch_size(&self, visits: u32) -> u32 {
        let steps = 1 + visits / self.batch_growth_visits as u32;
        (BATCH_STEP * steps).min(self.max_search_batch as u32)
    }
}
