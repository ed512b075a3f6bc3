//! What KataGo's keys ask of the log. The library only reports events, and the program keeps them.

use std::path::PathBuf;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct LogSettings {
    // Where it goes.
    pub file: Option<PathBuf>,
    pub folder: Option<PathBuf>,
    pub dated_folder: Option<PathBuf>,
    pub to_stderr: bool,

    // What it holds.
    pub stamps_time: bool,
    pub has_config: bool,
    pub has_searches: bool,
    pub has_gtp: bool,
    pub has_requests: bool,
    pub has_responses: bool,
    /// The JSON protocol's errors and warnings.
    pub has_complaints: bool,
}

impl LogSettings {
    /// Whether it is to hold more than it does by default.
    pub fn has_extras(&self) -> bool {
        self.has_searches || self.has_gtp || self.has_requests || self.has_responses
    }
}

impl Default for LogSettings {
    fn default() -> Self {
        Self {
            file: None,
            folder: None,
            dated_folder: None,
            to_stderr: false,

            stamps_time: true,
            has_config: true,
            has_searches: false,
            has_gtp: false,
            has_requests: false,
            has_responses: false,
            has_complaints: true,
        }
    }
}
