//! The one table of KataGo's keys. Each works, cannot matter here, or is reported as unused.
//!
//! To make a key work:
//!
//! 1. Give [`Config`] a field, and pass it on in `translation.rs` if it concerns the
//!    bot.
//! 2. Move its row from [`UNUSED`] to a section of keys that work. Its comment goes into the manual.
//! 3. Name the test that shows its effect in `tests/suite/keys.rs`.
//! 4. Write the manual's list anew: `GO_WRITE_MANUAL=1 cargo test --lib katago::manual`.

use super::config::Config;
use super::key::{Key, Section, idle, works};
use super::values::{
    BoardSize, Flag, Given, HumanProfile, Komi, MAX_PV_LEN, Number, Path, RuleValue, Rules,
    Seconds, Side, Threads, TimeLimit, Visits,
};

pub(super) const SECTIONS: &[Section] = &[
    Section::new("Limits of a search", LIMITS),
    Section::new("The first game", FIRST_GAME),
    Section::new("Handicap and mirror Go", HANDICAP),
    Section::new("Resigning", RESIGNING),
    Section::new("Human-style play", HUMAN),
    Section::new("Analysis", ANALYSIS),
    Section::new("Logs and messages", LOGS),
    Section::new("The search", SEARCH),
    Section::new("Keys that cannot matter here", MOOT),
    Section::new("Keys that are reported as unused", UNUSED),
];

// A row of a key that works has its name, its field, its kind of value and its `Scope`.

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
    /// Whether dead stones may stay on the board under area scoring.
    "friendlyPassOk" => rule_fields.friendly_pass, RuleValue("friendlyPassOk"), GtpStart;
    /// The board's size.
    "defaultBoardSize" => default_size, BoardSize, GtpStart;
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
    /// Whether analysis favours the moves that break [mirror Go](levels.md#mirror-go). If it is set,
    /// it is also the default of the next key.
    "antiMirror" => anti_mirror, Given(Flag), Both, Config::analyzes_against_mirror;
    /// Whether the bot's own moves do.
    "genmoveAntiMirror" => genmove_anti_mirror, Given(Flag), Gtp, Config::plays_against_mirror;
};

const RESIGNING: &[Key] = works! {
    /// Whether the bot may resign. With `--no-resign` it never does.
    "allowResignation" => allows_resignation, Flag, Gtp;
    /// At full strength the bot resigns below this value, where -1 is a sure loss and 1 a sure win.
    "resignThreshold" => resign_threshold, Number(-1.0..=0.0), Gtp;
    /// For how many of its turns in a row it must be below. The earlier turns are judged by the raw
    /// network and not by their searches, so that a move depends on the game alone.
    "resignConsecTurns" => resign_turns, Number(1..=100), Gtp;
};

const HUMAN: &[Key] = works! {
    /// Whom the human-style network imitates, such as `rank_5k`, `preaz_3d` or `proyear_1950`.
    "humanSLProfile" => human_profile, HumanProfile, Both;
    /// From 0.5 up, `genmove` plays at the [rank](levels.md) nearest to that profile.
    "humanSLChosenMoveProp" => human_move_share, Number(0.0..=1.0), Gtp;
};

