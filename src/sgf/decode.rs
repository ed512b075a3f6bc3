//! Finds a file's encoding. It matters to the syntax: in Shift_JIS, GBK and Big5 a second byte can be `\` or `]`.

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::parse::parse;
use super::{Record, SgfError};

/// The detector is slow, and sure of itself long before this many bytes.
const DETECTION_BYTES: usize = 1 << 18;

/// Parses the file in the likeliest encoding; if its brackets do not add up there, in the one where they do best.
pub(super) fn read(bytes: &[u8]) -> Result<Record, SgfError> {
    let parse_as = |encoding: &'static Encoding| parse(&encoding.decode_with_bom_removal(bytes).0);
    if let Some(encoding) = certain(bytes) {
        return parse_as(encoding).map(|parsed| parsed.record);
    }
    let likeliest = likeliest(bytes);
    let mut best = parse_as(likeliest);
    for encoding in [GBK, SHIFT_JIS, BIG5, WINDOWS_1252].into_iter().filter(|&encoding| encoding != likeliest) {
        let faults = best.as_ref().map_or(usize::MAX, |parsed| parsed.faults);
        if faults == 0 || matches!(best, Err(SgfError::TooManyNodes)) {
            break;
        }
        if let Some(better) = parse_as(encoding).ok().filter(|parsed| parsed.faults < faults) {
            best = Ok(better);
        }
    }
    best.map(|parsed| parsed.record)
}

fn certain(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        _ if Encoding::for_bom(bytes).is_some() => Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        _ => str::from_utf8(bytes).is_ok().then_some(UTF_8),
    }
}

fn likeliest(bytes: &[u8]) -> &'static Encoding {
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|character| !character.is_ascii()).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    let fits = |encoding: &&'static Encoding| !encoding.decode_without_bom_handling(bytes).1;
    match declared(bytes) {
        // Servers cut names to a number of bytes, in the middle of a character.
        declared if good >= if declared == Some(UTF_8) { bad } else { 3 * bad } => UTF_8,
        declared => declared.filter(fits).unwrap_or_else(|| {
            let mut detector = chardetng::EncodingDetector::new();
            detector.feed(&bytes[..bytes.len().min(DETECTION_BYTES)], bytes.len() <= DETECTION_BYTES);
            detector.guess(None, false)
        }),
    }
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(4).position(|window| window.ends_with(b"CA[") && !window[0].is_ascii_uppercase())? + 4;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}
