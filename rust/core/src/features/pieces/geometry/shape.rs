//! What the path and the pieces decide of a chunk, whatever their materials: its slices and its bounds.

use glam::DVec3;

use super::bent::{BentPiece, BentPieces, WHOLE};
use super::chunk::PieceTile;
use super::measure::{Gauge, Measured, Tolerance, surely_unsliced};
use crate::base::memory::List;
use crate::base::simd::Real;
use crate::context::Contents;
use crate::curve::path::SAME_PLACE;
use crate::curve::path::cubic::Cubic;
use crate::{Bounds, Instance, Result};

/// Pieces are measured this many at a time, which fills the sampler's batches and bounds the probes' memory.
const PIECES_AT_ONCE: usize = 32;

pub(super) struct Slicing {
    /// For each run: for each part of each segment that is taken, the segment's index and the part's measure.
    pub slices: List<List<(u16, Measured)>>,
    /// Its pieces are bent, and none is cut, folds or meets a corner.
    pub is_whole: bool,
    /// This is the worst error of the pieces that the most slices leave outside their tolerance, or else zero.
    pub missed: f64,
    /// In our axes.
    pub bounds: Bounds,
}

/// Measures the segments of one run.
struct Shaper<'a, 'path> {
    source: &'a PieceTile<'path>,
    gauge: &'a mut Gauge,
    shape: &'a mut Slicing,
    slices: List<(u16, Measured)>,
    /// The pieces that are yet to be measured one by one, and where in `slices` each belongs.
    waiting: List<BentPiece<'a, 'path>>,
    places: List<usize>,
}

impl PieceTile<'_> {
    pub(super) fn shape(&self, contents: Contents) -> Result<Slicing> {
        self.workspace.gauges.lend(|gauge| {
            let shape = self.shape_with(contents, gauge);
            gauge.trim();
            Ok(shape)
        })
    }

    fn shape_with(&self, contents: Contents, gauge: &mut Gauge) -> Slicing {
        let is_bent = !self.runs[0].segments().is_empty();
        let mut shape = Slicing { slices: List::new(), is_whole: is_bent, missed: 0.0, bounds: Bounds::EMPTY };
        for (run, data) in self.runs.iter().enumerate() {
            let mesh = self.mesh(run);
            if !is_bent {
                let overhang = mesh.coarseness().overhang / mesh.to_piece.scale.abs().min_element().max(1e-6);
                let bounds = self.curve().world.space().bounds_from_host(&data.bounds);
                shape.bounds = shape.bounds.union(&bounds.grown(overhang * Instance::largest_scale(data.instances())));
            }
            let (slices, waiting, places) = (List::with_capacity(data.segments().len()), List::new(), List::new());
            let mut shaper = Shaper { source: self, gauge, shape: &mut shape, slices, waiting, places };
            if let Some(pieces) = self.pieces(run).filter(|_| !mesh.parts.is_empty()) {
                let taken = data.segments().iter().enumerate().filter(|(_, segment)| contents.takes(segment));
                shaper.add_all(pieces, &taken.map(|(index, _)| index).collect::<List<_>>());
            }
            let slices = shaper.slices;
            shape.slices.push(slices);
        }
        shape
    }
}

impl<'a, 'path> Shaper<'a, 'path> {
    /// `indices` are those of the run's segments that are taken.
    fn add_all(&mut self, mut pieces: BentPieces<'a, 'path>, mut indices: &[usize]) {
        while !indices.is_empty() {
            let (count, sweep) = sweep_from(&mut pieces, indices);
            let own;
            (own, indices) = indices.split_at(count);
            if let Some((sweep, longest)) = &sweep {
                self.shape.bounds = self.shape.bounds.union(&plain_bounds(sweep, *longest));
                let (level, tolerance) = (self.source.curve().world.simd, self.tolerance(sweep));
                let measured = surely_unsliced(sweep, *longest, tolerance);
                if let Some(measured) =
                    measured.or_else(|| self.gauge.measure_sweep(level, sweep, (count, *longest), tolerance))
                {
                    self.slices.extend(own.iter().map(|&index| (index as u16, measured)));
                    continue;
                }
            }
            for &index in own {
                let Some(piece) = pieces.get(index) else { continue };
                if sweep.is_none() && piece.is_plain {
                    let [from, to] = piece.bend.ends;
                    self.shape.bounds = self.shape.bounds.union(&plain_bounds(piece, to - from));
                }
                self.add_one(index, piece);
            }
        }
        self.measure_waiting();
    }

    fn tolerance(&self, piece: &BentPiece) -> Tolerance {
        let compiled = self.source.compiled;
        Tolerance {
            length: compiled.tolerance,
            holds_texture: compiled.hold_texture && piece.mesh.coarseness().has_uvs,
        }
    }

