//! The one table of KataGo's keys. Each works, cannot matter here, or is reported as unused.
//!
//! To make a key work:
//!
//! 1. Give [`Config`] a field, and pass it on in `translation.rs` if it concerns the
//!    bot.
//! 2. Move its row from [`UNUSED`] to a section of keys that work. Its comment is for the manual.
//! 3. Name the test that shows its effect in `tests/suite/keys.rs`.
//! 4. Write the manual's list anew: `GO_WRITE_MANUAL=1 cargo test --lib katago::manual`.

use super::config::Config;
use super::key::{Key, Section, idle, works};
use super::values::{
    BoardSize, BonusPerStone, Flag, Given, HumanProfile, Komi, MAX_PV_LEN, Number, Path, RuleValue,
    Rules, Seconds, Side, Text, Threads, TimeLimit, Visits,
};
use crate::bot::ResignRule;

pub(super) const SECTIONS: &[Section] = &[
    Section::new("Limits of a search", LIMITS),
    Section::new("The first game", FIRST_GAME),
    Section::new("Handicap and mirror Go", HANDICAP),
    Section::new("Resigning", RESIGNING),
    Section::new("The choice of move", CHOICE),
    Section::new("Human-style play", HUMAN),
    Section::new("Analysis", ANALYSIS),
    Section::new("Logs and messages", LOGS),
    Section::new("Utility", UTILITY),
    Section::new("The network and the root", ROOT),
    Section::new("The search", SEARCH),
    Section::new("Keys that cannot matter here", MOOT),
    Section::new("Keys that are reported as unused", UNUSED),
];

// A row of a key that works has its name, its field, its kind of value and its `Scope`. A field
// that is none until it is given also has a function for the value that is in force.

const LIMITS: &[Key] = works! {
    /// The most visits of a search. In `gtp`, with no limit and no clock, a move gets 500, and no
    /// limit stops `kata-analyze`. In `analysis` the default is 500.
    "maxVisits" => max_visits, Visits, Both;
    /// The most visits besides those that a search inherits.
    "maxPlayouts" => max_playouts, Visits, Both;
    /// The most seconds of a search.
    "maxTime" => max_time, TimeLimit, Both;
    /// The threads, up to the number of cores. `analysis` multiplies them by `numAnalysisThreads`.
    /// The number changes no result.
    "numSearchThreads" => search_threads, Threads, GtpAndStart;
    /// The same.
    "numSearchThreadsPerAnalysisThread" => search_threads, Threads, Start;
    /// How many positions are searched at the same time.
    "numAnalysisThreads" => analysis_threads, Number(1..=16_384), JsonStart;
    /// The seconds kept back from each move on a clock.
    "lagBuffer" => lag_buffer, Seconds(3600.0), Gtp;
    /// Whether to think on the opponent's time, until a line of input.
    "ponderingEnabled" => ponders, Flag, Gtp;
    /// The most seconds of such thinking.
    "maxTimePondering" => max_time_pondering, TimeLimit, Gtp;
    /// The most visits that its tree may have.
    "maxVisitsPondering" => pondering.visits, Visits, Gtp;
    /// The most visits that it may add.
    "maxPlayoutsPondering" => pondering.playouts, Visits, Gtp;
    /// The fraction of its visits and time that a move gets after the opponent's pass.
    "searchFactorAfterOnePass" => search_factors.after_one_pass, Number(0.0..=1.0), Gtp;
    /// The same after two of its passes in a row.
    "searchFactorAfterTwoPass" => search_factors.after_two_passes, Number(0.0..=1.0), Gtp;
    /// The same in a game that is surely won.
    "searchFactorWhenWinning" => search_factors.when_winning, Number(0.01..=1.0), Gtp;
    /// That sets in once the raw value, from -1 to 1, has been above this for three turns.
    "searchFactorWhenWinningThreshold" => search_factors.winning_threshold, Number(0.0..=1.0), Gtp;
};

