//! Answers to people on KGS.

use crate::gtp::call::{Call, Failure, Reply, SYNTAX};
use crate::gtp::session::Session;

const HELP: &str = "I am a program, and understand only these words: winrate, version, help.";

/// `kgs-chat game|private NAME MESSAGE`. kgsGtp passes the reply on to the sender, and nothing of a
/// failure. The answers are fixed sentences, so nobody can make the bot repeat a text.
pub fn kgs_chat(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let is_private = match call.word()?.to_ascii_lowercase().as_str() {
        "private" => true,
        "game" => false,
        _ => return Err(SYNTAX),
    };
    let _sender = call.word()?;
    let message = call.rest_as_text().to_ascii_lowercase();
    match message.trim_matches(|symbol: char| !symbol.is_alphanumeric()) {
        "winrate" | "wr" | "score" => Ok(match &session.last_move {
            Some(report) => report.outlook(),
            None => "I have not moved in this game yet.".to_owned(),
        }),
        "version" => Ok(format!("go-gtp {}", env!("CARGO_PKG_VERSION"))),
        "help" => Ok(HELP.to_owned()),
        _ if is_private => Ok(HELP.to_owned()),
        // In a game, people mostly talk to each other.
        _ => Err(Failure::fixed("unknown chat command")),
    }
}
