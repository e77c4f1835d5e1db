//! Cut and fill in one tile, eight samples at a time.
//!
//! Each pad raises the ground to its fill banks, lowers it to its cut banks, and at last pins it to its plane. Each of
//! those passes takes only maxima or only minima, so the order of the pads leaves no trace. A pad skips each block of
//! 8 × 8 samples in which it could change nothing, which is most of those within its reach.

use fearless_simd::prelude::*;
use glam::DVec2;

use super::pad::Pad;
use crate::base::memory::{List, list};
use crate::base::simd::{F, Kernel, LANES};
use crate::model::heights::{Terrain, Window};
use crate::model::settings::Earthworks;

/// A tile has this many samples along each side, and so one vector of blocks.
pub(super) const SIDE: usize = LANES * LANES;
const COUNTING: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];
/// A falloff fades this many times as fast along the road as across it. A pad farther up the road would raise the
/// blend beside this one otherwise.
const ALONG_FADE: f32 = 4.0;

/// A bed's settings, as the kernel takes them.
#[derive(Clone, Copy)]
pub(super) struct Banks {
    /// These are the tangents of the cut's and of the fill's slope, the second negative. `None` leaves that way alone.
    pub tangents: [Option<f64>; 2],
    pub reach: f64,
    pub sink: f64,
    pub has_falloff: bool,
}

impl Banks {
    pub(super) fn new(settings: &Earthworks) -> Self {
        let tangent = |slope: f64| libm::tan(slope.to_radians());
        Self {
            tangents: [
                settings.cuts().then(|| tangent(settings.cut_slope)),
                settings.fills().then(|| -tangent(settings.fill_slope)),
            ],
            reach: settings.bank_reach(),
            sink: settings.sink,
            has_falloff: settings.falloff.is_some(),
        }
    }
}

/// A pad in the host's units, widened by a cell's diagonal. Every triangle under the road then has all its corners on
/// the pad, and so cannot show through.
pub(super) struct Stamp {
    /// This is the tile's first sample, counted from the one nearest to the pad. A sample's u and v come from its own
    /// such count, so its bits do not depend on which tile it is in.
    first: [f32; 2],
    /// These are u and v at that nearest sample, and what a column and a row add to them.
    axes: [[f32; 3]; 2],
    half: [f32; 2],
    height: f32,
    slope: [f32; 2],
    /// For the cut and the fill: the tangent, and [`Pad::lean`].
    cones: [Option<(f32, [f32; 2])>; 2],
    reach: f32,
    /// No sample of the tile is nearer to the pad than this.
    gap: f32,
    /// With a falloff, this is how fast it fades behind and ahead of the pad.
    fades: Option<[f32; 2]>,
}

impl Stamp {
    /// Gives `None` if the pad cannot reach the tile.
    pub(super) fn new(pad: &Pad, banks: &Banks, terrain: &Terrain, tile: Window) -> Option<Self> {
        let first = DVec2::new(tile.column.into(), tile.row.into());
        let (half, extent) =
            (pad.half + terrain.diagonal, (DVec2::new(tile.columns.into(), tile.rows.into()) - 1.0) / 2.0);
        let steps = [terrain.steps.x_axis, terrain.steps.y_axis].map(|step| pad.turned(step));
        let slack = steps[0].abs() * extent.x + steps[1].abs() * extent.y + 1.0;
        let gap = (pad.local(terrain.place_of(first + extent)).abs() - half - slack).max(DVec2::ZERO);
        if gap.length_squared() > banks.reach * banks.reach || banks.tangents == [None; 2] {
            return None;
        }

        let length = |length: f64| terrain.world.space.length_to_host(length) as f32;
        let nearest = terrain.in_cells(pad.center.truncate()).round();
        let at = pad.local(terrain.place_of(nearest));
        Some(Self {
            first: (first - nearest).as_vec2().into(),
            axes: [0, 1].map(|axis| [at[axis], steps[0][axis], steps[1][axis]].map(length)),
            half: half.to_array().map(length),
            height: length(pad.center.z - banks.sink - terrain.origin.z),
            slope: pad.slope.as_vec2().into(),
            cones: banks.tangents.map(|tangent| tangent.map(|it| (it as f32, pad.lean(it).as_vec2().into()))),
            reach: length(banks.reach),
            gap: length(gap.length()),
            fades: banks.has_falloff.then(|| pad.is_end.map(|is_end| if is_end { 1.0 } else { ALONG_FADE })),
        })
    }

