//! SGF files.

use std::fs::File;

use crate::files::{self, Destination, Kind, Replace, seal};
use crate::gtp::call::{Call, Failure, Reply, done};
use crate::gtp::file_name::{RecordToLoad, record_to_load, to_path, without_comment};
use crate::gtp::session::Session;
use crate::sgf::{Record, SgfError};

const CANNOT_LOAD: &str = "cannot load file";

pub fn loadsgf(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let Some(RecordToLoad { path, stop }) = record_to_load(call.raw_arguments)? else {
        return Err(Failure::fixed(CANNOT_LOAD));
    };
    let file = File::open(path).map_err(|_| Failure::fixed(CANNOT_LOAD))?;
    let record = Record::from_reader(file).map_err(bad_record)?;
    let settings = session.game.settings();
    let replay = record.replay(settings, stop).map_err(bad_record)?;
    for warning in record.warnings() {
        tracing::warn!("{path:?}: {warning}");
    }
    let mut game = replay.game;
    if let Some(komi) = session.config.forced_komi {
        game.set_komi(komi);
    }
    if game.settings().komi != settings.komi {
        session.odd_komi = None;
    }
    session.start_game(game);
    done()
}

/// Clients match the first line, and show the rest.
fn bad_record(cause: SgfError) -> Failure {
    Failure::because(format!("{CANNOT_LOAD}\n{cause}"))
}

pub fn printsgf(session: &mut Session, call: &mut Call<'_>) -> Reply {
    let record = Record::from_game(&session.game);
    let name = without_comment(call.raw_arguments);
    if matches!(name, b"" | b"-") {
        return Ok(record.to_string());
    }
    let path = to_path(name)?;
    // Standard output may be carrying the protocol, so there the record must be a response.
    if matches!(Destination::of(path), Ok(Destination::Stdout)) {
        return Ok(record.to_string());
    }
    let text = seal::record(Kind::Printed, record);
    let replace = Replace::Own(Kind::Printed).or_forced(session.force);
    files::write(path, text.as_bytes(), replace)
        .map_err(|cause| Failure::because(format!("cannot write file: {cause}")))?;
    done()
}
