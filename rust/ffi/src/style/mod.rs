//! The structs of a spline's settings and style. All but the few plain values are generated.

#[cfg(all(test, feature = "cxx"))]
mod every_setting;
mod generated;
mod mirror;
mod range;
mod values;

pub use generated::*;
pub(crate) use mirror::{Arena, Mirror, read_packed_texts, read_structs};
pub use range::*;
pub use values::*;