    /// Gives u and v for some columns of one row, which count from the tile's first sample.
    #[inline(always)]
    fn local<S: Simd>(&self, columns: F<S>, row: f32) -> [F<S>; 2] {
        let (columns, row, [u, v]) = (columns + self.first[0], row + self.first[1], self.axes);
        [columns * u[1] + (row * u[2] + u[0]), columns * v[1] + (row * v[2] + v[0])]
    }

    /// Gives how far beyond the pad's ends and sides some places are, if each may be nearer by `slack`.
    #[inline(always)]
    fn outside<S: Simd>(&self, [u, v]: [F<S>; 2], slack: [f32; 2]) -> [F<S>; 2] {
        [(u.abs() - (self.half[0] + slack[0])).max(0.0), (v.abs() - (self.half[1] + slack[1])).max(0.0)]
    }

    #[inline(always)]
    fn plane<S: Simd>(&self, [u, v]: [F<S>; 2]) -> F<S> {
        u * self.slope[0] + v * self.slope[1] + self.height
    }

    #[inline(always)]
    fn nearest<S: Simd>(&self, value: F<S>, axis: usize) -> F<S> {
        value.max(-self.half[axis]).min(self.half[axis])
    }

    /// Gives the least distance from the pad to each block in a row of them.
    #[inline(always)]
    fn gaps<S: Simd>(&self, simd: S, block_row: usize) -> F<S> {
        const MIDDLE: f32 = (LANES - 1) as f32 / 2.0;
        let middles = F::from_slice(simd, &COUNTING) * LANES as f32 + MIDDLE;
        let slack = self.axes.map(|[_, column, row]| (column.abs() + row.abs()) * (MIDDLE + 0.01));
        let [du, dv] = self.outside(self.local(middles, (block_row * LANES) as f32 + MIDDLE), slack);
        (du * du + dv * dv).sqrt()
    }
}

/// The working memory of the kernel. Each list has a tile's samples, row by row.
pub(super) struct Sheet {
    pub base: List<f32>,
    pub shaped: List<f32>,
    /// This is how far falloffs lower the ground, and then how far they raise it.
    blends: [List<f32>; 2],
    pub stamps: List<Stamp>,
}

impl Sheet {
    pub(super) fn new(rows: usize) -> Self {
        let samples = list![0.0; SIDE * rows.next_multiple_of(LANES)];
        Self { base: samples.clone(), shaped: samples, blends: Default::default(), stamps: List::new() }
    }
}

/// Fills a sheet's `shaped` from its `base` and its `stamps`.
pub(super) struct Shape<'a> {
    pub sheet: &'a mut Sheet,
    pub tile: Window,
}

/// The blocks that a tile has, across and down.
#[derive(Clone, Copy)]
struct Blocks([usize; 2]);

impl Blocks {
    /// Gives the blocks of a row whose bits are set.
    #[inline(always)]
    fn among(self, mut bits: u64) -> impl Iterator<Item = usize> {
        bits &= (1 << self.0[0]) - 1;
        std::iter::from_fn(move || {
            let block = (bits != 0).then(|| bits.trailing_zeros() as usize % LANES);
            bits &= bits.wrapping_sub(1);
            block
        })
    }
}

/// Gives each row of a block, as its number in the tile and its eight samples.
#[inline(always)]
fn rows_of(samples: &mut [f32], [column, row]: [usize; 2]) -> impl Iterator<Item = (f32, &mut [f32])> {
    let rows = samples[row * LANES * SIDE..][..LANES * SIDE].as_chunks_mut::<SIDE>().0.iter_mut().zip(COUNTING);
    rows.map(move |(samples, within)| ((row * LANES) as f32 + within, &mut samples[column * LANES..][..LANES]))
}

#[inline(always)]
fn columns_of<S: Simd>(simd: S, block: usize) -> F<S> {
    F::from_slice(simd, &COUNTING) + (block * LANES) as f32
}

