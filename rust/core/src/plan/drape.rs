//! How a draped piece lies on the ground: on a row of rays for each step along it, with three across a wide base.

use glam::DVec2;

use super::assets::Assets;
use super::sinking::MOST_SLOPE;
use super::variants::Variants;
use crate::Bounds;
use crate::site::{Contact, Footing};

const MOST_STEPS: f64 = 256.0;
/// In centimetres. A base that is no wider, such as a fence's, stays level across.
const NARROW: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Drape {
    /// Each piece has one more row of rays than this.
    pub steps: usize,
    /// These are the middle of the meshes' base and half its width, before any scale. The half is zero if it is narrow.
    pub middle: f64,
    pub half_width: f64,
}

impl Drape {
    /// `step` is the longest distance between two rows.
    pub(super) fn new(step: f64, variants: &Variants, assets: &Assets) -> Self {
        let bent = || variants.iter().filter(|variant| !variant.role.is_cap());
        let bases = || bent().filter_map(|variant| Some((assets[variant.asset?].mesh.as_ref()?.base(), variant)));
        let is_wide = bases().any(|(base, variant)| (base.size().y * variant.placing.scale.y).abs() > NARROW);
        let all = bases().map(|(base, _)| base).reduce(|a, b| a.union(&b)).unwrap_or(Bounds::default());
        let longest = bent().map(|variant| variant.length).fold(0.0, f64::max);
        Self {
            steps: (longest / step).ceil().clamp(1.0, MOST_STEPS) as usize,
            middle: all.center().y,
            half_width: if is_wide { all.size().y * 0.5 } else { 0.0 },
        }
    }

    pub(crate) fn rays_across(&self) -> usize {
        if self.half_width > 0.0 { 3 } else { 1 }
    }

    /// Gives where across the mesh a row's rays are.
    pub(super) fn rays(&self) -> impl Iterator<Item = f64> {
        [0.0, -1.0, 1.0].into_iter().take(self.rays_across()).map(|side| self.middle + side * self.half_width)
    }

    /// Gives the height under the mesh's axis at a share of a piece, and how it rises with each unit of the mesh's Y.
    /// `scale` is the piece's across.
    pub(crate) fn line_at(&self, footings: &[Footing], share: f64, scale: f64) -> DVec2 {
        let at = share * self.steps as f64;
        let (row, across) = ((at as usize).min(self.steps - 1), self.rays_across());
        let [before, after] = [row, row + 1].map(|row| self.line(&footings[row * across..][..across], scale));
        let past = at - row as f64;
        before * (1.0 - past) + after * past
    }

    fn line(&self, row: &[Footing], scale: f64) -> DVec2 {
        let is_hit = |footing: &&Footing| footing.contact == Contact::Hit;
        let anchor = row.iter().find(is_hit).unwrap_or(&row[0]).height;
        let most = MOST_SLOPE * self.half_width * scale.abs();
        // An edge that finds no ground, or hangs over a cliff, goes on from the other two.
        let rise =
            |edge: usize| row.get(edge).filter(is_hit).map(|it| it.height - anchor).filter(|rise| rise.abs() <= most);
        let (left, right) = match (rise(1), rise(2)) {
            (None, None) => return DVec2::new(anchor, 0.0),
            (left, right) => (left.or(right.map(|right| -right)), right.or(left.map(|left| -left))),
        };
        let [left, right] = [left, right].map(Option::unwrap_or_default);
        // Over a crest or a hollow, the line is as far from the middle as from the edges.
        let slope = (right - left) / (2.0 * self.half_width);
        DVec2::new(anchor + (left + right) * 0.25 - slope * self.middle, slope)
    }
}
