//! Lofts: a profile, swept along the path.