const FIRST_GAME: &[Key] = works! {
    /// The [rules](rules.md#rule-sets); `tromp-taylor` by default. The komi is their usual one.
    "rules" => rules, Rules, GtpStart;
    /// `SIMPLE`, `POSITIONAL` or `SITUATIONAL`. This and the next keys change one part of `rules`.
    "koRule" => rule_fields.ko, RuleValue("ko"), GtpStart;
    /// `AREA` or `TERRITORY`.
    "scoringRule" => rule_fields.scoring, RuleValue("scoring"), GtpStart;
    /// `NONE`, `SEKI` or `ALL`.
    "taxRule" => rule_fields.tax, RuleValue("tax"), GtpStart;
    /// Whether a suicide of several stones is legal.
    "multiStoneSuicideLegal" => rule_fields.suicide, RuleValue("suicide"), GtpStart;
    /// Whether the first pass is worth half a point.
    "hasButton" => rule_fields.button, RuleValue("hasButton"), GtpStart;
    /// White's points for N handicap stones: `0`, `N-1` or `N`.
    "whiteHandicapBonus" => rule_fields.bonus, RuleValue("whiteHandicapBonus"), GtpStart;
    /// Its older spelling, in which 1 is `N`.
    "whiteBonusPerHandicapStone" => rule_fields.bonus, BonusPerStone, GtpStart;
    /// Whether dead stones may stay on the board under area scoring.
    "friendlyPassOk" => rule_fields.friendly_pass, RuleValue("friendlyPassOk"), GtpStart;
    /// The board's size.
    "defaultBoardSize" => default_size, BoardSize, GtpStart;
    /// Its width, if that is another.
    "defaultBoardXSize" => default_width, Given(Number(2..=25)), GtpStart,
        |config: &Config| config.size().width();
    /// Its height.
    "defaultBoardYSize" => default_height, Given(Number(2..=25)), GtpStart,
        |config: &Config| config.size().height();
    /// Any text. It makes play reproducible, as `--seed` does.
    "searchRandSeed" => search_seed, Text, GtpStart;
    /// A komi that the `komi` command or a record cannot change. `--komi` can.
    "ignoreGTPAndForceKomi" => forced_komi, Komi, GtpStart;
};

const HANDICAP: &[Key] = works! {
    /// Tells the network that one player searches more than the other, by this many doublings.
    "playoutDoublingAdvantage" => playout_advantage, Given(Number(-3.0..=3.0)), Both,
        Config::fixed_advantage;
    /// That player; by default the one whom the search is for.
    "playoutDoublingAdvantagePla" => advantaged, Side, Both;
    /// The doublings that the bot takes for each point of its opponent's head start, while it is
    /// [far behind](levels.md#resigning-and-handicap); 0 for none. If only
    /// `playoutDoublingAdvantage` is set, even to 0, that takes its place.
    "dynamicPlayoutDoublingAdvantageCapPerOppLead" => advantage_per_point, Given(Number(0.0..=0.5)),
        Gtp, Config::handicap_advantage;
    /// Whether Black's moves before White's first stone are a handicap.
    "assumeMultipleStartingBlackMovesAreHandicap" => takes_black_moves_for_handicap, Flag, Both;
    /// Whether analysis favours the moves that break [mirror Go](levels.md#mirror-go). If it is
    /// set, it is also the default of the next key.
    "antiMirror" => anti_mirror, Given(Flag), Both, Config::analyzes_against_mirror;
    /// Whether the bot's own moves do.
    "genmoveAntiMirror" => genmove_anti_mirror, Given(Flag), Gtp, Config::plays_against_mirror;
};

