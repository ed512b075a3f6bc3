//! Which network gives the hints and the review. A better one than the bot's is loaded only when
//! advice is first asked for, so a game without any starts at once and takes no more memory.

use crate::bot::Bot;
use crate::cli::adviser::Adviser;
use crate::cli::flags::{EMBEDDED, EngineFlags};
use crate::play::Table;
use crate::text::printable;

pub struct Advising {
    /// The adviser that has yet to be loaded; none if the table has the right one.
    pending: Option<Adviser>,
    /// The network of the table's adviser.
    network: String,
    /// To be said once, after the next advice.
    remark: Option<String>,
}

impl Advising {
    pub fn new(flags: &EngineFlags, table: &Table) -> Self {
        let adviser = Adviser::choose(flags);
        // A resumed game's bot may have a network that no flag names.
        let bots_network = table.seat().model.unwrap_or(EMBEDDED.to_owned());
        let is_the_bots = adviser.name() == bots_network;
        Self {
            remark: adviser.recommendation().filter(|_| is_the_bots),
            pending: (!is_the_bots && !adviser.is_last_resort()).then_some(adviser),
            network: bots_network,
        }
    }

    /// If the network cannot be loaded, the game goes on and the bot's own gives the advice.
    pub fn seat_adviser(&mut self, table: &mut Table) {
        let Some(adviser) = self.pending.take() else {
            return;
        };
        match adviser.options() {
            Ok(options) => {
                table.set_adviser(Bot::new(options));
                self.network = adviser.name().to_owned();
            }
            Err(cause) => self.remark = Some(printable(&format!("Warning: {cause:#}."))),
        }
    }

    pub fn network(&self) -> &str {
        &self.network
    }

    pub fn with_remark(&mut self, advice: String) -> String {
        match self.remark.take() {
            Some(remark) => format!("{advice}\n{remark}"),
            None => advice,
        }
    }
}
