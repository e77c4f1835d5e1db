//! The nearest surface at each sample. Light comes later, so geometry can stream through and be dropped.

use glam::{DAffine3, DVec3, Vec2, Vec3};
use splinelay_core::far::raster::Triangle;
use splinelay_formats::model::Part;

use super::camera::Camera;
use super::paint::{Paint, PaintedTriangle, blend};

/// Packed, since a picture has millions.
#[derive(Clone, Copy, Default)]
pub struct Surface {
    /// One over the depth; zero where there is only sky.
    pub nearness: f32,
    normal: [i16; 3],
    /// Square roots, which spend the bits where the eye needs them.
    color: [u8; 3],
    roughness: u8,
    glow: u8,
}

impl Surface {
    /// In the view's axes.
    pub fn normal(&self) -> Vec3 {
        Vec3::from(self.normal.map(f32::from)) / f32::from(i16::MAX)
    }

    pub fn color(&self) -> Vec3 {
        let root = Vec3::from(self.color.map(f32::from)) / 255.0;
        root * root
    }

    pub fn roughness(&self) -> f32 {
        f32::from(self.roughness) / 255.0
    }

    /// How much of its colour it gives off by itself.
    pub fn glow(&self) -> f32 {
        f32::from(self.glow) / 255.0
    }
}

pub struct Surfaces {
    pub width: usize,
    pub height: usize,
    pub focal_length: f32,
    view_from_world: DAffine3,
    wireframe: bool,
    samples: Vec<Surface>,
}

impl Surfaces {
    pub fn new(camera: &Camera, width: usize, height: usize, wireframe: bool) -> Self {
        let (focal_length, view_from_world) = (camera.focal_length_in_samples(height) as f32, camera.view_from_world());
        Self {
            width,
            height,
            focal_length,
            view_from_world,
            wireframe,
            samples: vec![Surface::default(); width * height],
        }
    }

    pub fn at(&self, column: usize, row: usize) -> &Surface {
        &self.samples[row * self.width + column]
    }

    /// The point at a depth of one that a sample sees, in the view's axes.
    pub fn ray(&self, column: usize, row: usize) -> Vec3 {
        let centre = Vec2::new(self.width as f32, self.height as f32) / 2.0;
        ((Vec2::new(column as f32, row as f32) + 0.5 - centre) / self.focal_length).extend(1.0)
    }

    pub fn draw(&mut self, part: &Part, paint: &Paint, placements: &[DAffine3]) {
        let centre = DVec3::new(self.width as f64 / 2.0, self.height as f64 / 2.0, 1.0);
        let focal_length = f64::from(self.focal_length);
        let mut corners = Vec::new();
        for placement in placements {
            let transform = self.view_from_world * *placement;
            let is_mirrored = transform.matrix3.determinant() < 0.0;
            let for_normals = transform.matrix3.inverse().transpose().as_mat3();
            corners.clear();
            corners.extend(part.positions.iter().map(|position| {
                let seen = transform.transform_point3(position.as_dvec3());
                seen.with_z(0.0) * focal_length + centre * seen.z
            }));
            for vertices in part.triangles() {
                let Some(triangle) = Triangle::new(vertices.map(|vertex| corners[vertex]), self.width, self.height)
                else {
                    continue;
                };
                let shows_front = triangle.is_anticlockwise != is_mirrored;
                if shows_front || paint.is_double_sided {
                    let side = if shows_front { 1.0 } else { -1.0 };
                    let normals =
                        vertices.map(|vertex| (for_normals * part.normals[vertex]).normalize_or_zero() * side);
                    let painted = paint.on(part, vertices);
                    let edge = |end: usize| (part.positions[vertices[end]] - part.positions[vertices[0]]) * side;
                    let tangents = painted.tangents(|| [1, 2].map(|end| transform.matrix3.as_mat3() * edge(end)));
                    self.fill(&triangle, normals, tangents, &painted);
                }
            }
        }
    }

    fn fill(
        &mut self,
        triangle: &Triangle,
        normals: [Vec3; 3],
        tangents: Option<[Vec3; 2]>,
        painted: &PaintedTriangle,
    ) {
        /// Half of a wire's width, in samples.
        const WIRE: f32 = 0.8;
        let steps = triangle.steps();
        let wire_weights = (steps[0] * steps[0] + steps[1] * steps[1]).map(f32::sqrt) * WIRE;
        let byte = |value: f32| (value * 255.0 + 0.5) as u8;
        triangle.scan(|column, row, weights| {
            let (surface, nearness) = (&mut self.samples[row * self.width + column], weights.element_sum());
            if nearness <= surface.nearness {
                return;
            }
            let Some(color) = painted.color([column, row], weights, steps) else { return };
            let emission = painted.emission(weights, steps);
            let glow = emission.max_element().clamp(0.0, 1.0);
            let mut color = color * (1.0 - glow) + emission;
            if self.wireframe {
                color = if weights.cmplt(wire_weights).any() { Vec3::splat(0.01) } else { color.lerp(Vec3::ONE, 0.25) };
            }
            let normal = blend(normals, weights).normalize_or(Vec3::NEG_Z);
            let normal = tangents.map_or(normal, |tangents| painted.tilt(normal, tangents, weights, steps));
            *surface = Surface {
                nearness,
                normal: normal.to_array().map(|part| (part * f32::from(i16::MAX)) as i16),
                color: color.to_array().map(|part| byte(part.sqrt())),
                roughness: byte(painted.roughness(weights, steps)),
                glow: byte(glow),
            };
        });
    }
}