const RESIGNING: &[Key] = works! {
    /// Whether the bot may resign. With `--no-resign` it never does.
    "allowResignation" => allows_resignation, Flag, Gtp;
    /// The bot resigns below this value, where -1 is a sure loss and 1 a sure win. A level or a
    /// rank waits for its own rule too.
    "resignThreshold" => resign_rule.threshold, Number(-1.0..=0.0), Gtp;
    /// For how many of its turns in a row it must be below. The earlier turns are judged by the raw
    /// network and not by their searches, so that a move depends on the game alone.
    "resignConsecTurns" => resign_rule.turns, Given(Number(1..=100)), Gtp,
        |_| ResignRule::USUAL_TURNS;
    /// It never resigns unless it is this many points behind.
    "resignMinScoreDifference" => resign_rule.least_deficit, Number(0.0..=1e10), Gtp;
    /// Nor before the game has this many moves for each point of the board.
    "resignMinMovesPerBoardArea" => resign_rule.least_moves_per_point, Given(Number(0.0..=1.0)),
        Gtp,
        |_| 0.2;
};

const CHOICE: &[Key] = works! {
    /// How freely the move is drawn by the play selection values: at 0 the best is played, and at 1
    /// each in proportion. It replaces a level's own temperature. Unless one is given, human-style
    /// play has KataGo's: 0.5 at first and 0.1 later.
    "chosenMoveTemperature" => temperature.late, Given(Number(0.0..=5.0)), Gtp, |_| 0.0;
    /// The same at the first move; by default as later.
    "chosenMoveTemperatureEarly" => temperature.early, Given(Number(0.0..=5.0)), Gtp,
        |config: &Config| config.temperature.late.unwrap_or(0.0);
    /// The moves on 19x19 in which an early temperature comes halfway to the later one.
    "chosenMoveTemperatureHalflife" => search.temperature_half_life, Number(0.1..=100_000.0), Both;
    /// The temperature spares the moves that are likelier than this.
    "chosenMoveTemperatureOnlyBelowProb" => temperature.only_below, Number(0.0..=1.0), Gtp;
    /// A play selection value below this, and below 1/64 of the highest, becomes 0.
    "chosenMovePrune" => search.chosen_move_prune, Number(0.0..=1e10), Both;
    /// This much, up to 1/64 of the highest, is taken from each value.
    "chosenMoveSubtract" => search.chosen_move_subtract, Number(0.0..=1e10), Both;
    /// Whether the move with the best lower confidence bound comes first, and not the most visited.
    "useLcbForSelection" => search.uses_lcb, Flag, Both;
    /// How many standard errors a lower confidence bound lies below its mean.
    "lcbStdevs" => search.lcb_stdevs, Number(1.0..=12.0), Both;
    /// The fraction of the most searched move's weight that a move needs before its bound counts.
    "minVisitPropForLCB" => search.min_visit_prop_for_lcb, Number(0.0..=1.0), Both;
};

const HUMAN: &[Key] = works! {
    /// Whom a human-style network imitates, such as `rank_5k`, `preaz_3d` or `proyear_1950`. The
    /// keys below need one. See [human-style play](katago.md#human-style-play).
    "humanSLProfile" => human_profile, HumanProfile, Both;
    /// The share of the play selection values that goes by the human policy. Until it is set, a
    /// profile by itself makes `gtp` play at that rank, if the human-style network is the embedded
    /// one.
    "humanSLChosenMoveProp" => human_move_share, Given(Number(0.0..=1.0)), Both, |_| 0.0;
    /// The loss of utility that makes a move in that policy e times rarer.
    "humanSLChosenMovePiklLambda" => human.pikl_lambda, Number(0.0..=1e9), Both;
    /// Whether the pass keeps the share that the search gave it.
    "humanSLChosenMoveIgnorePass" => human.ignores_pass, Flag, Both;
    /// The chance that a playout leaves the root by the human policy, and counts only for that
    /// move.
    "humanSLRootExploreProbWeightless" => human.at_root.weightless, Number(0.0..=1.0), Both;
    /// The chance that it does so, and counts for the root too.
    "humanSLRootExploreProbWeightful" => human.at_root.weightful, Number(0.0..=1.0), Both;
    /// As at the root, for the later moves of the player who is to move there.
    "humanSLPlaExploreProbWeightless" => human.for_player.weightless, Number(0.0..=1.0), Both;
    /// The same, counted: the search expects to go on like such a person.
    "humanSLPlaExploreProbWeightful" => human.for_player.weightful, Number(0.0..=1.0), Both;
    /// As at the root, for the opponent's moves.
    "humanSLOppExploreProbWeightless" => human.for_opponent.weightless, Number(0.0..=1.0), Both;
    /// The same, counted: the search expects the opponent to play like such a person.
    "humanSLOppExploreProbWeightful" => human.for_opponent.weightful, Number(0.0..=1.0), Both;
    /// cPUCT for the steps that go by the human policy.
    "humanSLCpuctExploration" => human.cpuct_exploration, Number(0.0..=1000.0), Both;
    /// A part of it that never fades, so that a likely move keeps being searched however bad it is.
    "humanSLCpuctPermanent" => human.cpuct_permanent, Number(0.0..=1000.0), Both;
};

