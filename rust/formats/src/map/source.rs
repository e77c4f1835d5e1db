//! A map's bytes, which are never re-encoded: all its syntax is ASCII, so it is read one code unit at a time.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use splinelay_core::memory::{Gather, List};

use crate::diagnostic::Diagnostic;
use crate::text::decode_as;

pub(super) struct Source {
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    /// The length of the byte order mark.
    start: usize,
}

impl Source {
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        let (encoding, start) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
        Self { bytes, encoding, start }
    }

    fn offset(&self, unit: usize) -> usize {
        self.start + if self.encoding == UTF_8 { unit } else { 2 * unit }
    }

    /// One byte for each code unit, which is above 127 for all but ASCII.
    pub(super) fn units(&self) -> Cow<'_, [u8]> {
        let body = &self.bytes[self.start..];
        if self.encoding == UTF_8 {
            return body.into();
        }
        let low = usize::from(self.encoding == UTF_16BE);
        let units = body.as_chunks::<2>().0.iter();
        units.map(|unit| if unit[1 - low] == 0 { unit[low] } else { u8::MAX }).gather().into()
    }

    pub(super) fn text(&self, span: Range<usize>) -> Cow<'_, str> {
        decode_as(self.encoding, &self.bytes[self.offset(span.start)..self.offset(span.end)])
    }

    pub(super) fn locate(&self, path: &Path, span: Range<usize>, message: String) -> Box<Diagnostic> {
        let start = self.text(0..span.start).len();
        let whole = decode_as(self.encoding, &self.bytes[self.start..]);
        Diagnostic::new(path, message).at_column(&whole, start..start + self.text(span).len())
    }

    /// The bytes with some spans replaced by ASCII text. The spans come in order.
    pub(super) fn edited(&self, edits: impl Iterator<Item = (Range<usize>, String)>) -> Vec<u8> {
        let (mut bytes, mut copied) = (List::with_capacity(self.bytes.len()), 0);
        for (span, text) in edits {
            bytes.extend_from_slice(&self.bytes[copied..self.offset(span.start)]);
            if self.encoding == UTF_8 {
                bytes.extend(text.bytes());
            } else {
                let order = if self.encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
                bytes.extend(text.encode_utf16().flat_map(order));
            }
            copied = self.offset(span.end);
        }
        bytes.extend_from_slice(&self.bytes[copied..]);
        bytes.into()
    }
}
