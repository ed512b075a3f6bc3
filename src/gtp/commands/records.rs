//! SGF files.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::Path;

use super::done;
use crate::game::Phase;
use crate::gtp::Engine;
use crate::gtp::call::{Call, Failure, Reply};
use crate::sgf::{Record, SgfError, write_whole};

const CANNOT_LOAD: &str = "cannot load file";

pub fn loadsgf(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    let path = Path::new(call.word()?);
    let stop = if call.is_done() { None } else { Some(call.last::<NonZeroUsize>()?.get()) };
    // Opening a pipe or a terminal could wait for ever.
    let file = path.is_file().then(|| File::open(path).ok()).flatten().ok_or(Failure::fixed(CANNOT_LOAD))?;
    // Clients match the first line, and show the rest.
    let refusal = |cause: SgfError| Failure::because(format!("{CANNOT_LOAD}\n{cause}"));
    let (game, _) =
        Record::from_reader(file).and_then(|record| record.replay(engine.game.settings(), stop)).map_err(refusal)?;
    engine.start_game(game);
    engine.is_loaded = engine.game.phase() == Phase::Over;
    done()
}

pub fn printsgf(engine: &mut Engine, call: &mut Call<'_>) -> Reply {
    let text = Record::from_game(&engine.game).to_string();
    match call.optional::<String>().filter(|path| path != "-") {
        None => call.end().map(|()| text),
        Some(path) => {
            call.end()?;
            write_whole(Path::new(&path), &text)
                .map_err(|cause| Failure::because(format!("cannot write file: {}", cause.kind())))?;
            done()
        }
    }
}
