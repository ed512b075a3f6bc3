//! Rules as KGS and KataGo name them.

use serde::{Deserialize, Serialize};

use super::done;
use crate::board::Suicide;
use crate::game::{KoRule, Rules};
use crate::gtp::Engine;
use crate::gtp::call::{Call, Failure, Reply, SYNTAX};

/// KataGo's description of a rule set. A field that is left out fits any.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
struct Description {
    friendly_pass_ok: Option<bool>,
    has_button: Option<bool>,
    ko: Option<String>,
    scoring: Option<String>,
    suicide: Option<bool>,
    tax: Option<String>,
    white_handicap_bonus: Option<String>,
}

impl Description {
    fn of(rules: Rules, ko: KoRule) -> Self {
        let (scoring, tax) = if rules.counts_territory() { ("TERRITORY", "SEKI") } else { ("AREA", "NONE") };
        Self {
            friendly_pass_ok: Some(rules.has_friendly_pass()),
            has_button: Some(false),
            ko: Some(format!("{ko:?}").to_uppercase()),
            scoring: Some(scoring.to_owned()),
            suicide: Some(rules.suicide() == Suicide::Allowed),
            tax: Some(tax.to_owned()),
            white_handicap_bonus: Some(["0", "N-1", "N"][rules.compensation(2) as usize].to_owned()),
        }
    }

    fn fits(&self, full: &Self) -> bool {
        fn agrees<T: PartialEq>(wanted: &Option<T>, known: &Option<T>) -> bool {
            wanted.is_none() || wanted == known
        }
        agrees(&self.friendly_pass_ok, &full.friendly_pass_ok)
            && agrees(&self.has_button, &full.has_button)
            && agrees(&self.ko, &full.ko)
            && agrees(&self.scoring, &full.scoring)
            && agrees(&self.suicide, &full.suicide)
            && agrees(&self.tax, &full.tax)
            && agrees(&self.white_handicap_bonus, &full.white_handicap_bonus)
    }
}

fn install(engine: &mut Engine, rules: Rules, ko: KoRule) -> Reply {
    engine
        .game
        .set_rules(rules)
        .map_err(|cause| Failure::because(format!("the game so far breaks these rules: {cause}")))?;
    engine.bot.ko_rule = Some(ko).filter(|&ko| ko != rules.customary_ko());
    done()
}

pub fn kgs_rules(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    let rules: Rules = call.last::<String>()?.parse().map_err(Failure::because)?;
    install(engine, rules, if rules == Rules::Chinese { KoRule::Positional } else { rules.customary_ko() })
}

pub fn set_rules(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    let text = Some(call.rest().join(" ")).filter(|text| !text.is_empty()).ok_or(SYNTAX)?;
    if !text.starts_with('{') {
        let rules: Rules = text.parse().map_err(Failure::because)?;
        let is_server_chinese = rules == Rules::Chinese && text.to_ascii_lowercase().ends_with("gs");
        return install(engine, rules, if is_server_chinese { KoRule::Positional } else { rules.customary_ko() });
    }
    let wanted: Description = serde_json::from_str(&text).map_err(Failure::because)?;
    let with_each_ko = |rules: Rules| {
        [rules.customary_ko(), KoRule::Simple, KoRule::Positional, KoRule::Situational].map(|ko| (rules, ko))
    };
    let mut known = [engine.game.settings().rules].into_iter().chain(Rules::ALL).flat_map(with_each_ko);
    let (rules, ko) = known
        .find(|&(rules, ko)| wanted.fits(&Description::of(rules, ko)))
        .ok_or(Failure::fixed("unsupported combination of rules"))?;
    install(engine, rules, ko)
}

pub fn get_rules(engine: &mut Engine, _: &mut Call<'_>) -> Reply {
    let rules = engine.game.settings().rules;
    serde_json::to_string(&Description::of(rules, engine.bot.ko_rule.unwrap_or(rules.customary_ko())))
        .map_err(Failure::because)
}