    fn add_one(&mut self, index: usize, whole: &BentPiece<'a, 'path>) {
        let Ok(()) = whole.for_each_part(|piece, bevel| {
            self.shape.is_whole &= piece.clip == WHOLE && bevel.is_none() && piece.bow().is_none();
            self.places.push(self.slices.len());
            self.slices.push((index as u16, Measured::unsliced(false)));
            self.waiting.push(*piece);
            if self.waiting.len() == PIECES_AT_ONCE {
                self.measure_waiting();
            }
            Ok::<_, std::convert::Infallible>(())
        });
    }

    fn measure_waiting(&mut self) {
        let Some(tolerance) = self.waiting.first().map(|piece| self.tolerance(piece)) else { return };
        let Self { source, gauge, shape, slices, waiting, places } = self;
        let bounds = gauge.measure(source.curve().world.simd, waiting, tolerance, |piece, measured, missed| {
            slices[places[piece]].1 = measured;
            (shape.is_whole, shape.missed) = (shape.is_whole && !measured.may_fold, shape.missed.max(missed));
        });
        shape.bounds = shape.bounds.union(&bounds);
        waiting.clear();
        places.clear();
    }
}

/// Gives how many of the first pieces go together, which is at least one. If they are plain, alike and within one span,
/// it also gives one piece that sweeps over them all, and the length of the longest.
fn sweep_from<'a, 'path>(
    pieces: &mut BentPieces<'a, 'path>,
    indices: &[usize],
) -> (usize, Option<(BentPiece<'a, 'path>, f64)>) {
    let is_whole = |piece: &&BentPiece| piece.is_plain && piece.clip == WHOLE && piece.bend.window == [0.0, 1.0];
    let are_alike = pieces.are_alike(indices[0]);
    let Some(mut sweep) = pieces.get(indices[0]).filter(|piece| are_alike && is_whole(piece)).copied() else {
        return (1, None);
    };

    // The segments say which pieces end within the span. Mitres and cuts can spoil only the last of those.
    let (space, segments) = (pieces.space, pieces.segments);
    let span_end = sweep.offset_curve.stretch.span_end(sweep.bend.ends[0]) + SAME_PLACE;
    let limit = segments[indices[0]].start.distance + space.length_to_host(span_end - sweep.bend.ends[0]);
    let mut count = indices.iter().take_while(|&&index| segments[index].end.distance <= limit).count();
    while count > 1 {
        if let Some(BentPiece { bend, .. }) = pieces.get(indices[count - 1]).filter(is_whole) {
            (sweep.bend.ends[1], sweep.bend.rolls[1]) = (bend.ends[1], bend.rolls[1]);
            let lengths =
                indices[..count].iter().map(|&index| segments[index].end.distance - segments[index].start.distance);
            return (count, Some((sweep, space.length_from_host(lengths.fold(0.0, Real::max)))));
        }
        count -= 1;
    }
    (1, None)
}

/// Gives bounds that hold a plain piece, however its frame turns. `length` is that of each mesh along it.
fn plain_bounds(piece @ BentPiece { bend, offset_curve, mesh, .. }: &BentPiece, length: f64) -> Bounds {
    let (stretch, [start, end]) = (&offset_curve.stretch, piece.distances());
    let (mut path, mut point_scale) = (Bounds::EMPTY, 0.0_f64);
    for place in stretch.places(start, end) {
        let [from, to] = [start, end].map(|distance| place.leaf.parameter(place.unit(distance)));
        let hold = |curve: &Cubic<DVec3>| {
            let [middle, a, b, c] = curve.around((from + to) * 0.5, (to - from) * 0.5).0;
            let reach = a.abs() + b.abs() + c.abs();
            Bounds { min: middle - reach, max: middle + reach }
        };
        path = path.union(&hold(&place.shape.position));
        let scale = (!place.shape.is_plain).then(|| hold(&place.shape.scale));
        point_scale =
            point_scale.max(scale.map_or(1.0, |scale| scale.min.abs().max(scale.max.abs()).with_x(0.0).max_element()));
    }
    // A layer that does not use the point scale has 1 in its place.
    let point_scale = if stretch.uses.scale.y { point_scale } else { 1.0 };
    let scale = point_scale * bend.scales[0].abs().max(bend.scales[1].abs()).max_element();
    let length = length / stretch.path.settings.distance_scale.min_element();
    let overhang = mesh.coarseness().overhang;
    let bulge = if bend.is_tilted { length / 2.0 * (end - start) / (bend.ends[1] - bend.ends[0]) } else { 0.0 };
    let past_ends = (-start).max(end - stretch.length).max(0.0) + overhang * length / piece.mesh_length();
    path.grown(bend.offset.length() + (mesh.girth() + overhang) * scale + past_ends + bulge + 0.01)
}
