//! Files on disk: where an output really goes, and writing it whole or not at all.

mod destination;
mod signals;

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

pub(crate) use destination::Destination;
pub(crate) use signals::defer_signals_while_writing;

const RECORD_EXTENSIONS: [&str; 5] = ["sgf", "gib", "ngf", "ugf", "ugi"];

/// Whether the name ends as that of a game record does.
pub(crate) fn is_record_name(name: &[u8]) -> bool {
    let Some(dot) = name.iter().rposition(|&byte| byte == b'.') else { return false };
    RECORD_EXTENSIONS.iter().any(|extension| name[dot + 1..].eq_ignore_ascii_case(extension.as_bytes()))
}

/// Writes a file whole or not at all. A link is followed, and a stream is added to.
pub(crate) fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let contents = contents.as_ref();
    match Destination::of(path)? {
        Destination::Stdout => io::stdout().write_all(contents).and_then(|()| io::stdout().flush()),
        Destination::Stderr => io::stderr().write_all(contents),
        Destination::Stream => OpenOptions::new().append(true).open(path)?.write_all(contents),
        Destination::File(path) => signals::deferred(|| replace(&path, contents)),
    }
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    // Opened by hand so that it gets the permissions of any new file, not the private ones of a temporary file.
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Ok(existing) = path.metadata() {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and for anyone else it is no reason to fail.
            _ = fchown(file.as_file(), Some(existing.uid()), Some(existing.gid()));
        }
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file_mut().write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}
