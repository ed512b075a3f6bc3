//! Lines in and responses out, as the GTP 2 specification lays them out.
//!
//! ```text
//! [id] name [arguments] [# comment]      a command
//! =[id] text                             its response, which ends with an empty line
//! ?[id] text                             or its failure, likewise
//! ```

use crate::lines::without_byte_order_mark;

/// The longest line that is understood, not counting a comment.
pub(super) const MAX_LINE_BYTES: usize = 4 << 20;
/// An id is echoed, so it may be no longer than any number needs to be.
const MAX_ID_DIGITS: usize = 40;
/// More than the longest path of any system.
const MAX_RAW_BYTES: usize = 1 << 17;

/// A line, with tabs as spaces and without other control characters.
pub(super) struct InputLine {
    /// Without the comment.
    text: String,
    /// The start of the line, undecoded and with its comment, for the sake of file names.
    raw: Vec<u8>,
    pub is_too_long: bool,
}

/// The parts of a line.
pub(super) struct GtpCommand<'a> {
    /// Empty if there is none.
    pub id: &'a str,
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
    /// All that follows the name, undecoded and with the comment.
    pub raw_arguments: &'a [u8],
}

impl InputLine {
    pub fn new(bytes: &[u8]) -> Self {
        let before_comment = bytes.split(|&byte| byte == b'#').next().unwrap_or_default();
        Self {
            text: String::from_utf8_lossy(&cleaned(before_comment, MAX_LINE_BYTES)).into_owned(),
            raw: cleaned(bytes, MAX_RAW_BYTES),
            is_too_long: before_comment.len() > MAX_LINE_BYTES,
        }
    }

    /// Without the comment.
    pub fn text(&self) -> &str {
        self.text.trim_matches(' ')
    }

    /// None for an empty line or a comment, which gets no response.
    pub fn command(&self) -> Option<GtpCommand<'_>> {
        let text = self.text.trim_start_matches(' ');
        if text.is_empty() && !self.is_too_long {
            return None;
        }
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let id_length = if digits <= MAX_ID_DIGITS { digits } else { 0 };
        let (id, rest) = text.split_at(id_length);
        let mut words = rest.split(' ').filter(|word| !word.is_empty());
        Some(GtpCommand {
            id,
            name: words.next().unwrap_or_default(),
            arguments: words.collect(),
            raw_arguments: self.raw_arguments(),
        })
    }

    fn raw_arguments(&self) -> &[u8] {
        let from_name = skip_while(&self.raw, |byte| byte == b' ' || byte.is_ascii_digit());
        skip_while(from_name, |byte| byte != b' ' && byte != b'#')
    }
}

fn skip_while(bytes: &[u8], is_skipped: impl Fn(u8) -> bool) -> &[u8] {
    let skipped = bytes.iter().take_while(|&&byte| is_skipped(byte)).count();
    &bytes[skipped..]
}

/// The first `limit` bytes, after the clean-up that the specification asks for.
fn cleaned(bytes: &[u8], limit: usize) -> Vec<u8> {
    let clean = |&byte: &u8| match byte {
        b'\t' | b'\n' => Some(b' '),
        _ if byte.is_ascii_control() => None,
        _ => Some(byte),
    };
    let start = without_byte_order_mark(bytes).iter().take(limit);
    start.filter_map(clean).collect()
}

pub(super) fn success(id: &str, text: &str) -> String {
    response('=', id, text)
}

pub(super) fn failure(id: &str, text: &str) -> String {
    response('?', id, text)
}

/// Opens a response whose lines follow one at a time, until [`STREAM_END`].
pub(super) fn stream_start(id: &str) -> String {
    format!("={id}\n")
}

pub(super) const STREAM_END: &str = "\n";

/// An empty line would end the response early, so those of the text are left out.
fn response(status: char, id: &str, text: &str) -> String {
    let mut lines = text.split('\n').map(str::trim_end);
    let first_line = lines.next().unwrap_or_default();
    let mut response = format!("{status}{id} {first_line}\n");
    for line in lines.filter(|line| !line.is_empty()) {
        response += line;
        response += "\n";
    }
    response + "\n"
}
