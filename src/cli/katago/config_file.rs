//! KataGo's config files.
//!
//! ```text
//! # a comment
//! maxVisits = 200        # and another
//! logDir = "logs # 1"    # in quotes, with \" and \\ as escapes
//! logFile = "C:\a.log"   # or with no escapes at all
//! @include other.cfg     # relative to this file
//! ```

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

const MAX_FILE_BYTES: u64 = 1 << 20;
/// This also ends a file that includes itself.
const MAX_FILES: usize = 64;

#[derive(Debug, PartialEq, Eq)]
pub enum ConfigLine {
    /// Or only a comment.
    Blank,
    Include(String),
    Setting {
        key: String,
        value: String,
    },
}

pub struct Setting {
    pub key: String,
    pub value: String,
    /// Where it was given, for messages.
    pub origin: String,
}

/// What a file holds, together with those that it includes.
#[derive(Default)]
pub struct Contents {
    /// In order.
    pub settings: Vec<Setting>,
    pub files: Vec<PathBuf>,
}

pub fn read(path: &Path) -> anyhow::Result<Contents> {
    let mut contents = Contents::default();
    contents.read_file(path)?;
    Ok(contents)
}

impl Contents {
    fn read_file(&mut self, path: &Path) -> anyhow::Result<()> {
        let name = path.display();
        self.files.push(path.to_owned());
        ensure!(
            self.files.len() <= MAX_FILES,
            "{name}: more than {MAX_FILES} files are included; does one include itself?"
        );
        let text = read_text(path)?.replace("\r\n", "\n");
        for (index, line) in text.split(['\n', '\r']).enumerate() {
            let origin = format!("{name}, line {}", index + 1);
            match parse_line(line).with_context(|| origin.clone())? {
                ConfigLine::Blank => {}
                ConfigLine::Include(other) => self.read_file(&path.with_file_name(other))?,
                ConfigLine::Setting { key, value } => {
                    self.settings.push(Setting { key, value, origin });
                }
            }
        }
        Ok(())
    }
}

/// UTF-8, unless a byte order mark says UTF-16.
fn read_text(path: &Path) -> anyhow::Result<String> {
    let name = path.display();
    let bytes = read_start(path).with_context(|| format!("cannot read the config file {name}"))?;
    ensure!(
        bytes.len() as u64 <= MAX_FILE_BYTES,
        "{name}: a config file may be at most {} MB long",
        MAX_FILE_BYTES >> 20
    );
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.into_owned())
}

/// Reads one byte more than a file may have.
fn read_start(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut start = File::open(path)?.take(MAX_FILE_BYTES + 1);
    start.read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn parse_line(line: &str) -> anyhow::Result<ConfigLine> {
    let line = line.trim();
    if line.is_empty() || line.starts_with('#') {
        return Ok(ConfigLine::Blank);
    }
    if let Some(rest) = line.strip_prefix("@include") {
        // The name may follow an equals sign, and stand in single quotes.
        let name = parse_value(rest.trim_start().trim_start_matches('='))?;
        ensure!(!name.is_empty(), "@include names no file");
        return Ok(ConfigLine::Include(name.trim_matches('\'').to_owned()));
    }
    if let Some((key, value)) = line.split_once('=')
        && is_key(key.trim())
    {
        let key = key.trim().to_owned();
        let value = parse_value(value).with_context(|| key.clone())?;
        return Ok(ConfigLine::Setting { key, value });
    }
    bail!("{line:.60?} is not of the form key = value")
}

fn is_key(text: &str) -> bool {
    let is_allowed = |symbol: char| symbol.is_ascii_alphanumeric() || matches!(symbol, '_' | '-');
    !text.is_empty() && text.chars().all(is_allowed)
}

/// Up to a comment, or between double quotes.
fn parse_value(text: &str) -> anyhow::Result<String> {
    let Some(quoted) = text.trim_start().strip_prefix('"') else {
        let before_comment = text.split('#').next().unwrap_or_default();
        return Ok(before_comment.trim().to_owned());
    };
    let (value, rest) = unescape_to_quote(quoted)
        .or_else(|| {
            let (value, rest) = quoted.split_once('"')?;
            Some((value.to_owned(), rest))
        })
        .context("the quotes are not closed")?;
    let rest = rest.trim_start();
    ensure!(
        rest.is_empty() || rest.starts_with('#'),
        "{rest:.60?} follows the closing quote"
    );
    Ok(value)
}

/// The text up to the closing quote, and what follows that. None if there is no such quote, or if
/// a backslash escapes neither a quote nor a backslash: the text is then a path from Windows.
fn unescape_to_quote(text: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut symbols = text.chars();
    loop {
        match symbols.next()? {
            '"' => return Some((value, symbols.as_str())),
            '\\' => value.push(symbols.next().filter(|next| matches!(next, '"' | '\\'))?),
            symbol => value.push(symbol),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn a_path_from_windows_keeps_its_backslashes() {
        for path in [r"C:\new\logs", r"C:\go logs\", r"\\server\logs", r"D:\"] {
            for text in [path.to_owned(), format!("\"{path}\" # note")] {
                assert_eq!(parse_value(&text).unwrap(), path);
            }
        }
    }

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn a_quoted_value_reads_back(
            key in "[a-zA-Z][a-zA-Z0-9]{0,9}",
            value in "[ -~é]{0,12}",
            gap in "[ \t]{0,2}",
            comment in "(#[ -~]{0,9})?",
        ) {
            let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
            let line = format!("{gap}{key}{gap}={gap}\"{escaped}\"{gap}{comment}");
            prop_assert_eq!(parse_line(&line).unwrap(), ConfigLine::Setting { key, value });
        }

        #[test]
        fn any_line_is_refused_in_one_line_or_means_the_same_with_a_comment(
            line in "(@include|[a-c]|=| |#|\"|'|é){0,9}",
        ) {
            let commented = format!("{line} # note");
            match parse_line(&line) {
                Ok(parsed) => prop_assert_eq!(parse_line(&commented).unwrap(), parsed),
                Err(cause) => prop_assert!(!format!("{cause:#}").contains('\n'), "{}", cause),
            }
        }
    }
}
