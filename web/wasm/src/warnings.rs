//! The doubts about a record, which the command line prints on standard error.

use go_gtp::sgf::{Record, Warning};

pub fn of(record: &Record) -> Vec<String> {
    record.warnings().iter().map(Warning::to_string).collect()
}
