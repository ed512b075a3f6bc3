//! `go-gtp gtp`: GTP in KataGo mode.

use std::io;

use super::banner::banner;
use super::config_args::{ConfigArgs, Setup, game_settings};
use crate::bot::Strength;
use crate::cli::flags::EngineFlags;
use crate::cli::terminal::note;
use crate::cli::{hang_up, log};
use crate::gtp::Engine;
use crate::katago::Config;

pub fn run(args: &ConfigArgs, flags: &EngineFlags) -> anyhow::Result<()> {
    let Setup {
        config,
        input_files,
    } = args.read(Config::katago_gtp(), flags)?;
    log::open(&config, &Config::katago_gtp(), &input_files);
    let mut engine = engine(&config, flags)?;
    if config.announces_start {
        log::announce(&banner(engine.bot().options()));
        // LizGoban sends nothing until it has seen `GTP ready`.
        log::announce("GTP ready, beginning main protocol loop");
    }
    hang_up::exit_when_output_closes()?;
    Ok(engine.run_detached(io::stdin(), io::stdout().lock())?)
}

pub(super) fn engine(config: &Config, flags: &EngineFlags) -> anyhow::Result<Engine> {
    let mut options = flags.own_options(config)?;
    options.strength = flags.strength().unwrap_or(Strength::Full);
    let settings = game_settings(flags, config)?;

    let mut engine = Engine::with_config(options, config.clone(), settings);
    engine.enter_katago_mode();
    if config.chats_for_ogs {
        engine.set_chat(|line| note(line));
    }
    flags.configure(&mut engine);
    Ok(engine)
}