const ANALYSIS: &[Key] = works! {
    /// Whose view figures are reported from. `analysis` with no config file reports for Black.
    "reportAnalysisWinratesAs" => reported_for, Side, Both;
    /// The most moves of a variation after its first.
    "analysisPVLen" => pv_len, Number(1..=MAX_PV_LEN), Both;
    /// Spreads the visits of `kata-analyze` and `lz-analyze` over more moves.
    "analysisWideRootNoise" => analysis_root.wide_noise, Number(0.0..=5.0), Gtp;
    /// Hides the moves before the root from the network in those commands.
    "analysisIgnorePreRootHistory" => analysis_root.ignores_history, Flag, Gtp;
    /// Whether an unknown field of a query gets a warning.
    "warnUnusedFields" => warns_of_unused_fields, Flag, Json;
};

const LOGS: &[Key] = works! {
    /// A file to append the [log](server.md#logs) to.
    "logFile" => log.file, Path, Start;
    /// A folder in which each run writes a log of its own.
    "logDir" => log.folder, Path, Start;
    /// The same, with a subfolder for each day.
    "logDirDated" => log.dated_folder, Path, Start;
    /// Whether the log goes to standard error.
    "logToStderr" => log.to_stderr, Flag, Start;
    /// Whether each line of the log begins with the time.
    "logTimeStamp" => log.stamps_time, Flag, Start;
    /// Whether the log begins with the settings that differ from the defaults.
    "logConfigContents" => log.has_config, Flag, Start;
    /// Whether it has every command and response.
    "logAllGTPCommunication" => log.has_gtp, Flag, Gtp;
    /// Whether it has the result of each search for a move or a query.
    "logSearchInfo" => log.has_searches, Flag, GtpAndStart;
    /// Whether it has every query and action.
    "logAllRequests" => log.has_requests, Flag, JsonStart;
    /// Whether it has every line that answers one.
    "logAllResponses" => log.has_responses, Flag, JsonStart;
    /// Whether it has those that are errors or warnings.
    "logErrorsAndWarnings" => log.has_complaints, Flag, JsonStart;
    /// Whether each `genmove` writes a line to standard error for gtp2ogs to post.
    "ogsChatToStderr" => chats_for_ogs, Flag, GtpStart;
    /// Whether to write the three opening lines to standard error.
    "startupPrintMessageToStderr" => announces_start, Flag, GtpStart;
};

