//! A material as the preview draws it: base colour, holes, gloss and glow.

use glam::{Affine2, Vec2, Vec3, Vec4};
use image::ImageError;
use splinelay_formats::material::{Alpha, Material};
use splinelay_formats::model::Part;

use super::texture::Mipmaps;

/// Stands for the second material of a patch, which shows where its alpha is low.
const SECOND_MATERIAL: Vec4 = Vec4::new(0.10, 0.05, 0.025, 1.0);

pub struct Paint {
    alpha_mixes_materials: bool,
    color: Vec4,
    texture: Option<(Mipmaps, usize, Affine2)>,
    pub alpha: Alpha,
    pub is_double_sided: bool,
    pub roughness: f32,
    pub emission: Vec3,
}

/// The colour over one triangle.
pub struct PaintedTriangle<'a> {
    alpha: Alpha,
    colors: [Vec4; 3],
    texture: Option<(&'a Mipmaps, [Vec2; 3])>,
}

/// The mean of a value at three corners, by weights that need not add up to one.
pub fn blend<T: std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>>([a, b, c]: [T; 3], weights: Vec3) -> T {
    (a * weights.x + b * weights.y + c * weights.z) * weights.element_sum().recip()
}

impl Paint {
    /// A texture that cannot be decoded is left out, and its error is returned too.
    pub fn new(material: &Material) -> (Self, Option<ImageError>) {
        let used = material.base_color_texture();
        let decoded = used.map(|used| Ok((Mipmaps::decode(used.texture)?, used.uv_set, used.transform))).transpose();
        let (texture, error) = decoded.map_or_else(|error| (None, Some(error)), |texture| (texture, None));
        let paint = Self {
            alpha_mixes_materials: false,
            color: material.base_color(),
            texture,
            alpha: material.alpha(),
            is_double_sided: material.is_double_sided(),
            roughness: material.roughness().clamp(0.0, 1.0),
            emission: material.uniform_emission(),
        };
        (paint, error)
    }

    /// A map is seen from outside and without its brushes, so its patches show both sides.
    pub fn for_patches(self) -> Self {
        Self { alpha_mixes_materials: true, is_double_sided: true, ..self }
    }

    pub fn on(&self, part: &Part, vertices: [usize; 3]) -> PaintedTriangle<'_> {
        let texture = self.texture.as_ref().map(|(mipmaps, uv_set, transform)| {
            let uv = |vertex: usize| part.uv_sets.get(*uv_set).map_or(Vec2::ZERO, |set| set[vertex]);
            (mipmaps, vertices.map(|vertex| transform.transform_point2(uv(vertex))))
        });
        let colors = vertices.map(|vertex| {
            let color = self.color * part.colors.get(vertex).unwrap_or(&Vec4::ONE);
            if self.alpha_mixes_materials { SECOND_MATERIAL.lerp(color, color.w) } else { color }
        });
        PaintedTriangle { alpha: self.alpha, colors, texture }
    }
}

impl PaintedTriangle<'_> {
    /// None where there is a hole. A see-through surface has one in some of each pixel's samples.
    pub fn color(&self, [column, row]: [usize; 2], weights: Vec3, steps: [Vec3; 2]) -> Option<Vec3> {
        const DITHER: [[f32; 2]; 2] = [[0.125, 0.625], [0.875, 0.375]];
        let mut color = blend(self.colors, weights);
        if let Some((mipmaps, uvs)) = self.texture {
            let uv = blend(uvs, weights);
            color *= mipmaps.sample(uv, steps.map(|step| blend(uvs, weights + step) - uv));
        }
        let dither = DITHER[row % 2][column % 2];
        let least = match self.alpha {
            Alpha::Opaque => f32::NEG_INFINITY,
            // Mipmaps thin a net out. Dithering around the cutoff keeps it visible from afar.
            Alpha::Mask(cutoff) => cutoff + (2.0 * dither - 1.0) * cutoff.min(1.0 - cutoff).max(0.0),
            Alpha::Blend => dither,
        };
        (color.w >= least).then_some(color.truncate())
    }
}
