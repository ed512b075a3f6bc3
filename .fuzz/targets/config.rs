//! Any line of a config file is refused in one line, or means the same with a comment after it.
#![no_main]

use go_gtp::cli::parse_line;

libfuzzer_sys::fuzz_target!(|line: &str| {
    match parse_line(line) {
        Ok(parsed) => assert_eq!(parse_line(&format!("{line} # note")).unwrap(), parsed),
        Err(cause) => assert!(!format!("{cause:#}").contains('\n')),
    }
});
