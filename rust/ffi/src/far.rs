//! Far billboards, merged by cell.
