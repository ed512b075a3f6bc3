//! Every key of KataGo's that the manual says works has a test that shows its effect.
//!
//! A key is either in one of the [`TRIALS`], or in [`SHOWN_BY`] with a test of its own. The manual's
//! list is written from the table of keys, so a key that is made to work fails here until it has
//! its test.

use crate::folder::Folder;
use crate::{gtp_streams, handicap, katago_mode, mirror, serving};

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/katago-settings.md");

/// Keys, and the test that shows what they do.
const SHOWN_BY: &[(&str, fn())] = &[
    (
        "antiMirror genmoveAntiMirror",
        mirror::play_and_analysis_each_have_their_key,
    ),
    (
        "dynamicPlayoutDoublingAdvantageCapPerOppLead",
        handicap::the_side_far_behind_gets_an_advantage_unless_that_is_switched_off,
    ),
    (
        "assumeMultipleStartingBlackMovesAreHandicap",
        handicap::gtp_counts_handicap_stones_as_katago_does,
    ),
    (
        "lagBuffer",
        serving::the_lag_buffer_comes_off_a_move_in_sudden_death,
    ),
    (
        "logFile logDir logDirDated logToStderr",
        serving::the_log_goes_where_the_config_says,
    ),
    (
        "logTimeStamp logConfigContents logAllGTPCommunication logSearchInfo logAllRequests \
         logAllResponses logErrorsAndWarnings",
        serving::each_key_adds_its_lines_to_the_log,
    ),
    (
        "ponderingEnabled",
        gtp_streams::pondering_leaves_a_tree_for_the_next_search,
    ),
    (
        "allowResignation resignThreshold",
        katago_mode::the_threshold_decides_on_resigning,
    ),
    (
        "resignConsecTurns resignMinScoreDifference resignMinMovesPerBoardArea",
        katago_mode::the_other_keys_of_resigning_forbid_it_at_every_strength,
    ),
    (
        "maxTimePondering maxVisitsPondering maxPlayoutsPondering",
        gtp_streams::pondering_stops_at_each_of_its_limits,
    ),
    (
        "searchFactorAfterOnePass searchFactorAfterTwoPass searchFactorWhenWinning \
         searchFactorWhenWinningThreshold",
        katago_mode::a_search_is_shorter_after_passes_and_in_a_won_game,
    ),
    (
        "numSearchThreads numSearchThreadsPerAnalysisThread",
        katago_mode::the_config_limits_the_threads,
    ),
    (
        "searchRandSeed",
        katago_mode::a_seed_in_the_config_makes_play_reproducible,
    ),
    (
        "analysisWideRootNoise analysisIgnorePreRootHistory",
        katago_mode::analysis_has_settings_of_the_root_that_play_does_not_share,
    ),
];

/// A run of the program, whose output each of some settings must change.
struct Trial {
    subcommand: &'static str,
    /// Lines, separated by semicolons.
    input: &'static str,
    /// The settings of every run, as `-override-config` takes them.
    context: &'static str,
    /// Separated by spaces. Each is added to the context by itself.
    settings: &'static str,
}

const SEARCH: &str = "play b C3;play w E4;play b E3;kata-search_analyze w rootInfo true";
const GAME: &str =
    "genmove b;genmove w;genmove b;genmove w;genmove b;genmove w;genmove b;genmove w";
/// The borders are closed, and White has passed.
const ENDING: &str = "komi 0;gogui-play_sequence b D1 w E1 b D2 w E2 b D3 w E3 b D4 w E4 b D5 w E5 \
    b D6 w E6 b D7 w E7 b B4 w pass;kata-search_analyze b";

/// A line for `analysis`, with these fields besides the board and the rules.
macro_rules! query {
    ($fields:literal) => {
        concat!(
            r#"{"id":"q","boardXSize":7,"boardYSize":7,"rules":"chinese","#,
            $fields,
            "};"
        )
    };
}

