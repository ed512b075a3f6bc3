//! Every key of KataGo's that the manual says works has a test that shows its effect.
//!
//! A key is either in one of the [`TRIALS`], or in [`SHOWN_BY`] with a test of its own. The manual's
//! list is written from the table of keys, so a key that is made to work fails here until it has
//! its test.

use crate::folder::Folder;
use crate::{gtp_streams, handicap, katago_mode, mirror, serving};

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
];

/// Their tests are still to come.
const UNTESTED: &str = "analysisWideRootNoise analysisIgnorePreRootHistory rootFpuReductionMax \
    noisePruneUtilityScale minVisitPropForLCB rootEndingBonusPoints \
    numSearchThreads numSearchThreadsPerAnalysisThread numAnalysisThreads \
    maxTimePondering resignConsecTurns";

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
const QUERY: &str = concat!(
    r#"{"id":"q","boardXSize":7,"boardYSize":7,"rules":"chinese","colour":1,"#,
    r#""moves":[["B","C3"],["W","E4"]]}"#
);

const TRIALS: &[Trial] = &[
    Trial {
        subcommand: "gtp",
        input: SEARCH,
        context: "maxVisits=80",
        settings: "maxVisits=9 maxPlayouts=9 maxTime=0 playoutDoublingAdvantage=2 \
            reportAnalysisWinratesAs=BLACK analysisPVLen=1 \
            startupPrintMessageToStderr=false staticScoreUtilityFactor=0.5 \
            dynamicScoreUtilityFactor=0 dynamicScoreCenterZeroWeight=1 dynamicScoreCenterScale=3 \
            cpuctExploration=5 cpuctExplorationLog=10 cpuctExplorationBase=10 \
            cpuctUtilityStdevPrior=0.05 cpuctUtilityStdevPriorWeight=100 cpuctUtilityStdevScale=0 \
            fpuReductionMax=2 valueWeightExponent=1 \
            subtreeValueBiasFactor=0 \
            subtreeValueBiasWeightExponent=0 uncertaintyCoeff=1 uncertaintyMaxWeight=1 lcbStdevs=1 \
            policyOptimism=0 rootPolicyOptimism=1 \
            virtualLossFactor=1 batchGrowthVisits=1 maxSearchBatch=1",
    },
    Trial {
        subcommand: "gtp",
        input: SEARCH,
        context: "playoutDoublingAdvantage=2",
        settings: "playoutDoublingAdvantagePla=BLACK",
    },
    Trial {
        subcommand: "gtp",
        input: "genmove b;genmove w;genmove b;genmove w",
        context: "humanSLProfile=rank_20k,humanSLChosenMoveProp=1",
        settings: "humanSLProfile=rank_1d humanSLChosenMoveProp=0 ogsChatToStderr=true",
    },
    Trial {
        subcommand: "gtp",
        input: "komi 5;get_komi;kata-get-rules;showboard",
        context: "",
        settings: "rules=japanese koRule=SIMPLE scoringRule=TERRITORY taxRule=ALL \
            multiStoneSuicideLegal=false hasButton=true whiteHandicapBonus=N friendlyPassOk=true \
            defaultBoardSize=9 ignoreGTPAndForceKomi=3",
    },
    Trial {
        subcommand: "analysis",
        input: QUERY,
        context: "",
        settings: "wideRootNoise=1 ignorePreRootHistory=true warnUnusedFields=false",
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
fn working_keys() -> Vec<&'static str> {
    let manual = include_str!("../../docs/katago-settings.md");
    let (working, _) = manual.split_once("## Keys that cannot matter").unwrap();
    let key = |line: &'static str| Some(line.strip_prefix("| `")?.split_once('`')?.0);
    working.lines().filter_map(key).collect()
}

#[test]
fn every_key_that_works_has_a_test() {
    let mut tested: Vec<&str> = UNTESTED.split_whitespace().collect();
    for (keys, _) in SHOWN_BY {
        tested.extend(keys.split_whitespace());
    }
    for trial in TRIALS {
        let settings = trial.settings.split_whitespace();
        tested.extend(settings.map(|setting| setting.split_once('=').unwrap().0));
    }
    let working = working_keys();
    let untested: Vec<_> = working.iter().filter(|key| !tested.contains(key)).collect();
    assert!(untested.is_empty(), "these have no test: {untested:?}");
    let unlisted: Vec<_> = tested.iter().filter(|key| !working.contains(key)).collect();
    assert!(unlisted.is_empty(), "these do not work: {unlisted:?}");
}
