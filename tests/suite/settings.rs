//! The rules in a game's settings, and their stored form.

use go_gtp::board::Color::Black;
use go_gtp::game::{Game, KoRule, RuleSet, Rules, Settings};
use go_gtp::sgf::Record;
use serde_json::{Value, json};

use crate::helpers::{at, play, size};

const PRESETS: [Rules; 5] = [
    Rules::Japanese,
    Rules::Chinese,
    Rules::Aga,
    Rules::NewZealand,
    Rules::TrompTaylor,
];
const KO_RULES: [KoRule; 3] = [KoRule::Simple, KoRule::Positional, KoRule::Situational];

/// All of KataGo's combinations as its JSON, the impossible ones too.
pub fn every_description() -> Vec<Value> {
    let fields = [
        ("scoring", json!(["AREA", "TERRITORY"])),
        ("ko", json!(["SIMPLE", "POSITIONAL", "SITUATIONAL"])),
        ("tax", json!(["NONE", "SEKI", "ALL"])),
        ("whiteHandicapBonus", json!(["0", "N-1", "N"])),
        ("suicide", json!([false, true])),
        ("hasButton", json!([false, true])),
        ("friendlyPassOk", json!([false, true])),
    ];
    let mut descriptions = vec![json!({})];
    for (key, values) in fields {
        let mut extended = Vec::new();
        for mut description in descriptions {
            for value in values.as_array().unwrap() {
                description[key] = value.clone();
                extended.push(description.clone());
            }
        }
        descriptions = extended;
    }
    descriptions
}

/// Whether a game on 2x2 refuses the move that brings back its first position.
fn refuses_a_long_repetition(settings: Settings) -> bool {
    let mut game = Game::new(settings);
    play(&mut game, "A1 B2 B1 A2 A1 B1");
    game.play(Black, at("A1").into()).is_err()
}

/// The preset that a log names beside a rule set.
fn stored_preset(rules: RuleSet) -> Rules {
    let description = json!(rules);
    if description["scoring"] == "TERRITORY" {
        Rules::Japanese
    } else if rules.suicide && rules.friendly_pass {
        Rules::NewZealand
    } else if rules.suicide {
        Rules::TrompTaylor
    } else if description["whiteHandicapBonus"] == "N-1" {
        Rules::Aga
    } else {
        Rules::Chinese
    }
}

/// Reads one stored combination, and checks its rules, its refereeing and how it is written again.
fn check_stored(preset: Rules, rule_set: Option<RuleSet>, ko: KoRule, free_play: bool) {
    let in_force = |mut rules: RuleSet| {
        let leaves_superko_to_controller = free_play && ko == KoRule::Simple;
        if !leaves_superko_to_controller {
            rules.ko = ko;
        }
        rules
    };
    let stored = |preset: Rules, rule_set: Option<RuleSet>| {
        let mut fields =
            json!({"size": 2, "komi": 0.5, "rules": preset, "ko": ko, "free_play": free_play});
        if let Some(rule_set) = rule_set {
            fields["rule_set"] = json!(rule_set);
        }
        fields
    };
    let read = stored(preset, rule_set);
    let settings: Settings = serde_json::from_value(read.clone()).unwrap();

    let expected = in_force(rule_set.unwrap_or(preset.into()));
    assert_eq!(settings.rule_set(), expected, "{read}");
    assert_eq!(
        refuses_a_long_repetition(settings),
        ko != KoRule::Simple,
        "{read}"
    );

    let nearest = stored_preset(expected);
    let needs_rule_set = expected != in_force(nearest.into());
    let log = json!(Game::new(settings));
    assert_eq!(
        log["settings"],
        stored(nearest, needs_rule_set.then_some(expected))
    );
    assert_eq!(log["format"], if needs_rule_set { 2 } else { 1 }, "{read}");
}

#[test]
fn every_stored_combination_gives_its_rules_and_is_written_in_the_lowest_format() {
    let mut rule_sets = vec![None];
    for description in every_description() {
        if let Ok(rules) = serde_json::from_value::<RuleSet>(description) {
            rule_sets.push(Some(rules));
        }
    }
    assert_eq!(rule_sets.len(), 1 + 324);
    for preset in PRESETS {
        for &rule_set in &rule_sets {
            for ko in KO_RULES {
                check_stored(preset, rule_set, ko, false);
                check_stored(preset, rule_set, ko, true);
            }
        }
    }
}

#[test]
fn logs_of_each_format_are_written_back_byte_for_byte() {
    let format_2 = concat!(
        r#"{"format":2,"settings":{"size":"9x7","komi":7.0,"rules":"aga","ko":"simple","#,
        r#""free_play":true,"rule_set":{"friendlyPassOk":true,"hasButton":true,"#,
        r#""ko":"SITUATIONAL","scoring":"AREA","suicide":false,"tax":"NONE","#,
        r#""whiteHandicapBonus":"N-1"},"tolerates_suicide":true},"events":[]}"#,
    );
    let format_3 = concat!(
        r#"{"format":3,"settings":{"size":19,"komi":6.5,"rules":"japanese","ko":"positional","#,
        r#""free_play":false},"events":[{"event":"forfeit","color":"white"}]}"#,
    );
    let format_1 = include_str!("../data/0.1.0/game.json").trim_end();
    for log in [format_1, format_2, format_3] {
        assert_eq!(Game::from_json(log).unwrap().to_json(), log);
    }
}

#[test]
fn a_ko_rule_set_apart_is_enforced_but_leaves_the_rules_their_name() {
    let mut settings = Settings::new(size(2));
    settings.set_rule_set(Rules::Chinese.into());
    assert!(refuses_a_long_repetition(settings));

    settings.set_ko(KoRule::Simple);
    assert!(!refuses_a_long_repetition(settings));

    settings.set_ko(KoRule::Positional);
    assert!(refuses_a_long_repetition(settings));
    let record = Record::from_game(&Game::new(settings));
    assert!(record.to_string().contains("RU[Chinese]"));
}

#[test]
fn free_play_under_simple_ko_leaves_superko_to_the_controller_under_any_rules() {
    let mut settings = Settings::new(size(2));
    settings.free_play = true;
    settings.set_ko(KoRule::Simple);
    settings.set_rule_set(Rules::Aga.into());
    assert_eq!(settings.rule_set().ko, KoRule::Situational);
    assert!(!refuses_a_long_repetition(settings));
}
