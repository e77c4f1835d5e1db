//! Heightmaps without a header. Only the scene can say what their samples are, so a wrong word must not pass unseen.

use super::grid::{FLOAT_RANGE, Grid, Samples};

/// The roughness of white noise is the square root of two.
const NOISE: f64 = 1.2;
/// Another type is suspected if it makes the ground this many times as smooth.
const SMOOTHER: f64 = 3.0;
/// A smaller grid can be as rough as noise by design.
const LEAST_JUDGED_SIDE: usize = 8;
const MOST_JUDGED_ROWS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Number {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy, PartialEq)]
pub struct SampleType {
    number: Number,
    bytes: usize,
    is_big_endian: bool,
}

const fn little(number: Number, bytes: usize) -> SampleType {
    SampleType { number, bytes, is_big_endian: false }
}

const fn big(number: Number, bytes: usize) -> SampleType {
    SampleType { number, bytes, is_big_endian: true }
}

/// Of types that read a file equally well, a message names the first.
pub const SAMPLE_TYPES: [(&str, SampleType); 14] = [
    ("u8", little(Number::Unsigned, 1)),
    ("i8", little(Number::Signed, 1)),
    ("u16le", little(Number::Unsigned, 2)),
    ("u16be", big(Number::Unsigned, 2)),
    ("i16le", little(Number::Signed, 2)),
    ("i16be", big(Number::Signed, 2)),
    ("f32le", little(Number::Float, 4)),
    ("f32be", big(Number::Float, 4)),
    ("u32le", little(Number::Unsigned, 4)),
    ("u32be", big(Number::Unsigned, 4)),
    ("i32le", little(Number::Signed, 4)),
    ("i32be", big(Number::Signed, 4)),
    ("f64le", little(Number::Float, 8)),
    ("f64be", big(Number::Float, 8)),
];

impl SampleType {
    /// Gives the type that files with this extension usually have, if they are raw.
    pub fn usual(extension: &str) -> Option<Self> {
        match extension {
            "r8" => Some(little(Number::Unsigned, 1)),
            "r16" | "raw" => Some(little(Number::Unsigned, 2)),
            "r32" => Some(little(Number::Float, 4)),
            "hgt" => Some(big(Number::Signed, 2)),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        SAMPLE_TYPES.iter().find(|(_, kind)| *kind == self).map_or("", |(name, _)| name)
    }

    fn value(self, bytes: &[u8]) -> f64 {
        let push = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        let bits = if self.is_big_endian { bytes.iter().fold(0, push) } else { bytes.iter().rev().fold(0, push) };
        let unused = 64 - 8 * self.bytes;
        match (self.number, self.bytes) {
            (Number::Unsigned, _) => bits as f64,
            (Number::Signed, _) => ((bits << unused).cast_signed() >> unused) as f64,
            (Number::Float, 4) => f32::from_bits(bits as u32).into(),
            (Number::Float, _) => f64::from_bits(bits),
        }
    }

    fn range(self) -> [f64; 2] {
        let count = (1_u128 << (8 * self.bytes)) as f64;
        match self.number {
            Number::Unsigned => [0.0, count - 1.0],
            Number::Signed => [-count / 2.0, count / 2.0 - 1.0],
            Number::Float => FLOAT_RANGE,
        }
    }
}

pub struct RawFile<'a> {
    pub bytes: &'a [u8],
    /// The columns and rows, unless the file is a square.
    pub stated: Option<[usize; 2]>,
}

impl RawFile<'_> {
    fn size(&self, kind: SampleType) -> Option<[usize; 2]> {
        let [columns, rows] = self.stated.unwrap_or([(self.bytes.len() / kind.bytes).isqrt(); 2]);
        (columns.saturating_mul(rows).saturating_mul(kind.bytes) == self.bytes.len()).then_some([columns, rows])
    }

    pub fn read(&self, kind: SampleType) -> Result<Grid, String> {
        let Some(size @ [columns, rows]) = self.size(kind) else {
            let each = ["one", "two", "four", "eight"][kind.bytes.ilog2() as usize];
            let wanted = match self.stated {
                Some(_) => format!("{each} for each of `samples`"),
                None => "a square; give `samples`".to_owned(),
            };
            let other = self.smoothest().map_or(", or another `sample_type`".to_owned(), |(name, _)| {
                format!(", or `sample_type = \"{name}\"`, with which it fits")
            });
            let other = if self.stated.is_some() { other.replacen(", or", "; change that, or give", 1) } else { other };
            return Err(format!("holds {} bytes, which is not {wanted}{other}", self.bytes.len()));
        };
        Grid::check_size(columns, rows)?;
        let values = self.bytes.chunks_exact(kind.bytes).map(|bytes| kind.value(bytes));
        let samples = match (kind.number, kind.bytes) {
            (Number::Unsigned, ..=2) => Samples::Short(values.map(|value| value as u16).collect()),
            _ => Samples::Float(values.map(|value| value as f32).collect()),
        };
        Grid::new(size, samples, kind.range())
    }

    /// Says so if the heights look like noise. A type that the scene has named is doubted only on both counts.
    pub fn doubt(&self, kind: SampleType, is_named: bool) -> Option<String> {
        self.size(kind).filter(|size| size.iter().all(|&side| side >= LEAST_JUDGED_SIDE))?;
        let own = self.roughness(kind)?;
        let better = self.smoothest().filter(|&(_, roughness)| roughness * SMOOTHER < own);
        let is_doubted = if is_named { own > NOISE && better.is_some() } else { own > NOISE || better.is_some() };
        let cure = better.map_or("check `sample_type` and `samples`".to_owned(), |(name, _)| {
            format!("they are smooth with `sample_type = \"{name}\"`")
        });
        is_doubted.then(|| format!("read as {}, the heights look like noise; {cure}", kind.name()))
    }

    /// Gives the type that fits the file's length and makes the smoothest ground of it, with that roughness.
    fn smoothest(&self) -> Option<(&'static str, f64)> {
        let fitting =
            SAMPLE_TYPES.iter().filter(|(_, kind)| self.size(*kind).is_some_and(|size| size[0].min(size[1]) > 1));
        let judged = fitting.map(|&(name, kind)| (name, self.roughness(kind).unwrap_or(f64::INFINITY)));
        // A float's bits, read as a whole number, are about as smooth as the float.
        judged.reduce(|best, next| if next.1 * 1.5 < best.1 { next } else { best })
    }

    /// Gives the typical step between neighbours, in standard deviations of the heights. Flat ground has none.
    fn roughness(&self, kind: SampleType) -> Option<f64> {
        let [columns, rows] = self.size(kind)?;
        let at = |column, row| kind.value(&self.bytes[(row * columns + column) * kind.bytes..][..kind.bytes]);
        let (mut count, mut sum, mut squares, mut steps, mut first) = (0.0, 0.0, 0.0, 0.0, None);
        for row in (1..rows).step_by(rows.div_ceil(MOST_JUDGED_ROWS).max(1)) {
            for column in (1..columns).step_by(columns.div_ceil(8192).max(1)) {
                let [here, left, above] = [at(column, row), at(column - 1, row), at(column, row - 1)];
                // Such samples are holes.
                if [here, left, above].iter().all(|value| value.abs() < 3e38 && *value != -32768.0) {
                    let height = here - *first.get_or_insert(here);
                    (count, sum, squares) = (count + 1.0, sum + height, squares + height * height);
                    steps += ((here - left) * (here - left) + (here - above) * (here - above)) / 2.0;
                }
            }
        }
        Some((steps / (squares - sum * sum / count)).sqrt()).filter(|roughness| roughness.is_finite())
    }
}
