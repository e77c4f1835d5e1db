//! Convex hulls, and rays at them.
