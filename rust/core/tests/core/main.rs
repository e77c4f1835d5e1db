//! The core, through its public API. One binary, so that the tests share their helpers and link once.

mod determinism;
mod edits;
mod frames;
mod geometry;
mod layers;
mod lofts;
mod model;
mod patches;
mod path;
mod randomness;
mod scenes;
mod segments;
mod support;
mod triangles;