const UTILITY: &[Key] = works! {
    /// The utility of a win.
    "winLossUtilityFactor" => search.win_loss_utility_factor, Number(0.0..=1.0), Both;
    /// The most utility that the score can give, measured from zero.
    "staticScoreUtilityFactor" => search.static_score_utility_factor, Number(0.0..=1.0), Both;
    /// The most that it can give on top of that, measured from the score that the root expects.
    "dynamicScoreUtilityFactor" => search.dynamic_score_utility_factor, Number(0.0..=1.0), Both;
    /// The fraction by which that expected score is first drawn towards zero.
    "dynamicScoreCenterZeroWeight" => search.dynamic_score_center_zero_weight, Number(0.0..=1.0),
        Both;
    /// The points, in board sides, at which the dynamic term gives half of its most.
    "dynamicScoreCenterScale" => search.dynamic_score_center_scale, Number(0.2..=5.0), Both;
    /// White's utility of a void game.
    "noResultUtilityForWhite" => search.no_result_utility_for_white, Number(-1.0..=1.0), Both;
    /// The part of a win that a draw is for White.
    "drawEquivalentWinsForWhite" => search.draw_equivalent_wins_for_white, Number(0.0..=1.0), Both;
};

const ROOT: &[Key] = works! {
    /// Spreads the visits of a move's search, or of a query, over more moves.
    "wideRootNoise" => root.wide_noise, Number(0.0..=5.0), Both;
    /// Hides the moves before the root from the network in those searches. In `analysis` the
    /// default is not KataGo's, so that the turns of a game can share evaluations.
    "ignorePreRootHistory" => root.ignores_history, Flag, Both;
    /// Hides the moves of the search too.
    "ignoreAllHistory" => search.ignores_all_history, Flag, Both;
    /// Whether the network sees each board under a symmetry drawn at random, and not as it lies.
    "nnRandomize" => search.varies_symmetry, Flag, Both;
    /// Any text. It changes those draws.
    "nnRandSeed" => symmetry_seed, Text, Both;
    /// How many symmetries the root's evaluation is the mean of.
    "rootNumSymmetriesToSample" => search.root_symmetries, Number(1..=8), Both;
    /// Whether only one is searched of the moves that mirror each other.
    "rootSymmetryPruning" => search.prunes_root_symmetry, Flag, Both;
    /// Above 1 it flattens the policy, and below 1 it sharpens it.
    "nnPolicyTemperature" => search.policy_temperature, Number(0.01..=5.0), Both;
    /// The same, on top of that, at the root.
    "rootPolicyTemperature" => search.root_policy_temperature, Number(0.01..=100.0), Both;
    /// That at the first move; by default as later.
    "rootPolicyTemperatureEarly" => search.root_policy_temperature_early,
        Given(Number(0.01..=100.0)), Both,
        |config: &Config| config.search.root_policy_temperature;
    /// Whether Dirichlet noise is mixed into the root's policy.
    "rootNoiseEnabled" => search.has_root_noise, Flag, Both;
    /// The share of the policy that it replaces.
    "rootDirichletNoiseWeight" => search.root_noise_weight, Number(0.0..=1.0), Both;
    /// The smaller this is, the fewer moves get most of it.
    "rootDirichletNoiseTotalConcentration" => search.root_noise_concentration,
        Number(0.001..=10_000.0), Both;
    /// The blend below the root of the ordinary policy, at 0, and the optimistic one, at 1.
    "policyOptimism" => search.policy_optimism, Number(0.0..=1.0), Both;
    /// The same at the root.
    "rootPolicyOptimism" => search.root_policy_optimism, Number(0.0..=1.0), Both;
    /// The most points that an idle move in a settled area is charged at the root.
    "rootEndingBonusPoints" => search.root_ending_bonus_points, Number(-1.0..=1.0), Both;
};

