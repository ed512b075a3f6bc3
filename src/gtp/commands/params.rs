//! The search's parameters, under KataGo's names.

use super::done;
use crate::gtp::Engine;
use crate::gtp::call::{Call, Failure, Reply};
use crate::search::SearchParams;

pub fn list(_: &mut Engine, _: &mut Call<'_>) -> Reply {
    Ok(SearchParams::NAMES.join(" "))
}

pub fn get(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    let name: String = call.last()?;
    Ok(engine.bot.params_mut().get(&name).map_err(Failure::because)?.to_string())
}

pub fn set(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    let (name, value) = (call.word()?, call.last::<String>()?);
    engine.bot.params_mut().set(name, &value).map_err(Failure::because)?;
    done()
}
