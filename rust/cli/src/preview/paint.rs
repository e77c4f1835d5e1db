//! A material as the preview draws it: base colour, holes, bumps, gloss and glow.

use glam::{Affine2, Vec2, Vec3, Vec4};
use splinelay_formats::material::{Alpha, Material, TextureUse};
use splinelay_formats::model::Part;

use super::texture::{Encoding, Mipmaps};

/// Stands for the second material of a patch, which shows where its alpha is low.
const SECOND_MATERIAL: Vec4 = Vec4::new(0.10, 0.05, 0.025, 1.0);

pub struct Paint {
    alpha_mixes_materials: bool,
    color: Vec4,
    color_map: Option<Map>,
    glow_map: Option<Map>,
    roughness_map: Option<Map>,
    normal_map: Option<Map>,
    normal_strength: f32,
    pub alpha: Alpha,
    pub is_double_sided: bool,
    roughness: f32,
    emission: Vec3,
}

/// A texture, and how it lies on a mesh.
struct Map {
    mipmaps: Mipmaps,
    uv_set: usize,
    transform: Affine2,
}

/// A texture over one triangle.
#[derive(Clone, Copy)]
struct Mapped<'a> {
    mipmaps: &'a Mipmaps,
    uvs: [Vec2; 3],
}

/// The paint over one triangle. Its methods take a place's weights, and their steps to the next column and row.
pub struct PaintedTriangle<'a> {
    paint: &'a Paint,
    colors: [Vec4; 3],
    color_map: Option<Mapped<'a>>,
    glow_map: Option<Mapped<'a>>,
    roughness_map: Option<Mapped<'a>>,
    normal_map: Option<Mapped<'a>>,
}

/// The mean of a value at three corners, by weights that need not add up to one.
pub fn blend<T: std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>>([a, b, c]: [T; 3], weights: Vec3) -> T {
    (a * weights.x + b * weights.y + c * weights.z) * weights.element_sum().recip()
}

impl Paint {
    /// A texture that cannot be decoded is left out, and its error is returned too.
    pub fn new(material: &Material) -> (Self, Option<String>) {
        let mut error = None;
        let mut decode = |used: Option<TextureUse>, encoding| {
            let TextureUse { texture, uv_set, transform } = used?;
            let mipmaps = Mipmaps::decode(texture, encoding).map_err(|why| error = Some(format!("it {why}"))).ok()?;
            Some(Map { mipmaps, uv_set, transform })
        };
        let glow_map = decode(material.emissive_texture(), Encoding::Srgb);
        let has_lost_glow = glow_map.is_none() && material.emissive_texture().is_some();
        let paint = Self {
            alpha_mixes_materials: false,
            color: material.base_color(),
            color_map: decode(material.base_color_texture(), Encoding::Srgb),
            glow_map,
            roughness_map: decode(material.roughness_texture(), Encoding::Linear),
            normal_map: decode(material.normal_texture(), Encoding::Linear),
            normal_strength: material.normal_strength(),
            alpha: material.alpha(),
            is_double_sided: material.is_double_sided(),
            roughness: material.roughness().clamp(0.0, 1.0),
            emission: if has_lost_glow { Vec3::ZERO } else { material.emission() },
        };
        (paint, error)
    }

    /// A map is seen from outside and without its brushes, so its patches show both sides.
    pub fn for_patches(self) -> Self {
        Self { alpha_mixes_materials: true, is_double_sided: true, ..self }
    }

    pub fn on(&self, part: &Part, vertices: [usize; 3]) -> PaintedTriangle<'_> {
        let colors = vertices.map(|vertex| {
            let color = self.color * part.colors.get(vertex).unwrap_or(&Vec4::ONE);
            if self.alpha_mixes_materials { SECOND_MATERIAL.lerp(color, color.w) } else { color }
        });
        let maps = [&self.color_map, &self.glow_map, &self.roughness_map, &self.normal_map];
        let [color_map, glow_map, roughness_map, normal_map] = maps.map(|map| Some(map.as_ref()?.on(part, vertices)));
        PaintedTriangle { paint: self, colors, color_map, glow_map, roughness_map, normal_map }
    }
}

impl Map {
    fn on(&self, part: &Part, vertices: [usize; 3]) -> Mapped<'_> {
        let uv = |vertex: usize| part.uv_sets.get(self.uv_set).map_or(Vec2::ZERO, |set| set[vertex]);
        Mapped { mipmaps: &self.mipmaps, uvs: vertices.map(|vertex| self.transform.transform_point2(uv(vertex))) }
    }
}

/// Gives white where there is no texture.
fn sample(map: Option<Mapped>, weights: Vec3, steps: [Vec3; 2]) -> Vec4 {
    map.map_or(Vec4::ONE, |Mapped { mipmaps, uvs }| {
        let uv = blend(uvs, weights);
        mipmaps.sample(uv, steps.map(|step| blend(uvs, weights + step) - uv))
    })
}

impl PaintedTriangle<'_> {
    /// None where there is a hole. A see-through surface has one in some of each pixel's samples.
    pub fn color(&self, [column, row]: [usize; 2], weights: Vec3, steps: [Vec3; 2]) -> Option<Vec3> {
        const DITHER: [[f32; 2]; 2] = [[0.125, 0.625], [0.875, 0.375]];
        let color = blend(self.colors, weights) * sample(self.color_map, weights, steps);
        let dither = DITHER[row % 2][column % 2];
        let least = match self.paint.alpha {
            Alpha::Opaque => f32::NEG_INFINITY,
            // Mipmaps thin a net out. Dithering around the cutoff keeps it visible from afar.
            Alpha::Mask(cutoff) => cutoff + (2.0 * dither - 1.0) * cutoff.min(1.0 - cutoff).max(0.0),
            Alpha::Blend => dither,
        };
        (color.w >= least).then_some(color.truncate())
    }

    pub fn emission(&self, weights: Vec3, steps: [Vec3; 2]) -> Vec3 {
        self.paint.emission * sample(self.glow_map, weights, steps).truncate()
    }

    pub fn roughness(&self, weights: Vec3, steps: [Vec3; 2]) -> f32 {
        self.paint.roughness * sample(self.roughness_map, weights, steps).y
    }

    /// Gives the directions of a normal map's right and its up, from the two edges that leave the first corner.
    pub fn tangents(&self, edges: impl FnOnce() -> [Vec3; 2]) -> Option<[Vec3; 2]> {
        let [first, second, third] = self.normal_map?.uvs;
        let ([edge, other_edge], step, other_step) = (edges(), second - first, third - first);
        let sign = step.perp_dot(other_step).signum();
        let along_u = (edge * other_step.y - other_edge * step.y) * sign;
        let along_v = (other_edge * step.x - edge * other_step.x) * sign;
        // V runs down the picture.
        Some([along_u.try_normalize()?, -along_v.try_normalize()?])
    }

    /// Tilts a unit normal as the normal map says.
    pub fn tilt(&self, normal: Vec3, tangents: [Vec3; 2], weights: Vec3, steps: [Vec3; 2]) -> Vec3 {
        let texel = sample(self.normal_map, weights, steps).truncate() * 2.0 - 1.0;
        let [right, up] = tangents.map(|tangent| tangent.reject_from_normalized(normal).normalize_or_zero());
        ((right * texel.x + up * texel.y) * self.paint.normal_strength + normal * texel.z).normalize_or(normal)
    }
}
