//! Mutations of whole numbers and whole lines. Most changes of single bytes end in a syntax error.

use std::ops::Range;

const NUMBERS: &str = "0 -0.0 1 -1 2 3 5 7 0.5 0.01 0.0001 1e-9 1e-30 1e-320 90 180 -180 255 360 1000 4096 9999 65536 \
    1000000 999999999 -999999999 2147483647 4294967295 9223372036854775807 18446744073709551615 1e19 3e38 1e300 nan inf";

/// Gives a target these mutations beside libFuzzer's own.
#[macro_export]
macro_rules! mutate_as_text {
    () => {
        libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
            match $crate::text::mutated(&buffer[..size], seed).filter(|text| text.len() <= most) {
                Some(text) => {
                    buffer[..text.len()].copy_from_slice(&text);
                    text.len()
                }
                None => libfuzzer_sys::fuzzer_mutate(buffer, size, most),
            }
        });
        libfuzzer_sys::fuzz_crossover!(|text: &[u8], donor: &[u8], buffer: &mut [u8], seed: u32| {
            let text = $crate::text::with_lines_of(text, donor, &mut fastrand::Rng::with_seed(seed.into()));
            let size = text.len().min(buffer.len());
            buffer[..size].copy_from_slice(&text[..size]);
            size
        });
    };
}

fn replaced(text: &[u8], span: Range<usize>, new: &[u8]) -> Vec<u8> {
    [&text[..span.start], new, &text[span.end..]].concat()
}

/// The span of a few whole lines.
fn some_lines(text: &[u8], random: &mut fastrand::Rng) -> Range<usize> {
    let start = text[..random.usize(..=text.len())].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let lines = text[start..].split_inclusive(|&byte| byte == b'\n').take(random.usize(1..=3).pow(2).div_ceil(2));
    start..start + lines.map(<[u8]>::len).sum::<usize>()
}

fn some_number(text: &[u8], random: &mut fastrand::Rng) -> Option<Range<usize>> {
    let is_part = |byte: &&u8| byte.is_ascii_digit() || b".-e".contains(byte);
    let digit = random.choice((0..text.len()).filter(|&at| text[at].is_ascii_digit()).collect::<Vec<_>>())?;
    let before = text[..digit].iter().rev().take_while(is_part).count();
    Some(digit - before..digit + text[digit..].iter().take_while(is_part).count())
}

pub fn with_lines_of(text: &[u8], donor: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let at = some_lines(text, random).end;
    replaced(text, at..at, &donor[some_lines(donor, random)])
}

/// None leaves this turn to libFuzzer.
pub fn mutated(text: &[u8], seed: u32) -> Option<Vec<u8>> {
    let random = &mut fastrand::Rng::with_seed(seed.into());
    match random.u8(..12) {
        0..5 => {
            let number = random.choice(NUMBERS.split(' ').collect::<Vec<_>>())?;
            Some(replaced(text, some_number(text, random)?, number.as_bytes()))
        }
        5 => Some(replaced(text, some_number(text, random)?, &text[some_number(text, random)?])),
        6 => Some(replaced(text, some_lines(text, random), b"")),
        7 => Some(with_lines_of(text, text, random)),
        _ => None,
    }
}
