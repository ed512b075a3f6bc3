//! The games of a file, which may hold many.

use crate::cli::flags::EngineFlags;
use crate::cli::listing::ListedFile;
use crate::cli::printer::Source;
use crate::cli::records;
use crate::game::Game;
use crate::report::GameInfo;
use crate::sgf::Record;

/// What the count needs of a record.
pub struct ReadGame {
    pub game: Game,
    pub info: GameInfo,
}

/// One game to count, or why it cannot be.
pub struct Entry {
    pub source: Source,
    pub read: Result<ReadGame, String>,
}

/// A file that cannot be read makes one entry. Each game is replayed only when it is asked for.
pub fn of_file(file: ListedFile, flags: &EngineFlags) -> impl Iterator<Item = Entry> {
    let collection = file.read();
    let games_in_file = collection.as_ref().map_or(1, |record| record.games().len());
    (0..games_in_file).map(move |index| {
        let source = match collection {
            Ok(_) => Source::game(&file, index, games_in_file),
            Err(_) => Source::whole_file(&file),
        };
        let read = match &collection {
            Err(cause) => Err(cause.clone()),
            // A collection is read as its first game, which so needs no copy.
            Ok(collection) if index == 0 => read_game(collection, flags),
            Ok(collection) => read_game(&collection.extract(collection.games()[index]), flags),
        };
        Entry { source, read }
    })
}

fn read_game(record: &Record, flags: &EngineFlags) -> Result<ReadGame, String> {
    let (replay, warnings) = records::replay(record, flags).map_err(|cause| cause.to_string())?;
    let mut info = GameInfo::of(record);
    // The flags may have settled some of the record's doubts.
    info.warnings = warnings;
    Ok(ReadGame {
        game: replay.game,
        info,
    })
}
