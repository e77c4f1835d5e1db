//! Swings a piece's last cross-section round the outside of a bevelled corner, for its triangles and its slabs alike.

use glam::{DMat3, DVec3};

use super::bent::BentPiece;
use crate::curve::path::{Corner, Frame};
use crate::features::pieces::place::CrossSection;
use crate::features::pieces::plan::Course;

pub(super) struct Swing {
    /// This is the corner's place on the path.
    pub pivot: DVec3,
    pub section: CrossSection,
    /// This takes the arriving frame to the leaving one.
    pub turn: DMat3,
    inward: DVec3,
    /// For a draped piece, these are the world's up and the normal of the ground at the corner.
    ground: Option<[DVec3; 2]>,
}

impl Swing {
    pub(super) fn new(piece: &BentPiece, corner: &Corner) -> Self {
        let ([start, end], [before, after]) = (piece.extent(), corner.frames);
        let (section, matrix) = (piece.cross_section(end), |Frame { x, y, z }| DMat3::from_cols(x, y, z));
        let ground = match piece.bend.course {
            Course::Ground { drape: Some(_), up, .. } => {
                let along = section.position - piece.cross_section(end - (end - start) * 0.1).position;
                let normal = along.cross(section.place(DVec3::Y) - section.position).normalize_or(up);
                Some([up, normal]).filter(|_| normal.dot(up).abs() > 0.1)
            }
            _ => None,
        };
        Self {
            pivot: corner.poses[0].position.midpoint(corner.poses[1].position),
            section,
            turn: matrix(after) * matrix(before).transpose(),
            inward: (after.x - before.x * after.x.dot(before.x)).normalize_or(before.y),
            ground,
        }
    }

    /// Gives where a point of the mesh is from the pivot, at a `share` of the way round.
    pub(super) fn arm(&self, point: DVec3, share: f64) -> DVec3 {
        let start = self.section.place(point) - self.pivot;
        // The inside of the corner is covered twice already, so the wedge stops at the path.
        let outer = start - self.inward * start.dot(self.inward).max(0.0);
        let arm = outer.lerp(self.turn * outer, share);
        self.ground.map_or(arm, |[up, normal]| arm - up * ((arm - start).dot(normal) / up.dot(normal)))
    }
}
