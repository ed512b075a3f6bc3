//! Settings, under KataGo's names.

use serde_json::{Map, Value, json};

use crate::gtp::call::{Call, Failure, Reply, done};
use crate::gtp::session::Session;
use crate::katago::{Config, Unused, describe_model, setting_text};

pub fn list(_: &mut Session, _: &mut Call<'_>) -> Reply {
    let names: Vec<&str> = Config::listed_names().collect();
    Ok(names.join(" "))
}

pub fn get(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let name: String = call.last()?;
    session.config.get(&name).map_err(Failure::because)
}

/// As one JSON object.
pub fn get_all(session: &mut Session, _: &mut Call<'_>) -> Reply {
    let mut settings = Map::new();
    for name in Config::listed_names() {
        let text = session.config.get(name).map_err(Failure::because)?;
        // Numbers and booleans are JSON as they stand.
        let value = serde_json::from_str(&text).unwrap_or(Value::String(text));
        settings.insert(name.to_owned(), value);
    }
    Ok(Value::Object(settings).to_string())
}

pub fn set(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let name = call.word()?;
    let value = call.rest_as_text();
    set_all(session, [(name.to_owned(), value)])
}

/// From one JSON object: all of its settings or none.
pub fn set_several(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let settings: Map<String, Value> =
        serde_json::from_str(&call.rest_as_text()).map_err(Failure::because)?;
    let as_text = |(name, value)| (name, setting_text(&value));
    set_all(session, settings.into_iter().map(as_text))
}

/// A success has no text, as clients expect, so a setting that is unused is reported in the log.
fn set_all(session: &mut Session, settings: impl IntoIterator<Item = (String, String)>) -> Reply {
    let mut config = session.config.clone();
    let mut unused = Vec::new();
    for (name, value) in settings {
        unused.extend(config.set_live(&name, &value).map_err(Failure::because)?);
    }
    unused.iter().for_each(Unused::warn);
    session.set_config(config);
    done()
}

pub fn models(session: &mut Session, _: &mut Call<'_>) -> Reply {
    let options = session.bot.options();
    let main = describe_model(&options.network);
    let human = describe_model(&options.human_network_in_use());
    Ok(json!([main, human]).to_string())
}