const SEARCH: &[Key] = works! {
    /// cPUCT in a small tree. More spreads the visits wider, and less reads deeper.
    "cpuctExploration" => search.cpuct_exploration, Number(0.0..=10.0), Both;
    /// How fast cPUCT grows with the logarithm of the children's weight.
    "cpuctExplorationLog" => search.cpuct_exploration_log, Number(0.0..=10.0), Both;
    /// The weight around which that growth sets in.
    "cpuctExplorationBase" => search.cpuct_exploration_base, Number(10.0..=100000.0), Both;
    /// The standard deviation of utility at which exploration is neither raised nor lowered.
    "cpuctUtilityStdevPrior" => search.cpuct_utility_stdev_prior, Number(0.001..=10.0), Both;
    /// The weight that this usual deviation has beside a node's own samples.
    "cpuctUtilityStdevPriorWeight" => search.cpuct_utility_stdev_prior_weight, Number(0.0..=100.0),
        Both;
    /// How closely exploration follows the deviation: 0 for not at all, 1 for in proportion.
    "cpuctUtilityStdevScale" => search.cpuct_utility_stdev_scale, Number(0.0..=1.0), Both;
    /// The most utility by which an untried move is assumed to be worse than its parent.
    "fpuReductionMax" => search.fpu_reduction_max, Number(0.0..=2.0), Both;
    /// The same at the root.
    "rootFpuReductionMax" => search.root_fpu_reduction_max, Number(0.0..=2.0), Both;
    /// The part of the way from there to a sure loss that it is assumed to be worse still.
    "fpuLossProp" => search.fpu_loss_prop, Number(0.0..=1.0), Both;
    /// The same at the root; by default as below it.
    "rootFpuLossProp" => search.root_fpu_loss_prop, Given(Number(0.0..=1.0)), Both,
        |config: &Config| config.search.fpu_loss_prop;
    /// Whether that assumption trusts the parent's mean by the priors of the moves that were tried.
    "fpuParentWeightByVisitedPolicy" => search.fpu_follows_visited_policy, Flag, Both;
    /// The power of their sum that gives that trust.
    "fpuParentWeightByVisitedPolicyPow" => search.fpu_visited_policy_exponent, Number(0.0..=5.0),
        Both;
    /// If it does not, the weight of the parent's own evaluation beside its mean.
    "fpuParentWeight" => search.fpu_parent_weight, Number(0.0..=1.0), Both;
    /// How strongly weight shifts from a node's bad children to its good ones: 0 for not at all.
    "valueWeightExponent" => search.value_weight_exponent, Number(0.0..=1.0), Both;
    /// Whether a bad child loses the weight that it has in excess of its prior.
    "useNoisePruning" => search.prunes_noise, Flag, Both;
    /// The most weight that it can lose so.
    "noisePruningCap" => search.noise_pruning_cap, Number(0.0..=1e50), Both;
    /// A child that is this much utility worse than the likelier ones keeps 1/e of its excess.
    "noisePruneUtilityScale" => search.noise_prune_utility_scale, Number(0.001..=10.0), Both;
    /// The fraction of a bucket's mean error by which its nodes' evaluations are corrected.
    "subtreeValueBiasFactor" => search.subtree_value_bias_factor, Number(0.0..=1.0), Both;
    /// A node's error counts in its bucket by its children's weight to this power.
    "subtreeValueBiasWeightExponent" => search.subtree_value_bias_weight_exponent,
        Number(0.0..=1.0), Both;
    /// Whether an evaluation counts for more if the network is sure of it.
    "useUncertainty" => search.uses_uncertainty, Flag, Both;
    /// The power of its expected error that its weight falls with.
    "uncertaintyExponent" => search.uncertainty_exponent, Number(0.0..=2.0), Both;
    /// The expected error, in utility, of an evaluation that gets a weight of about 1.
    "uncertaintyCoeff" => search.uncertainty_coeff, Number(0.0001..=1.0), Both;
    /// The weight of an evaluation that is certain.
    "uncertaintyMaxWeight" => search.uncertainty_max_weight, Number(1.0..=100.0), Both;
    /// The fraction of a loss that a playout counts for while it waits for the network.
    "virtualLossFactor" => search.virtual_loss_factor, Number(0.0..=1.0), Both;
    /// A batch grows by two playouts each time that the root has gained this many visits.
    "batchGrowthVisits" => search.batch_growth_visits, Number(1.0..=100000.0), Both;
    /// The most playouts in one batch of one search.
    "maxSearchBatch" => search.max_search_batch, Number(1.0..=256.0), Both;
};

