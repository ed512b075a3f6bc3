//! Lines in and responses out.

/// The longest line that is understood, not counting a comment.
pub(super) const MAX_LINE: usize = 4 << 20;
/// An id is echoed, so it cannot be longer than any number needs to be.
const MAX_ID: usize = 40;

/// A line after clean-up.
pub(super) struct Line {
    text: String,
    pub is_too_long: bool,
}

impl Line {
    pub fn new(bytes: &[u8]) -> Self {
        let code = bytes.split(|&byte| byte == b'#').next().unwrap_or_default();
        let spaced = code.iter().take(MAX_LINE).map(|&byte| if matches!(byte, b'\t' | b'\n') { b' ' } else { byte });
        let kept: Vec<u8> = spaced.filter(|byte| !byte.is_ascii_control()).collect();
        // Windows editors begin a file of commands with a byte order mark.
        let text = String::from_utf8_lossy(kept.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&kept)).into_owned();
        Self { text, is_too_long: code.len() > MAX_LINE }
    }

    /// The id, which may be empty, and the words after it. None if the line gets no response.
    pub fn split(&self) -> Option<(&str, Vec<&str>)> {
        let text = Some(self.text.trim_start_matches(' ')).filter(|text| !text.is_empty() || self.is_too_long)?;
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (id, rest) = text.split_at(if digits <= MAX_ID { digits } else { 0 });
        Some((id, rest.split(' ').filter(|word| !word.is_empty()).collect()))
    }
}

/// A whole response. No line of the text can end it early or carry trailing spaces.
pub(super) fn response(succeeded: bool, id: &str, text: &str) -> String {
    let lines: Vec<&str> = text
        .split('\n')
        .map(str::trim_end)
        .enumerate()
        .filter(|(index, line)| *index == 0 || !line.is_empty())
        .map(|(_, line)| line)
        .collect();
    format!("{}{id} {}\n\n", if succeeded { '=' } else { '?' }, lines.join("\n"))
}
