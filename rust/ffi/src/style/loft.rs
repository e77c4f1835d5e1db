//! Lofts.
