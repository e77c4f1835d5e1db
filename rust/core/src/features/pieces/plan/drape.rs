//! How a draped piece lies on the ground: on a row of rays for each step along it, with several across a wide base.
//!
//! Each cross-section is sheared onto the line that fits its row. What the ground bows away from that line is added to the
//! mesh itself.

use glam::DVec2;

use super::assets::Assets;
use super::sinking::MOST_SLOPE;
use super::variants::Variants;
use crate::Bounds;
use crate::context::{Contact, Footing};

const MOST_STEPS: f64 = 256.0;
/// In centimetres. A base that is no wider, such as a fence's, stays level across.
const NARROW: f64 = 30.0;
/// In centimetres: how far apart the rays of a row may be.
const RAY_STEP: f64 = 150.0;
const MOST_RAYS_A_SIDE: f64 = 6.0;
/// In centimetres. Ground that is this near to a row's line counts as on it, so that most pieces share their forms.
const SLIGHT_BOW: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Drape {
    /// Each piece has one more row of rays than this.
    pub steps: usize,
    /// These are the middle of the meshes' base and half its width, before any scale. The half is zero if it is narrow.
    pub middle: f64,
    pub half_width: f64,
    /// A row has this many rays on each side of its middle one.
    side_rays: usize,
}

impl Drape {
    /// `step` is the longest distance between two rows.
    pub(super) fn new(step: f64, variants: &Variants, assets: &Assets) -> Self {
        let bent = || variants.iter().filter(|variant| !variant.role.is_cap());
        let bases = || bent().filter_map(|variant| Some((assets[variant.asset?].mesh.as_ref()?.base(), variant)));
        let width = bases().map(|(base, variant)| (base.size().y * variant.placing.scale.y).abs()).fold(0.0, f64::max);
        let is_wide = width > NARROW;
        let all = bases().map(|(base, _)| base).reduce(|a, b| a.union(&b)).unwrap_or(Bounds::default());
        let longest = bent().map(|variant| variant.length).fold(0.0, f64::max);
        Self {
            steps: (longest / step).ceil().clamp(1.0, MOST_STEPS) as usize,
            middle: all.center().y,
            half_width: if is_wide { all.size().y * 0.5 } else { 0.0 },
            side_rays: if is_wide { (width * 0.5 / RAY_STEP).ceil().min(MOST_RAYS_A_SIDE) as usize } else { 0 },
        }
    }

    pub(crate) fn rays_across(&self) -> usize {
        2 * self.side_rays + 1
    }

    /// Gives where across the mesh a row's rays are, from left to right.
    pub(crate) fn rays(self) -> impl Iterator<Item = f64> {
        (0..self.rays_across()).map(move |ray| self.place_of(ray))
    }

    fn place_of(&self, ray: usize) -> f64 {
        self.middle + (ray as f64 - self.side_rays as f64) * self.half_width / self.side_rays.max(1) as f64
    }

    /// Gives the two rows around a share of a piece, and how far past the first that is.
    fn rows_at<'f>(&self, footings: &'f [Footing], share: f64) -> ([&'f [Footing]; 2], f64) {
        let at = share * self.steps as f64;
        let (row, across) = ((at as usize).min(self.steps - 1), self.rays_across());
        ([row, row + 1].map(|row| &footings[row * across..][..across]), at - row as f64)
    }

    pub(crate) fn is_bowed(&self, footings: &[Footing], scale: f64) -> bool {
        let is_bowed = |row: &[Footing]| (0..row.len()).any(|ray| self.bow(row, ray, scale) != 0.0);
        self.side_rays > 0 && footings.chunks(self.rays_across()).any(is_bowed)
    }

    /// Gives how far the ground is above [`Self::line_at`] at one `y` of the mesh, and how that changes with `y`.
    pub(crate) fn bow_at(&self, footings: &[Footing], share: f64, scale: f64, y: f64) -> DVec2 {
        let ((rows, past), step) =
            (self.rows_at(footings, share.clamp(0.0, 1.0)), self.half_width / self.side_rays as f64);
        let along = |y: f64| {
            let at = ((y - self.place_of(0)) / step).clamp(0.0, 2.0 * self.side_rays as f64);
            let ray = (at as usize).min(2 * self.side_rays - 1);
            let [left, right] = [ray, ray + 1]
                .map(|ray| self.bow(rows[0], ray, scale) * (1.0 - past) + self.bow(rows[1], ray, scale) * past);
            left + (right - left) * (at - ray as f64)
        };
        // The slope is taken across a whole step, which shades the surface smoothly.
        let [from, to] =
            [-0.5, 0.5].map(|side| (y + side * step).clamp(self.place_of(0), self.place_of(2 * self.side_rays)));
        DVec2::new(along(y), (along(to) - along(from)) / (to - from).max(step * 0.5))
    }

    fn bow(&self, row: &[Footing], ray: usize, scale: f64) -> f64 {
        let line = self.line(row, scale);
        let bow = row[ray].height - line.x - line.y * self.place_of(ray);
        let is_ground = row[ray].contact == Contact::Hit && bow.abs() <= self.half_width * scale.abs();
        if is_ground { bow - bow.clamp(-SLIGHT_BOW, SLIGHT_BOW) } else { 0.0 }
    }

    /// Gives the height under the mesh's axis at a share of a piece, and how it rises with each unit of the mesh's Y.
    /// `scale` is the piece's across.
    pub(crate) fn line_at(&self, footings: &[Footing], share: f64, scale: f64) -> DVec2 {
        let (rows, past) = self.rows_at(footings, share);
        let [before, after] = rows.map(|row| self.line(row, scale));
        before * (1.0 - past) + after * past
    }

    fn line(&self, row: &[Footing], scale: f64) -> DVec2 {
        let is_hit = |footing: &&Footing| footing.contact == Contact::Hit;
        let middle = &row[self.side_rays];
        let anchor = [middle].into_iter().chain(row).find(is_hit).unwrap_or(middle).height;
        if self.side_rays == 0 {
            return DVec2::new(anchor, 0.0);
        }
        let most = MOST_SLOPE * self.half_width * scale.abs();
        // An edge that finds no ground, or hangs over a cliff, goes on from the other two.
        let rise =
            |edge: usize| row.get(edge).filter(is_hit).map(|it| it.height - anchor).filter(|rise| rise.abs() <= most);
        let (left, right) = match (rise(0), rise(2 * self.side_rays)) {
            (None, None) => return DVec2::new(anchor, 0.0),
            (left, right) => (left.or(right.map(|right| -right)), right.or(left.map(|left| -left))),
        };
        let [left, right] = [left, right].map(Option::unwrap_or_default);
        // Over a crest or a hollow, the line is as far from the middle as from the edges.
        let slope = (right - left) / (2.0 * self.half_width);
        DVec2::new(anchor + (left + right) * 0.25 - slope * self.middle, slope)
    }
}