impl Kernel for Shape<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Sheet { base, shaped, blends, stamps } = self.sheet;
        let blocks = Blocks([self.tile.columns, self.tile.rows].map(|count| (count as usize).div_ceil(LANES)));
        let (count, zero) = (blocks.0[1] * LANES * SIDE, F::splat(simd, 0.0));
        let (base, shaped) = (&base[..count], &mut shaped[..count]);
        let width = blocks.0[0] * LANES;
        let vectors =
            || (0..count).step_by(SIDE).flat_map(|row| (row..row + width).step_by(LANES)).map(|at| at..at + LANES);

        // A hole is shaped as if its height were zero, since the instruction sets differ in what they make of NaN.
        for at in vectors() {
            let height = F::from_slice(simd, &base[at.clone()]);
            height.abs().simd_le(f32::MAX).select(height, zero).store_slice(&mut shaped[at]);
        }
        if stamps.iter().any(|stamp| stamp.fades.is_some()) {
            blend(simd, stamps, blocks, shaped, blends);
        }
        banks::<S, false>(simd, stamps, blocks, shaped);
        banks::<S, true>(simd, stamps, blocks, shaped);
        pin::<S, false>(simd, stamps, blocks, shaped);
        pin::<S, true>(simd, stamps, blocks, shaped);

        // What has not moved keeps its very bits, and so does a hole.
        for at in vectors() {
            let (before, after) = (F::from_slice(simd, &base[at.clone()]), F::from_slice(simd, &shaped[at.clone()]));
            let has_moved = before.abs().simd_le(f32::MAX) & !after.simd_eq(before);
            has_moved.select(after + 0.0, before).store_slice(&mut shaped[at]);
        }
    }
}

/// Moves the ground toward the planes of the pads that have a falloff.
#[inline(always)]
fn blend<S: Simd>(simd: S, stamps: &[Stamp], blocks: Blocks, heights: &mut [f32], blends: &mut [List<f32>; 2]) {
    for blend in blends.iter_mut() {
        blend.clear();
        blend.resize(heights.len(), 0.0);
    }
    for (stamp, [behind, ahead]) in stamps.iter().filter_map(|stamp| Some((stamp, stamp.fades?))) {
        for block_row in 0..blocks.0[1] {
            for block in blocks.among(stamp.gaps(simd, block_row).simd_le(stamp.reach).to_bitmask()) {
                for (way, blend) in blends.iter_mut().enumerate().filter(|(way, _)| stamp.cones[*way].is_some()) {
                    let both = rows_of(blend, [block, block_row]).zip(rows_of(heights, [block, block_row]));
                    for ((row, blend), (_, heights)) in both {
                        let [u, v] = stamp.local(columns_of(simd, block), row);
                        let [du, dv] = stamp.outside([u, v], [0.0; 2]);
                        let du = u.simd_lt(0.0).select(du * behind, du * ahead);
                        let near = (-(du * du + dv * dv).sqrt() / stamp.reach.max(1e-6) + 1.0).max(0.0);
                        // Along the road the plane goes on, so that neighbouring pads agree.
                        let rise = stamp.plane([u, stamp.nearest(v, 1)]) - F::from_slice(simd, heights);
                        let moved = rise * (near * near * (near * -2.0 + 3.0)) * [-1.0, 1.0][way];
                        F::from_slice(simd, blend).max(moved).store_slice(blend);
                    }
                }
            }
        }
    }
    for ((height, lowered), raised) in heights.iter_mut().zip(&blends[0]).zip(&blends[1]) {
        *height += raised - lowered;
    }
}

