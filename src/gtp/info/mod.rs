//! What the analysis commands, such as `lz-analyze` and `kata-analyze`, take and print.

mod line;
mod options;

pub(super) use options::{Dialect, InfoOptions};