const ANALYSIS: &[Key] = works! {
    /// Whose view figures are reported from. `analysis` with no config file reports for Black.
    "reportAnalysisWinratesAs" => reported_for, Side, Both;
    /// The most moves of a variation after its first.
    "analysisPVLen" => pv_len, Number(1..=MAX_PV_LEN), Both;
    /// Spreads the visits of an analysis over more moves.
    "analysisWideRootNoise" => wide_root_noise, Number(0.0..=5.0), Both;
    /// The same.
    "wideRootNoise" => wide_root_noise, Number(0.0..=5.0), Both;
    /// Hides the earlier moves from the network in an analysis.
    "analysisIgnorePreRootHistory" => ignores_history, Flag, Both;
    /// The same. In `analysis` the default is not KataGo's, so that the turns of a game can share
    /// evaluations.
    "ignorePreRootHistory" => ignores_history, Flag, Both;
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

const SEARCH: &[Key] = works! {
    /// The most utility that the score can give, measured from zero. A win gives 1.
    "staticScoreUtilityFactor" => search.static_score_utility_factor, Number(0.0..=1.0), Both;
    /// The most that it can give on top of that, measured from the score that the root expects.
    "dynamicScoreUtilityFactor" => search.dynamic_score_utility_factor, Number(0.0..=1.0), Both;
    /// The fraction by which that expected score is first drawn towards zero.
    "dynamicScoreCenterZeroWeight" => search.dynamic_score_center_zero_weight, Number(0.0..=1.0), Both;
    /// The points, in board sides, at which the dynamic term gives half of its most.
    "dynamicScoreCenterScale" => search.dynamic_score_center_scale, Number(0.2..=5.0), Both;
    /// cPUCT in a small tree. More spreads the visits wider, and less reads deeper.
    "cpuctExploration" => search.cpuct_exploration, Number(0.0..=10.0), Both;
    /// How fast cPUCT grows with the logarithm of the children's weight.
    "cpuctExplorationLog" => search.cpuct_exploration_log, Number(0.0..=10.0), Both;
    /// The weight around which that growth sets in.
    "cpuctExplorationBase" => search.cpuct_exploration_base, Number(10.0..=100000.0), Both;
    /// The standard deviation of utility at which exploration is neither raised nor lowered.
    "cpuctUtilityStdevPrior" => search.cpuct_utility_stdev_prior, Number(0.001..=10.0), Both;
    /// The weight that this usual deviation has beside a node's own samples.
    "cpuctUtilityStdevPriorWeight" => search.cpuct_utility_stdev_prior_weight, Number(0.0..=100.0), Both;
    /// How closely exploration follows the deviation: 0 for not at all, 1 for in proportion.
    "cpuctUtilityStdevScale" => search.cpuct_utility_stdev_scale, Number(0.0..=1.0), Both;
    /// The most utility by which an untried move is assumed to be worse than its parent.
    "fpuReductionMax" => search.fpu_reduction_max, Number(0.0..=2.0), Both;
    /// The same at the root.
    "rootFpuReductionMax" => search.root_fpu_reduction_max, Number(0.0..=2.0), Both;
    /// How strongly weight shifts from a node's bad children to its good ones: 0 for not at all.
    "valueWeightExponent" => search.value_weight_exponent, Number(0.0..=1.0), Both;
    /// A child that is this much utility worse than the likelier ones keeps 1/e of its excess.
    "noisePruneUtilityScale" => search.noise_prune_utility_scale, Number(0.001..=10.0), Both;
    /// The fraction of a bucket's mean error by which its nodes' evaluations are corrected.
    "subtreeValueBiasFactor" => search.subtree_value_bias_factor, Number(0.0..=1.0), Both;
    /// A node's error counts in its bucket by its children's weight to this power.
    "subtreeValueBiasWeightExponent" => search.subtree_value_bias_weight_exponent, Number(0.0..=1.0), Both;
    /// The expected error, in utility, of an evaluation that gets a weight of about 1.
    "uncertaintyCoeff" => search.uncertainty_coeff, Number(0.0001..=1.0), Both;
    /// The weight of an evaluation that is certain.
    "uncertaintyMaxWeight" => search.uncertainty_max_weight, Number(1.0..=100.0), Both;
    /// How many standard errors a lower confidence bound lies below its mean.
    "lcbStdevs" => search.lcb_stdevs, Number(1.0..=12.0), Both;
    /// The fraction of the reference move's weight that a move needs before its bound counts.
    "minVisitPropForLCB" => search.min_visit_prop_for_lcb, Number(0.0..=1.0), Both;
    /// The blend below the root of the ordinary policy, at 0, and the optimistic one, at 1.
    "policyOptimism" => search.policy_optimism, Number(0.0..=1.0), Both;
    /// The same at the root.
    "rootPolicyOptimism" => search.root_policy_optimism, Number(0.0..=1.0), Both;
    /// The most points that an idle move in a settled area is charged at the root.
    "rootEndingBonusPoints" => search.root_ending_bonus_points, Number(0.0..=1.0), Both;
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
    "friendlyPass", "alwaysComputePassAliveUnderSuicideRules" = "auto";
    /// it serves KataGo's own tests and training
    "debugSkipNeuralNet" = "false", "forDeterministicTesting" = "false", "numBots" = "1",
    "useNonBuggyLcb" = "true", "rootDesiredPerChildVisitsCoeff" = "0";
    /// the komi comes from the controller, from --komi or from ignoreGTPAndForceKomi
    "komi";
    /// go-gtp does not have it
    "resignMinScoreDifference", "resignMinMovesPerBoardArea" = "0", "defaultBoardXSize",
    "defaultBoardYSize", "whiteBonusPerHandicapStone", "maxVisitsPondering", "maxPlayoutsPondering",
    "searchFactorAfterOnePass" = "1", "searchFactorAfterTwoPass" = "1",
    "searchFactorWhenWinning" = "1", "searchFactorWhenWinningThreshold" = "1",
    "delayMoveScale" = "0", "delayMoveMax", "nnRandomize" = "true", "nnRandSeed", "searchRandSeed",
    "nnForcedSymmetry", "nnPolicyTemperature" = "1", "ignoreAllHistory" = "false",
    "chosenMoveTemperature" = "0", "chosenMoveTemperatureEarly" = "0",
    "chosenMoveTemperatureHalflife" = "19", "chosenMoveTemperatureOnlyBelowProb" = "1",
    "chosenMoveSubtract" = "0", "chosenMovePrune" = "1", "useLcbForSelection" = "true",
    "winLossUtilityFactor" = "1", "noResultUtilityForWhite" = "0",
    "drawEquivalentWinsForWhite" = "0.5", "fpuLossProp" = "0", "rootFpuLossProp" = "0",
    "fpuParentWeight" = "0", "fpuParentWeightByVisitedPolicy" = "true",
    "fpuParentWeightByVisitedPolicyPow" = "2", "useNoisePruning" = "true", "noisePruningCap",
    "useUncertainty" = "true", "uncertaintyExponent" = "1", "rootNoiseEnabled" = "false",
    "rootDirichletNoiseTotalConcentration" = "10.83", "rootDirichletNoiseWeight" = "0.25",
    "rootPolicyTemperature" = "1", "rootPolicyTemperatureEarly" = "1",
    "rootNumSymmetriesToSample" = "1", "rootSymmetryPruning" = "true",
    "rootPruneUselessMoves" = "true", "humanSLChosenMoveIgnorePass", "humanSLChosenMovePiklLambda",
    "humanSLCpuctExploration", "humanSLCpuctPermanent", "humanSLRootExploreProbWeightless" = "0",
    "humanSLRootExploreProbWeightful" = "0", "humanSLPlaExploreProbWeightless" = "0",
    "humanSLPlaExploreProbWeightful" = "0", "humanSLOppExploreProbWeightless" = "0",
    "humanSLOppExploreProbWeightful" = "0";
};
