//! Scan conversion in homogeneous coordinates, after Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous
//! Coordinates" (1997). It needs no clipping, and two triangles that share an edge leave no gap.

use glam::{DVec3, Vec3};

pub struct Triangle {
    /// For each corner, its barycentric weight divided by depth, as a plane over (x, y, 1).
    planes: [DVec3; 3],
    rows: std::ops::Range<usize>,
    width: usize,
    /// As seen on the screen, with Y down.
    pub is_anticlockwise: bool,
}

/// The first sample whose centre is at or past `position`.
fn first_sample(position: f64, count: usize) -> usize {
    (position - 0.5).ceil().clamp(0.0, count as f64) as usize
}

impl Triangle {
    /// A corner is (x·w, y·w, w), where w is its depth, or 1 without perspective. None if it covers no sample.
    pub fn new(corners: [DVec3; 3], width: usize, height: usize) -> Option<Self> {
        let [a, b, c] = corners;
        let mut rows = 0..height;
        if corners.iter().all(|corner| corner.z > 0.0) {
            let [a, b, c] = corners.map(|corner| corner.truncate() / corner.z);
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            rows = first_sample(low.y, height)..first_sample(high.y, height);
            if rows.is_empty() || first_sample(low.x, width) == first_sample(high.x, width) {
                return None;
            }
        } else if corners.iter().all(|corner| corner.z <= 0.0) {
            return None;
        }
        let determinant = a.dot((b - a).cross(c - a));
        let planes = [b.cross(c), c.cross(a), a.cross(b)].map(|plane| plane / determinant);
        determinant.is_normal().then_some(Self { planes, rows, width, is_anticlockwise: determinant < 0.0 })
    }

    /// Calls `visit` with the column, the row and the planes' values of each sample inside.
    pub fn scan(&self, mut visit: impl FnMut(usize, usize, Vec3)) {
        // Dividing by the determinant rounds differently in two neighbours, so let them overlap by a hair.
        const OVERLAP: f64 = 1e-7;
        let slope = DVec3::from(self.planes.map(|plane| plane.x));
        for row in self.rows.clone() {
            let at_left = DVec3::from(self.planes.map(|plane| plane.y * (row as f64 + 0.5) + plane.z));
            let (mut from, mut to) = (0.0f64, self.width as f64);
            for (slope, at_left) in slope.to_array().into_iter().zip(at_left.to_array()) {
                if slope > 0.0 {
                    from = from.max(-at_left / slope - OVERLAP);
                } else if slope < 0.0 {
                    to = to.min(-at_left / slope + OVERLAP);
                } else if at_left < 0.0 {
                    to = 0.0;
                }
            }
            for column in first_sample(from, self.width)..first_sample(to, self.width) {
                visit(column, row, (at_left + slope * (column as f64 + 0.5)).as_vec3());
            }
        }
    }

    /// How the planes' values change from one column to the next, and from one row to the next.
    pub fn steps(&self) -> [Vec3; 2] {
        [0, 1].map(|axis| Vec3::from(self.planes.map(|plane| plane[axis] as f32)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn covered(corners: [[f64; 3]; 3]) -> Vec<(usize, usize)> {
        let mut samples = Vec::new();
        if let Some(triangle) = Triangle::new(corners.map(DVec3::from), 8, 8) {
            triangle.scan(|column, row, _| samples.push((column, row)));
        }
        samples
    }

    #[test]
    fn two_halves_of_a_square_cover_it() {
        let mut samples = covered([[1.0, 1.0, 1.0], [15.0, 3.0, 3.0], [10.0, 10.0, 2.0]]);
        samples.extend(covered([[1.0, 1.0, 1.0], [10.0, 10.0, 2.0], [7.0, 35.0, 7.0]]));
        samples.sort_unstable();
        samples.dedup();
        assert_eq!(samples, (1..5).flat_map(|column| (1..5).map(move |row| (column, row))).collect::<Vec<_>>());
    }

    #[test]
    fn a_floor_that_passes_behind_the_eye_stays_below_the_horizon() {
        let project = |[x, depth]: [f64; 2]| [4.0 * x + 4.0 * depth, 4.0 + 4.0 * depth, depth];
        let samples = covered([[-1000.0, 100.0], [1000.0, 100.0], [0.0, -100.0]].map(project));
        assert_eq!(samples.len(), 32);
        assert!(samples.iter().all(|&(_, row)| row >= 4));
    }
}
