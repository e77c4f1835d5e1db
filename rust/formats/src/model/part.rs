//! Triangles that share a material, a level of detail and a set of attributes.

use glam::{DAffine3, Vec2, Vec3, Vec4};

/// Each attribute is empty, or as long as `positions`.
#[derive(Clone, Debug, Default)]
pub struct Part {
    pub lod: usize,
    /// An index into the model's materials.
    pub slot: usize,
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<Vec4>,
    /// As in glTF, V runs down the picture.
    pub uv_sets: Vec<Vec<Vec2>>,
    /// Linear RGBA.
    pub colors: Vec<Vec4>,
    pub indices: Vec<u32>,
}

impl Part {
    /// The vertices of each triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        self.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|corner| corner as usize))
    }

    /// A mirroring transform also flips the winding and the tangents' signs, so nothing turns inside out.
    pub(super) fn transform(&mut self, transform: &DAffine3) {
        let linear = transform.matrix3;
        let sign = if linear.determinant() < 0.0 { -1.0 } else { 1.0 };
        // The cofactor matrix, which unlike the inverse exists for a flattened node too.
        let (x, y, z) = (linear.x_axis, linear.y_axis, linear.z_axis);
        let for_normals = glam::DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * sign;
        for position in &mut self.positions {
            *position = transform.transform_point3(position.as_dvec3()).as_vec3();
        }
        for normal in &mut self.normals {
            *normal = (for_normals * normal.as_dvec3()).normalize_or_zero().as_vec3();
        }
        for tangent in &mut self.tangents {
            let direction = (linear * tangent.truncate().as_dvec3()).normalize_or_zero();
            *tangent = direction.as_vec3().extend(tangent.w * sign as f32);
        }
        if sign < 0.0 {
            self.indices.chunks_exact_mut(3).for_each(|triangle| triangle.swap(1, 2));
        }
    }

    /// Gives each triangle vertices of its own, which is how glTF shades a mesh without normals.
    pub(super) fn unweld(&mut self) {
        fn spread<T: Copy>(values: &mut Vec<T>, indices: &[u32]) {
            if !values.is_empty() {
                *values = indices.iter().map(|&index| values[index as usize]).collect();
            }
        }
        spread(&mut self.positions, &self.indices);
        spread(&mut self.normals, &self.indices);
        spread(&mut self.tangents, &self.indices);
        spread(&mut self.colors, &self.indices);
        self.uv_sets.iter_mut().for_each(|set| spread(set, &self.indices));
        self.indices = (0..self.indices.len() as u32).collect();
    }

    /// Makes every normal and tangent unit. A missing or zero normal becomes that of the triangles around it.
    pub(crate) fn repair_directions(&mut self) {
        self.normals.resize(self.positions.len(), Vec3::ZERO);
        let mut from_faces = vec![glam::DVec3::ZERO; self.positions.len()];
        for triangle in self.triangles() {
            let [a, b, c] = triangle.map(|vertex| self.positions[vertex].as_dvec3());
            triangle.iter().for_each(|&vertex| from_faces[vertex] += (b - a).cross(c - a));
        }
        for (normal, from_faces) in self.normals.iter_mut().zip(from_faces) {
            *normal = normal.normalize_or(from_faces.normalize_or(glam::DVec3::Y).as_vec3());
        }
        for (tangent, normal) in self.tangents.iter_mut().zip(&self.normals) {
            let direction = tangent.truncate().normalize_or(normal.any_orthonormal_vector());
            *tangent = direction.extend(if tangent.w < 0.0 { -1.0 } else { 1.0 });
        }
    }
}
