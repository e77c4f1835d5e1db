//! The core, through its public API. One binary, so that the tests share their helpers and link once.

mod channels;
mod clearing;
mod collision;
mod determinism;
mod edits;
mod far;
mod fits;
mod frames;
mod geometry;
mod ground;
mod layers;
mod lofts;
mod model;
mod overrides;
mod patches;
mod path;
mod queries;
mod randomness;
mod scenes;
mod segments;
mod shape;
mod support;
mod terrain;
mod triangles;
mod variety;
mod zones;