const QUERY: &str = query!(r#""moves":[["B","C3"],["W","E4"]],"colour":1"#);

const TRIALS: &[Trial] = &[
    Trial {
        subcommand: "gtp",
        input: SEARCH,
        context: "maxVisits=80",
        settings: "maxVisits=9 maxPlayouts=9 maxTime=0 playoutDoublingAdvantage=2 \
            reportAnalysisWinratesAs=BLACK analysisPVLen=1 startupPrintMessageToStderr=false \
            winLossUtilityFactor=0 staticScoreUtilityFactor=0.5 dynamicScoreUtilityFactor=0 \
            dynamicScoreCenterZeroWeight=1 dynamicScoreCenterScale=3 cpuctExploration=5 \
            cpuctExplorationLog=10 cpuctExplorationBase=10 cpuctUtilityStdevPrior=0.05 \
            cpuctUtilityStdevPriorWeight=100 cpuctUtilityStdevScale=0 fpuReductionMax=2 \
            fpuLossProp=1 valueWeightExponent=1 subtreeValueBiasFactor=0 \
            subtreeValueBiasWeightExponent=0 useUncertainty=false uncertaintyExponent=0 \
            uncertaintyCoeff=1 uncertaintyMaxWeight=1 lcbStdevs=1 virtualLossFactor=1 \
            batchGrowthVisits=1 maxSearchBatch=1",
    },
    Trial {
        subcommand: "gtp",
        input: SEARCH,
        context: "",
        settings: "policyOptimism=0 rootPolicyOptimism=1 wideRootNoise=1 ignorePreRootHistory=true \
            ignoreAllHistory=true nnRandomize=false nnRandSeed=a rootNumSymmetriesToSample=8 \
            nnPolicyTemperature=3 rootPolicyTemperature=3 rootPolicyTemperatureEarly=3 \
            rootNoiseEnabled=true",
    },
    Trial {
        subcommand: "gtp",
        input: SEARCH,
        context: "rootNoiseEnabled=true,rootPolicyTemperatureEarly=3,playoutDoublingAdvantage=2",
        settings: "rootDirichletNoiseWeight=1 rootDirichletNoiseTotalConcentration=1000 \
            chosenMoveTemperatureHalflife=1 playoutDoublingAdvantagePla=BLACK",
    },
    // With a flat policy, much depends on the guess at an untried move.
    Trial {
        subcommand: "gtp",
        input: SEARCH,
        context: "maxVisits=80,nnPolicyTemperature=3",
        settings: "rootFpuReductionMax=2 rootFpuLossProp=1 fpuParentWeightByVisitedPolicy=false \
            fpuParentWeightByVisitedPolicyPow=0",
    },
    Trial {
        subcommand: "gtp",
        input: SEARCH,
        context: "maxVisits=80,nnPolicyTemperature=3,fpuParentWeightByVisitedPolicy=false",
        settings: "fpuParentWeight=1",
    },
    Trial {
        subcommand: "gtp",
        input: "komi 7;play b C3;kata-search_analyze w",
        context: "rules=japanese",
        settings: "noResultUtilityForWhite=1 drawEquivalentWinsForWhite=1",
    },
    Trial {
        subcommand: "gtp",
        input: ENDING,
        context: "rules=japanese,nnPolicyTemperature=5",
        settings: "rootEndingBonusPoints=0",
    },
    Trial {
        subcommand: "gtp",
        input: GAME,
        context: "maxVisits=1,chosenMoveTemperature=5",
        settings: "chosenMoveTemperature=0 chosenMoveTemperatureEarly=0 \
            chosenMoveTemperatureOnlyBelowProb=0 ogsChatToStderr=true",
    },
    Trial {
        subcommand: "gtp",
        input: GAME,
        context: "humanSLProfile=rank_20k,humanSLChosenMoveProp=1",
        settings: "humanSLProfile=rank_1d humanSLChosenMoveProp=0.1 chosenMoveTemperature=0",
    },
    Trial {
        subcommand: "gtp",
        input: "komi 5;get_komi;kata-get-rules;showboard",
        context: "",
        settings: "rules=japanese koRule=SIMPLE scoringRule=TERRITORY taxRule=ALL \
            multiStoneSuicideLegal=false hasButton=true whiteHandicapBonus=N \
            whiteBonusPerHandicapStone=1 friendlyPassOk=true defaultBoardSize=9 \
            defaultBoardXSize=5 defaultBoardYSize=5 ignoreGTPAndForceKomi=3",
    },
    Trial {
        subcommand: "analysis",
        input: QUERY,
        context: "maxVisits=80,wideRootNoise=2",
        settings: "wideRootNoise=0 ignorePreRootHistory=true warnUnusedFields=false \
            useNoisePruning=false noisePruningCap=0 noisePruneUtilityScale=10",
    },
    // In a lost game, many moves get a few visits each.
    Trial {
        subcommand: "analysis",
        input: query!(r#""moves":[["B","C3"],["W","E4"]],"komi":60"#),
        context: "maxVisits=200,wideRootNoise=0.3",
        settings: "useLcbForSelection=false chosenMoveSubtract=1 chosenMovePrune=1e9 \
            minVisitPropForLCB=1",
    },
    Trial {
        subcommand: "analysis",
        input: query!(r#""moves":[]"#),
        context: "",
        settings: "rootSymmetryPruning=false",
    },
    // With a second place, the short search ends first.
    Trial {
        subcommand: "analysis",
        input: concat!(
            query!(r#""moves":[],"maxVisits":400"#),
            query!(r#""moves":[]"#)
        ),
        context: "numAnalysisThreads=1",
        settings: "numAnalysisThreads=2",
    },
    Trial {
        subcommand: "analysis",
        input: QUERY,
        context: "maxVisits=60,humanSLProfile=rank_9k,humanSLRootExploreProbWeightless=0.5,\
            humanSLChosenMoveProp=1",
        settings: "humanSLChosenMovePiklLambda=0.01 humanSLRootExploreProbWeightless=0 \
            humanSLRootExploreProbWeightful=0.5 humanSLPlaExploreProbWeightless=1 \
            humanSLPlaExploreProbWeightful=1 humanSLOppExploreProbWeightless=1 \
            humanSLOppExploreProbWeightful=1 humanSLCpuctExploration=100 humanSLCpuctPermanent=100",
    },
    Trial {
        subcommand: "analysis",
        input: QUERY,
        context: "humanSLProfile=rank_9k,humanSLChosenMoveProp=1,nnPolicyTemperature=5",
        settings: "humanSLChosenMoveIgnorePass=true",
    },
];

impl Trial {
    /// Both streams, once it is seen that no key was reported as unused.
    fn output(&self, setting: &str) -> String {
        let Self {
            subcommand,
            context,
            ..
        } = self;
        let size = if *subcommand == "gtp" {
            "defaultBoardSize=7"
        } else {
            ""
        };
        let settings = format!("{size},maxVisits=20,{context},{setting}");
        let arguments = format!("{subcommand} --seed 1 --threads 1 -override-config {settings}");
        let run = Folder::with(&[]).run(&arguments, self.input.replace(';', "\n"));
        assert!(run.succeeded && !run.err.contains("unused"), "{}", run.err);
        run.out + &run.err
    }
}

#[test]
fn each_setting_changes_the_output_of_its_trial() {
    let mut idle = Vec::new();
    for trial in TRIALS {
        let usual = trial.output("");
        assert_eq!(trial.output(""), usual, "a trial must repeat itself");
        let settings = trial.settings.split_whitespace();
        idle.extend(settings.filter(|setting| trial.output(setting) == usual));
    }
    assert!(idle.is_empty(), "these changed nothing: {idle:?}");
}

/// The first column of the manual's tables of keys that work.
fn working_keys(manual: &str) -> Vec<&str> {
    let (working, _) = manual.split_once("## Keys that cannot matter").unwrap();
    let rows = working.lines().filter_map(|line| line.strip_prefix("| `"));
    rows.filter_map(|row| row.split('`').next()).collect()
}

#[test]
fn every_key_that_works_has_a_test() {
    let mut tested: Vec<&str> = Vec::new();
    for (keys, _) in SHOWN_BY {
        tested.extend(keys.split_whitespace());
    }
    for trial in TRIALS {
        let settings = trial.settings.split_whitespace();
        tested.extend(settings.map(|setting| setting.split_once('=').unwrap().0));
    }
    let manual = std::fs::read_to_string(MANUAL).unwrap();
    let working = working_keys(&manual);
    let untested: Vec<_> = working.iter().filter(|key| !tested.contains(key)).collect();
    assert!(untested.is_empty(), "these have no test: {untested:?}");
    let unlisted: Vec<_> = tested.iter().filter(|key| !working.contains(key)).collect();
    assert!(unlisted.is_empty(), "these do not work: {unlisted:?}");
}
