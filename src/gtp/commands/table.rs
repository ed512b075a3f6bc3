//! The one table of commands.

use super::{
    admin, analysis, board, chat, counting, gogui, handicap, marking, moves, params, play, raw_nn,
    records, rules, solving, time,
};
use crate::gtp::call::{Call, Failure, Reply};
use crate::gtp::session::Session;

type Handler = fn(&mut Session, &mut Call<'_>) -> Reply;

/// kgsGtp 3.5.20 and later crash on a chat message if the engine lists this, so it is listed only
/// on request.
const KGS_CHAT: &str = "kgs-chat";

/// In the order of `list_commands`. A client switches a feature on when it sees its command listed,
/// so nothing is here that is not fully supported.
const COMMANDS: &[(&str, Handler)] = &[
    ("protocol_version", admin::protocol_version),
    ("name", admin::name),
    ("version", admin::version),
    ("list_commands", list_commands),
    ("known_command", known_command),
    ("quit", admin::quit),
    #[cfg(feature = "cli")]
    ("cputime", admin::cputime),
    #[cfg(feature = "cli")]
    ("gomill-cpu_time", admin::cputime),
    ("clear_cache", admin::clear_cache),
    // Like any line, this has ended the analysis or the pondering by arriving.
    ("stop", admin::acknowledge),
    ("level", admin::level),
    ("rank", admin::rank),
    ("set_random_seed", admin::set_random_seed),
    ("get_random_seed", admin::get_random_seed),
    // The board.
    ("boardsize", board::boardsize),
    ("rectangular_boardsize", board::boardsize),
    ("clear_board", board::clear_board),
    ("set_position", board::set_position),
    ("komi", board::komi),
    ("get_komi", board::get_komi),
    ("showboard", board::showboard),
    ("list_stones", board::list_stones),
    ("captures", board::captures),
    // Moves.
    ("is_legal", play::is_legal),
    ("play", play::play),
    ("genmove", moves::genmove),
    ("reg_genmove", moves::search),
    ("kata-search", moves::search),
    ("kata-search_cancellable", moves::search_cancellable),
    ("kgs-genmove_cleanup", moves::genmove_cleanup),
    ("undo", play::undo),
    ("gg-undo", play::undo_several),
    ("fixed_handicap", handicap::fixed),
    ("place_free_handicap", handicap::place_free),
    ("set_free_handicap", handicap::set_free),
    // The count.
    ("final_score", counting::final_score),
    ("final_status_list", counting::final_status_list),
    // Life and death.
    ("owl_attack", solving::owl_attack),
    ("owl_defend", solving::owl_defend),
    // Clocks and rules.
    ("time_settings", time::time_settings),
    ("time_left", time::time_left),
    ("kgs-time_settings", time::kgs_time_settings),
    ("kata-time_settings", time::kata_time_settings),
    ("kata-list_time_settings", time::list_kinds),
    ("kgs-rules", rules::kgs_rules),
    ("kata-set-rules", rules::set_rules),
    ("kata-set-rule", rules::set_rule),
    ("kata-get-rules", rules::get_rules),
    // The game may only be adjourned, so the board stays.
    ("kgs-game_over", admin::acknowledge),
    (KGS_CHAT, chat::kgs_chat),
    // Records.
    ("loadsgf", records::loadsgf),
    ("printsgf", records::printsgf),
    // Analysis.
    ("lz-analyze", analysis::lz_analyze),
    ("kata-analyze", analysis::kata_analyze),
    ("lz-genmove_analyze", analysis::lz_genmove),
    ("kata-genmove_analyze", analysis::kata_genmove),
    ("kata-search_analyze", analysis::kata_search),
    ("kata-search_analyze_cancellable", analysis::cancellable),
    // Settings and networks.
    ("kata-list-params", params::list),
    ("kata-get-param", params::get),
    ("kata-set-param", params::set),
    ("kata-get-params", params::get_all),
    ("kata-set-params", params::set_several),
    ("kata-get-models", params::models),
    ("kata-raw-nn", raw_nn::raw_nn),
    ("kata-raw-human-nn", raw_nn::raw_human_nn),
    // GoGui.
    ("gogui-analyze_commands", gogui::menu),
    ("gogui-interrupt", gogui::interrupt),
    ("gogui-play_sequence", play::play_sequence),
    ("gogui-setup", gogui::setup),
    ("gogui-setup_player", gogui::setup_player),
    ("go-ownership", gogui::ownership),
    ("go-best_moves", gogui::best_moves),
    ("go-count", gogui::count),
    ("go-solve", solving::draw_solution),
    // The marking phase.
    ("go-phase", marking::phase),
    ("go-mark", marking::mark),
    ("go-marks", marking::marks),
    ("go-done", marking::propose),
    ("go-accept", marking::accept),
    ("go-dispute", marking::dispute),
    ("go-genmark", marking::genmark),
    ("go-end", marking::end),
    ("go-result", marking::result),
];

pub fn run(name: &str, session: &mut Session, call: &mut Call<'_>) -> Reply {
    let handler = find(name).ok_or(Failure::fixed("unknown command"))?;
    handler(session, call)
}

fn find(wanted: &str) -> Option<Handler> {
    let (_, handler) = COMMANDS.iter().find(|(name, _)| *name == wanted)?;
    Some(*handler)
}

fn list_commands(session: &mut Session, _: &mut Call<'_>) -> Reply {
    let mut names: Vec<&str> = COMMANDS.iter().map(|&(name, _)| name).collect();
    names.retain(|&name| name != KGS_CHAT || session.lists_kgs_chat);
    Ok(names.join("\n"))
}

fn known_command(_: &mut Session, call: &mut Call<'_>) -> Reply {
    Ok(find(call.word()?).is_some().to_string())
}
