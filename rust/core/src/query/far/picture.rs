//! One mesh, drawn from the side into a tile of the atlas.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec4};

use super::raster::Triangle;
use crate::base::check;
use crate::base::memory::List;
use crate::model::settings::Handle;
use crate::{Error, Mesh, MeshPart, Result};

/// Of a texture or a picture, in pixels.
pub const MAX_PICTURE_SIDE: usize = 16_384;
/// Each pixel is the mean of this many samples, squared.
const SAMPLES_PER_SIDE: usize = 3;
/// Undersides are darker by up to this share, which keeps some form in a billboard that is lit as one flat face.
const SHADING: f32 = 0.4;

/// Rows from the top. Red, green and blue are sRGB, and are not multiplied by alpha.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

/// How a material looks from afar.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialLook {
    pub material: Handle,
    /// Linear. It multiplies the texture and the vertex colours.
    pub color: Vec4,
    /// It repeats over the first UV set.
    pub texture: Option<Picture>,
    /// Where alpha is below this there is a hole, so zero is opaque.
    pub alpha_cutoff: f32,
}

impl Default for MaterialLook {
    fn default() -> Self {
        Self { material: 0, color: Vec4::ONE, texture: None, alpha_cutoff: 0.0 }
    }
}

impl MaterialLook {
    pub(super) fn check(&self) -> Result<()> {
        self.color.to_array().into_iter().try_for_each(|channel| check::between("color", channel.into(), 0.0, 1e4))?;
        check::between("alpha_cutoff", self.alpha_cutoff.into(), 0.0, 1.0)?;
        self.texture.as_ref().map_or(Ok(()), Picture::check)
    }
}

impl Picture {
    pub(super) fn check(&self) -> Result<()> {
        check::between("width", self.width as f64, 1.0, MAX_PICTURE_SIDE as f64)?;
        check::between("height", self.height as f64, 1.0, MAX_PICTURE_SIDE as f64)?;
        if self.pixels.len() != self.width * self.height {
            return Err(Error::invalid("pixels", "expected the width times the height"));
        }
        Ok(())
    }

    /// The nearest pixel, as linear RGBA.
    fn sample(&self, uv: Vec2, linear: &[f32; 256]) -> Vec4 {
        let place = (uv - uv.floor()) * Vec2::new(self.width as f32, self.height as f32);
        let (column, row) = ((place.x as usize).min(self.width - 1), (place.y as usize).min(self.height - 1));
        let [red, green, blue, alpha] = self.pixels[row * self.width + column];
        Vec3::from([red, green, blue].map(|byte| linear[usize::from(byte)])).extend(f32::from(alpha) / 255.0)
    }
}

/// What a billboard shows of a piece: its wider side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct View {
    is_along_x: bool,
    /// To the right and up, from the pivot.
    pub min: DVec2,
    pub max: DVec2,
}

impl View {
    pub(super) fn of(mesh: &Mesh) -> Self {
        let size = mesh.bounds.size();
        let view = Self { is_along_x: size.y > size.x, min: DVec2::ZERO, max: DVec2::ZERO };
        Self { min: view.see(mesh.bounds.min).truncate(), max: view.see(mesh.bounds.max).truncate(), ..view }
    }

    /// To the right, up and away.
    fn see(&self, point: DVec3) -> DVec3 {
        if self.is_along_x { DVec3::new(point.y, point.z, point.x) } else { DVec3::new(point.x, point.z, -point.y) }
    }
}

/// A square of samples.
pub(super) struct Canvas {
    side: usize,
    /// Linear RGBA.
    colors: Vec<Vec4>,
    /// For each byte of sRGB.
    linear: [f32; 256],
}

impl Canvas {
    pub(super) fn new(pixels: usize) -> Result<Self> {
        let decode = |byte: usize| match byte as f64 / 255.0 {
            encoded if encoded <= 0.04045 => (encoded / 12.92) as f32,
            encoded => libm::pow((encoded + 0.055) / 1.055, 2.4) as f32,
        };
        let side = pixels * SAMPLES_PER_SIDE;
        Ok(Self { side, colors: filled(side * side, Vec4::ZERO)?, linear: std::array::from_fn(decode) })
    }

    pub(super) fn copy(&mut self, picture: &Picture) {
        for (index, color) in self.colors.iter_mut().enumerate() {
            let place = Vec2::new((index % self.side) as f32, (index / self.side) as f32);
            *color = picture.sample((place + 0.5) / self.side as f32, &self.linear);
        }
    }

