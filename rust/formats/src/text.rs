//! What all readers of text share.

use std::borrow::Cow;

use encoding_rs::{CoderResult, Encoding, UTF_8};
use splinelay_core::memory::granted;

/// Of an object, a node, a material or an actor. A name is copied and compared for each use.
#[cfg(feature = "files")]
const MAX_NAME_BYTES: usize = 1024;
/// For text in which [`has_lost_letters`].
pub(crate) const NOT_UTF8: &str = "is not UTF-8; save the file as UTF-8";

/// UTF-8, or what a byte order mark names. Bad bytes become U+FFFD, which is harmless in a comment.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, &'static str> {
    let (encoding, start) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    check_start(bytes).map(|()| decode_as(encoding, &bytes[start..]))
}

/// Does what `decode_without_bom_handling` does. That one cannot survive an allocator's refusal.
pub(crate) fn decode_as<'a>(encoding: &'static Encoding, mut bytes: &'a [u8]) -> Cow<'a, str> {
    /// The decoder needs room for one letter to go on.
    const LONGEST_LETTER: usize = 4;
    if encoding == UTF_8
        && let Ok(text) = str::from_utf8(bytes)
    {
        return text.into();
    }
    let (mut decoder, mut text) = (encoding.new_decoder_without_bom_handling(), String::new());
    loop {
        granted(text.try_reserve(bytes.len() + LONGEST_LETTER));
        match decoder.decode_to_string(bytes, &mut text, true) {
            (CoderResult::InputEmpty, ..) => return text.into(),
            (CoderResult::OutputFull, read, _) => bytes = &bytes[read..],
        }
    }
}

/// Without this, such a file would be blamed for its first word, or be read as one with nothing in it.
pub(crate) fn check_start(bytes: &[u8]) -> Result<(), &'static str> {
    if bytes.iter().take(2).any(|&byte| byte == 0) {
        return Err("is not text, or is UTF-16 without a byte order mark; save it as UTF-8");
    }
    Ok(())
}

pub(crate) fn has_lost_letters(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

#[cfg(feature = "files")]
pub(crate) fn check_name(name: &str) -> Result<&str, String> {
    if name.len() > MAX_NAME_BYTES {
        return Err(format!("has a name of {} bytes, and the limit is {MAX_NAME_BYTES}", name.len()));
    }
    Ok(name)
}

/// Each of LF, CRLF and CR counts once.
pub(crate) fn count_line_ends(text: &[u8]) -> usize {
    let count = |wanted| text.iter().filter(|&&byte| byte == wanted).count();
    count(b'\n') + count(b'\r') - text.windows(2).filter(|pair| pair == b"\r\n").count()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{UTF_16BE, UTF_16LE};

    use super::*;

    #[test]
    fn text_that_outgrows_its_bytes_is_decoded_whole() {
        let samples = [b"\xff".repeat(999), b"a\xe2\x82".repeat(99), b"\x30\x30\xd8".repeat(333), Vec::new()];
        for bytes in &samples {
            for encoding in [UTF_8, UTF_16LE, UTF_16BE] {
                assert_eq!(decode_as(encoding, bytes), encoding.decode_without_bom_handling(bytes).0);
            }
        }
    }
}
