//! What all readers of text share.

use std::borrow::Cow;

/// Of an object, a node, a material or an actor. A name is copied and compared for each use.
#[cfg(feature = "files")]
const MAX_NAME_BYTES: usize = 1024;
/// For text in which [`has_lost_letters`].
pub(crate) const NOT_UTF8: &str = "is not UTF-8; save the file as UTF-8";

/// UTF-8, or what a byte order mark names. Bad bytes become U+FFFD, which is harmless in a comment.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, &'static str> {
    check_start(bytes).map(|()| encoding_rs::UTF_8.decode(bytes).0)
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