    /// Draws both sides of the finest LOD. `look` gives that of a slot.
    pub(super) fn draw<'a>(&mut self, mesh: &Mesh, look: impl Fn(usize) -> &'a MaterialLook) -> Result<()> {
        let (view, side) = (View::of(mesh), self.side);
        let to_samples = DVec2::splat(side as f64) / (view.max - view.min).max(DVec2::splat(1e-9));
        let mut depths = filled(side * side, f32::INFINITY)?;
        for part in mesh.parts.iter().filter(|part| part.lod == 0) {
            let look = look(part.slot as usize);
            for vertices in part.indices.as_chunks::<3>().0 {
                let seen = vertices.map(|vertex| view.see(mesh.to_piece.apply(part.position(vertex))));
                let corner = |p: DVec3| (DVec2::new(p.x - view.min.x, view.max.y - p.y) * to_samples).extend(1.0);
                let Some(triangle) = Triangle::new(seen.map(corner), side, side) else { continue };
                let distances = Vec3::from(seen.map(|point| point.z as f32));
                let [a, b, c] = vertices.map(|vertex| shaded(mesh, part, vertex as usize, look));
                triangle.scan(|column, row, weights| {
                    let (index, depth) = (row * side + column, distances.dot(weights));
                    if depth >= depths[index] {
                        return;
                    }
                    let mut color = a.0 * weights.x + b.0 * weights.y + c.0 * weights.z;
                    if let Some(texture) = &look.texture {
                        color *= texture.sample(a.1 * weights.x + b.1 * weights.y + c.1 * weights.z, &self.linear);
                    }
                    if look.alpha_cutoff == 0.0 || color.w >= look.alpha_cutoff {
                        (depths[index], self.colors[index]) = (depth, color.with_w(1.0));
                    }
                });
            }
        }
        Ok(())
    }

    /// The pixels, in a square that is larger by `margin` on each side.
    pub(super) fn develop(&self, margin: usize) -> Result<Vec<[u8; 4]>> {
        let inner = self.side / SAMPLES_PER_SIDE;
        let size = inner + 2 * margin;
        let midpoints: Vec<f32> = self.linear.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0).collect();
        let encode = |value: f32| midpoints.partition_point(|&midpoint| midpoint < value) as u8;
        let mut pixels = filled(size * size, [0; 4])?;
        for (row, column) in (0..inner * inner).map(|index| (index / inner, index % inner)) {
            let samples = (0..SAMPLES_PER_SIDE * SAMPLES_PER_SIDE).map(|sample| {
                let line = row * SAMPLES_PER_SIDE + sample / SAMPLES_PER_SIDE;
                self.colors[line * self.side + column * SAMPLES_PER_SIDE + sample % SAMPLES_PER_SIDE]
            });
            let sum: Vec4 = samples.map(|color| color.with_w(1.0) * color.w).sum();
            if sum.w > 0.0 {
                let [red, green, blue] = (sum.truncate() / sum.w).to_array().map(encode);
                let alpha = sum.w * 255.0 / (SAMPLES_PER_SIDE * SAMPLES_PER_SIDE) as f32 + 0.5;
                pixels[(row + margin) * size + column + margin] = [red, green, blue, alpha as u8];
            }
        }
        bleed(&mut pixels, size);
        Ok(pixels)
    }
}

pub(super) fn filled<T: Clone>(count: usize, value: T) -> Result<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(count)?;
    values.resize(count, value);
    Ok(values)
}

/// A vertex's colour, and its UV.
fn shaded(mesh: &Mesh, part: &MeshPart, vertex: usize, look: &MaterialLook) -> (Vec4, Vec2) {
    let normal = mesh.to_piece.rotation * (Vec3::from(part.normals[vertex]).as_dvec3() * mesh.to_piece.scale.signum());
    let light = 1.0 - SHADING * (1.0 - normal.z as f32) / 2.0;
    let color = part.colors.get(vertex).map_or(Vec4::ONE, |&color| color.into()) * look.color;
    (color * Vec3::splat(light).extend(1.0), part.uv_sets.first().map_or(Vec2::ZERO, |set| set[vertex].into()))
}

/// Gives each clear pixel the colour of the nearest that is not, so that filtering leaves no dark fringe.
fn bleed(pixels: &mut [[u8; 4]], size: usize) {
    let mut is_known: List<bool> = pixels.iter().map(|pixel| pixel[3] > 0).collect();
    // Each pixel joins the queue once.
    let mut queue = List::with_capacity(pixels.len());
    queue.extend((0..pixels.len()).filter(|&index| is_known[index]));
    let mut next = 0;
    while let Some(&index) = queue.get(next) {
        next += 1;
        let (row, column, [red, green, blue, _]) = (index / size, index % size, pixels[index]);
        let around =
            [(row, column.wrapping_sub(1)), (row, column + 1), (row.wrapping_sub(1), column), (row + 1, column)];
        for (row, column) in around.into_iter().filter(|&(row, column)| row < size && column < size) {
            if !std::mem::replace(&mut is_known[row * size + column], true) {
                pixels[row * size + column] = [red, green, blue, 0];
                queue.push(row * size + column);
            }
        }
    }
}