// The other keys come in groups, each with its reason. A `*` stands for any text. A value after a
// name is the one that go-gtp behaves as, and that `kata-get-param` gives until the key is set.

const MOOT: &[Key] = idle! {
    Moot:
    /// they concern a GPU or another of KataGo's backends
    "cuda*", "trt*", "opencl*", "metal*", "eigen*", "deviceToUse*", "gpuToUse*", "useFP16*",
    "useNHWC*", "inputsUseNHWC*", "homeDataDir";
    /// all evaluations share one pool of threads, and batches follow the size of the tree
    "numNNServerThreadsPerModel", "numEigenThreadsPerModel", "nnMaxBatchSize",
    "minPlayoutsPerThread" = "8", "numVirtualLossesPerThread" = "1";
    /// the search takes no locks
    "nnMutexPoolSizePowerOfTwo", "mutexPoolSize", "nodeTableShardsPowerOfTwo",
    "subtreeValueBiasTableNumShards" = "65536";
    /// the cache changes no result, and sizes itself
    "nnCacheSizePowerOfTwo";
    /// the network is planned for each board as it comes
    "maxBoardSizeForNNBuffer*", "maxBoardXSizeForNNBuffer*", "maxBoardYSizeForNNBuffer*",
    "requireMaxBoardSize*", "gtpForceMaxNNSize";
};

const UNUSED: &[Key] = idle! {
    Unused:
    /// standard output carries the protocol and nothing else
    "logToStdout" = "false";

    /// the log has no tree of the search
    "logSearchInfoForChosenMove" = "false";

    /// time is shared out by go-gtp's own rule
    "treeReuseCarryOverTimeFactor" = "0", "overallocateTimeFactor" = "1", "midgameTimeFactor" = "1",
    "midgameTurnPeakTime" = "130", "endgameTurnTimeDecay" = "100", "obviousMovesTimeFactor" = "1",
    "obviousMovesPolicyEntropyTolerance" = "0.3", "obviousMovesPolicySurpriseTolerance" = "0.15",
    "futileVisitsThreshold" = "0";

    /// the search is a tree, with no transpositions
    "useGraphSearch" = "false", "graphSearchRepBound" = "11", "graphSearchCatchUpLeakProb" = "0";
    /// no search learns from an earlier one, so that a move depends on the game alone
    "useEvalCache" = "false", "evalCacheMinVisits" = "100", "subtreeValueBiasFreeProp" = "0.8";
    /// no opening or pattern is avoided
    "avoidMYTDaggerHack" = "false", "avoidRepeatedPatternUtility" = "0", "avoidSgf*",
    "autoAvoidRepeat*";
    /// passing follows go-gtp's own rule, and --capture-all-dead
    "conservativePass" = "true", "preventCleanupPhase" = "true", "fillDameBeforePass" = "true",
    "enablePassingHacks" = "true", "enableMorePassingHacks" = "true", "cleanupBeforePass",
    "friendlyPass", "rootPruneUselessMoves" = "true",
    "alwaysComputePassAliveUnderSuicideRules" = "auto";
    /// it serves KataGo's own tests and training
    "debugSkipNeuralNet" = "false", "forDeterministicTesting" = "false", "numBots" = "1",
    "nnForcedSymmetry", "useNonBuggyLcb" = "true", "rootDesiredPerChildVisitsCoeff" = "0";
    /// the komi comes from the controller, from --komi or from ignoreGTPAndForceKomi
    "komi";
    /// a move is sent as soon as it is found
    "delayMoveScale" = "0", "delayMoveMax" = "1000000";
};
