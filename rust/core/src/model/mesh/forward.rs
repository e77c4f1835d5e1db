//! Tells whether a mesh seems to have been modelled across the way that it is laid.
//!
//! Many right pieces are wider than they are long, such as sleepers, planks and a tunnel's rings. So only two shapes are
//! doubted: a panel that faces along the spline, and a tile whose kerbs lie across it.

use std::sync::OnceLock;

use glam::DVec3;

use super::Mesh;
use crate::Axis;
use crate::base::triangle::fall_to;

/// A panel is at least this many times as wide, and half as many times as high, as it is thick.
const PANEL_RATIO: f64 = 4.0;
/// A tile's kerbs rise by at least this share of its length.
const LEAST_KERB: f64 = 0.004;
/// A tile's kerbs are looked for this far from its middle, as a share of its size.
const KERB_PLACE: f64 = 0.48;

#[derive(Default)]
struct Verdict(OnceLock<bool>);

impl Mesh {
    /// Says whether it looks as if its `forward` should be Y. Only the default axis is doubted.
    pub(crate) fn seems_to_run_across(&self) -> bool {
        self.forward == Axis::X && *self.derived.get::<Verdict>().0.get_or_init(|| self.is_panel() || self.is_trough())
    }

    fn piece_triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.finest_parts().flat_map(|part| {
            part.indices.as_chunks().0.iter().map(|corners| corners.map(|corner| self.in_piece(part.position(corner))))
        })
    }

    /// Such pieces stack like cards when they are laid end to end, and hide most of their surface.
    fn is_panel(&self) -> bool {
        let size = self.bounds.size();
        let areas = self.piece_triangles().map(|[a, b, c]| (b - a).cross(c - a).abs()).sum::<DVec3>();
        // Bounds alone cannot tell a panel from an arch, unless it is very thin.
        let ratio = if areas == DVec3::ZERO { 2.5 * PANEL_RATIO } else { PANEL_RATIO };
        size.y > ratio * size.x && size.z > ratio / 2.0 * size.x && areas.x >= areas.y + areas.z
    }

    /// Such a tile is raised at its front and its back, and open to both sides.
    fn is_trough(&self) -> bool {
        let size = self.bounds.size();
        let top = |along: f64, across: f64| {
            let origin = self.bounds.center() + size * DVec3::new(along, across, 0.0);
            self.piece_triangles().filter_map(|corners| Some(-fall_to(corners, origin, 0.0)?.0)).reduce(f64::max)
        };
        let is_open = |across: f64| {
            let floor = top(0.0, across)?;
            Some(top(-KERB_PLACE, across)?.min(top(KERB_PLACE, across)?) - floor > LEAST_KERB * size.x)
        };
        let is_tile = size.y > 0.5 * size.x && size.z < 0.3 * size.x;
        is_tile && [-KERB_PLACE, 0.0, KERB_PLACE].into_iter().all(|across| is_open(across) == Some(true))
    }
}
