//! Far billboards, merged by cell.

pub mod atlas;
pub mod cells;
