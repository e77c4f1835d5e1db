//! Decoded textures, with mipmaps and trilinear filtering.

use std::sync::LazyLock;

use glam::{Vec2, Vec4};
use image::{RgbaImage, imageops};
use splinelay_formats::material::{MAX_PIXELS, Texture, Wrap, linear_from_srgb};

/// A preview has no use for more detail than this, in texels a side.
const LARGEST: u32 = 2048;

static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(|byte| linear_from_srgb(byte as u8) as f32));
static SHARES: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(|byte| byte as f32 / 255.0));

/// What a texture's bytes mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    /// Colours.
    Srgb,
    /// Normals and roughness.
    Linear,
}

pub struct Mipmaps {
    levels: Vec<RgbaImage>,
    wrap: [Wrap; 2],
    is_blocky: bool,
    /// The number that each byte of red, green or blue stands for.
    values: &'static [f32; 256],
}

impl Mipmaps {
    pub fn decode(texture: &Texture, encoding: Encoding) -> Result<Self, String> {
        let ([width, height], rgba) = splinelay_decoders::picture(&texture.image.bytes, MAX_PIXELS)?;
        let mut level = RgbaImage::from_raw(width, height, rgba).expect("each pixel has four bytes");
        let mut levels = Vec::new();
        while level.width().max(level.height()) > 1 {
            let half = imageops::thumbnail(&level, (level.width() / 2).max(1), (level.height() / 2).max(1));
            levels.extend(
                Some(std::mem::replace(&mut level, half)).filter(|full| full.width().max(full.height()) <= LARGEST),
            );
        }
        levels.push(level);
        let values = if encoding == Encoding::Srgb { &*LINEAR } else { &*SHARES };
        Ok(Self { levels, wrap: texture.wrap(), is_blocky: texture.is_blocky(), values })
    }

    /// Linear RGBA. `steps` are how far `uv` moves to the next column and to the next row.
    pub fn sample(&self, uv: Vec2, steps: [Vec2; 2]) -> Vec4 {
        const MOST_ANISOTROPY: f32 = 8.0;
        let [across, down] = steps.map(|step| (step * size(&self.levels[0])).length());
        // Supersampling hides some aliasing, so lean toward the shorter step: a road stays sharp into the distance.
        let texels = across.min(down).max(across.max(down) / MOST_ANISOTROPY);
        if texels <= 1.0 || texels.is_nan() {
            let finest = &self.levels[0];
            return if self.is_blocky { self.texel(finest, uv * size(finest)) } else { self.bilinear(finest, uv) };
        }
        let level = texels.log2().min((self.levels.len() - 1) as f32);
        let [finer, coarser] =
            [level.floor(), level.ceil()].map(|level| self.bilinear(&self.levels[level as usize], uv));
        finer.lerp(coarser, level.fract())
    }

    fn bilinear(&self, level: &RgbaImage, uv: Vec2) -> Vec4 {
        let place = uv * size(level) - 0.5;
        let (corner, part) = (place.floor(), place - place.floor());
        let row =
            |down: Vec2| self.texel(level, corner + down).lerp(self.texel(level, corner + down + Vec2::X), part.x);
        row(Vec2::ZERO).lerp(row(Vec2::Y), part.y)
    }

    fn texel(&self, level: &RgbaImage, place: Vec2) -> Vec4 {
        let wrap = |wrap: Wrap, place: f32, count: u32| {
            let (index, count) = (place.floor() as i32, count as i32);
            (match wrap {
                _ if (0..count).contains(&index) => index,
                Wrap::Repeat => index.rem_euclid(count),
                Wrap::Clamp => index.clamp(0, count - 1),
                Wrap::Mirror => index.rem_euclid(2 * count).min(2 * count - 1 - index.rem_euclid(2 * count)),
            }) as u32
        };
        let (x, y) = (wrap(self.wrap[0], place.x, level.width()), wrap(self.wrap[1], place.y, level.height()));
        let [red, green, blue, alpha] = level.get_pixel(x, y).0;
        let [red, green, blue] = [red, green, blue].map(|byte| self.values[usize::from(byte)]);
        Vec4::new(red, green, blue, f32::from(alpha) / 255.0)
    }
}

fn size(level: &RgbaImage) -> Vec2 {
    Vec2::new(level.width() as f32, level.height() as f32)
}