/// Lowers the ground to the cut banks if `CUTS`, and otherwise raises it to the fill banks.
#[inline(always)]
fn banks<S: Simd, const CUTS: bool>(simd: S, stamps: &[Stamp], blocks: Blocks, heights: &mut [f32]) {
    // This has each block's highest sample if it cuts, and otherwise its lowest.
    let mut extremes = [[0.0; LANES]; LANES];
    let start = F::splat(simd, if CUTS { f32::MIN } else { f32::MAX });
    for (block_row, extremes) in extremes.iter_mut().enumerate().take(blocks.0[1]) {
        for (block, own) in extremes.iter_mut().enumerate().take(blocks.0[0]) {
            let mut extreme = start;
            for (_, samples) in rows_of(heights, [block, block_row]) {
                let height = F::from_slice(simd, samples);
                extreme = if CUTS { extreme.max(height) } else { extreme.min(height) };
            }
            *own = if CUTS { extreme.reduce_max() } else { extreme.reduce_min() };
        }
    }

    let pick = if CUTS { f32::max } else { f32::min };
    let of_tile =
        extremes[..blocks.0[1]].iter().flat_map(|row| &row[..blocks.0[0]]).copied().reduce(pick).unwrap_or(0.0);
    // Pads that are far apart go first. They settle most of the ground, so those between can skip more blocks.
    let spread_out = [0, 4, 2, 6, 1, 5, 3, 7].into_iter().flat_map(|first| stamps.iter().skip(first).step_by(8));
    for stamp in spread_out.filter(|stamp| stamp.fades.is_none()) {
        let Some((tangent, lean)) = stamp.cones[usize::from(!CUTS)] else { continue };
        // No bank starts beyond this height, even after rounding.
        let tilt = stamp.slope[0].abs() * stamp.half[0] + stamp.slope[1].abs() * stamp.half[1];
        let edge = stamp.height - (tilt * 1.001 + stamp.height.abs() * 1e-6) * tangent.signum();
        if (stamp.gap * tangent + edge - of_tile) * tangent > 0.0 {
            continue;
        }
        for (block_row, extremes) in extremes.iter_mut().enumerate().take(blocks.0[1]) {
            let gaps = stamp.gaps(simd, block_row);
            let (best, now) = (gaps * tangent + edge, F::from_slice(simd, extremes));
            let matters = gaps.simd_le(stamp.reach) & if CUTS { best.simd_le(now) } else { now.simd_le(best) };
            for block in blocks.among(matters.to_bitmask()) {
                let (columns, mut extreme) = (columns_of(simd, block), start);
                for (row, samples) in rows_of(heights, [block, block_row]) {
                    let [u, v] = stamp.local(columns, row);
                    let [du, dv] = stamp.outside([u, v], [0.0; 2]);
                    let foot = [stamp.nearest(u - dv * lean[0], 0), stamp.nearest(v - du * lean[1], 1)];
                    let (along, across, before) = (u - foot[0], v - foot[1], F::from_slice(simd, samples));
                    let bank = stamp.plane(foot) + (along * along + across * across).sqrt() * tangent;
                    let moved = if CUTS { before.min(bank) } else { before.max(bank) };
                    let height = (du * du + dv * dv).simd_le(stamp.reach * stamp.reach).select(moved, before);
                    height.store_slice(samples);
                    extreme = if CUTS { extreme.max(height) } else { extreme.min(height) };
                }
                extremes[block] = if CUTS { extreme.reduce_max() } else { extreme.reduce_min() };
            }
        }
    }
}

/// Lowers the ground on each pad to its plane if `CUTS`, and otherwise raises it to that. Another road's banks then
/// neither bury a bed nor undermine it, and where two beds overlap the lower wins.
#[inline(always)]
fn pin<S: Simd, const CUTS: bool>(simd: S, stamps: &[Stamp], blocks: Blocks, heights: &mut [f32]) {
    for stamp in stamps.iter().filter(|stamp| stamp.gap == 0.0 && stamp.cones[usize::from(!CUTS)].is_some()) {
        for block_row in 0..blocks.0[1] {
            for block in blocks.among(stamp.gaps(simd, block_row).simd_le(0.0).to_bitmask()) {
                for (row, samples) in rows_of(heights, [block, block_row]) {
                    let [u, v] = stamp.local(columns_of(simd, block), row);
                    let (plane, before) = (stamp.plane([u, v]), F::from_slice(simd, samples));
                    let is_on = u.abs().simd_le(stamp.half[0]) & v.abs().simd_le(stamp.half[1]);
                    is_on.select(if CUTS { before.min(plane) } else { before.max(plane) }, before).store_slice(samples);
                }
            }
        }
    }
}
