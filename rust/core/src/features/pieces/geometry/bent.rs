//! A bent piece as baked geometry sees it: split at corners, cut off at an end, and bridged across bevels.

use std::cell::{OnceCell, RefCell};

use fearless_simd::Simd;
use glam::{DMat3, DVec3, Vec3};

use super::caps::add_cap;
use super::folds::{drop_folded, is_sound};
use super::form::Form;
use super::measure::Measured;
use super::slice::{self, ON_PLANE};
use super::swing::Swing;
use crate::base::limits::MIN_STEP;
use crate::base::memory::{Gather, List, ShortList};
use crate::base::simd::{Mask, Real, SimdLevel, Wide};
use crate::curve::OffsetCurve;
use crate::curve::path::{Corner, Frame, Side};
use crate::features::pieces::place::{CrossSection, CrossSections};
use crate::features::pieces::plan::{Bend, Bends, Course, PieceRef};
use crate::{Mesh, Result, Segment, Space, WorldSettings};

/// The share of a mesh's length that is stretched across a bevel.
const BEVEL_SLICE: f64 = 1e-3;
/// In centimetres. A piece is not split where a mitre fades out this near to another split.
const SHORTEST_PART: f64 = 2.0;

/// Shares of a mesh's length. An infinite end is not cut.
pub(super) type Clip = [f64; 2];
pub(super) const WHOLE: Clip = [f64::NEG_INFINITY, f64::INFINITY];

/// A Curve piece, or the part of one between two corners.
#[derive(Clone, Copy)]
pub(super) struct BentPiece<'a, 'path> {
    pub bend: Bend<'path>,
    pub offset_curve: &'a OffsetCurve<'path>,
    pub mesh: &'a Mesh,
    pub clip: Clip,
    /// It lies on the path at a fixed offset, so it is as smooth as the path, and its bounds follow from the path's.
    pub is_plain: bool,
    single: &'a SingleSampler,
}

/// Finds cross-sections one at a time, for bevels and collision slabs. It takes memory only once it is used.
pub(super) struct SingleSampler(SimdLevel, OnceCell<Box<RefCell<CrossSections>>>);

impl SingleSampler {
    pub(super) fn new(level: SimdLevel) -> Self {
        Self(level, OnceCell::new())
    }
}

/// Gives the pieces of one run by their index in it.
pub(super) struct BentPieces<'a, 'path> {
    pub bends: Bends<'a, 'path>,
    pub offset_curve: &'a OffsetCurve<'path>,
    pub mesh: &'a Mesh,
    pub single: &'a SingleSampler,
    pub segments: &'a [Segment],
    /// The segments' own.
    pub space: &'a Space,
    /// A run's pieces share a role and a variant, which this gives.
    pub first: PieceRef,
    /// Each piece's ordinal is one more than the last one's.
    pub is_unbroken: bool,
    pub last: Option<BentPiece<'a, 'path>>,
}

impl<'a, 'path> BentPieces<'a, 'path> {
    #[inline(always)]
    fn name(&self, index: usize) -> PieceRef {
        // Reading a segment is a cache miss, which a run without holes is spared.
        let ordinal = if self.is_unbroken { self.first.ordinal + index as u32 } else { self.segments[index].ordinal };
        PieceRef { ordinal, ..self.first }
    }

    /// See [`Bends::are_alike`].
    pub(super) fn are_alike(&self, index: usize) -> bool {
        self.bends.are_alike(self.name(index))
    }

    #[inline(always)]
    pub(super) fn get(&mut self, index: usize) -> Option<&BentPiece<'a, 'path>> {
        let name = self.name(index);
        let follows_pattern = self.bends.has_pattern() && self.offset_curve.corners.is_empty();
        let bend = self.bends.get(name)?;
        match &mut self.last {
            // Copying the whole piece would cost more than all else that is done for it.
            Some(last) if follows_pattern && bend.cuts == [false; 2] => {
                (last.bend.ends, last.bend.rolls) = (bend.ends, bend.rolls)
            }
            last => *last = Some(BentPiece::new(*bend, self.offset_curve, self.mesh, self.single)),
        }
        self.last.as_ref()
    }
}

impl<'a, 'path> BentPiece<'a, 'path> {
    fn new(
        mut bend: Bend<'path>,
        offset_curve: &'a OffsetCurve<'path>,
        mesh: &'a Mesh,
        single: &'a SingleSampler,
    ) -> Self {
        for end in &mut bend.ends {
            *end = offset_curve
                .corners
                .touching(*end - MIN_STEP, *end + MIN_STEP)
                .map(|corner| corner.at)
                .find(|at| (at - *end).abs() < MIN_STEP / 2.0)
                .unwrap_or(*end);
        }
        let clip = [0, 1].map(|end| if bend.cuts[end] { bend.window[end] } else { WHOLE[end] });
        let mut piece = Self { bend, offset_curve, mesh, clip, is_plain: false, single };
        let [from, to] = piece.distances();
        piece.is_plain = matches!(bend.course, Course::OffsetCurve)
            && offset_curve.drives.is_empty()
            && offset_curve.level.is_none()
            && offset_curve.corners.touching(from, to).next().is_none();
        piece
    }

    /// The length, in the mesh, of what lies between the bend's ends.
    #[inline]
    pub(super) fn mesh_length(&self) -> f64 {
        Real::max(self.mesh.bounds.size().x, 1e-3) * (self.bend.window[1] - self.bend.window[0])
    }

    /// The shares of the mesh that it has.
    #[inline(always)]
    pub(super) fn extent(&self) -> [f64; 2] {
        [Real::max(self.clip[0], 0.0), Real::min(self.clip[1], 1.0)]
    }

    pub(super) fn distances(&self) -> [f64; 2] {
        self.extent().map(|along| self.bend.distance(self.share(along)))
    }

    /// From a share of the mesh to a share of the bend.
    #[inline]
    pub(super) fn share(&self, along: f64) -> f64 {
        match self.bend.window {
            [0.0, 1.0] => along,
            [start, _] if (along - start).abs() < ON_PLANE => 0.0,
            [_, end] if (along - end).abs() < ON_PLANE => 1.0,
            [start, end] => (along - start) / (end - start),
        }
    }

    /// Gives [`Self::share`] for four shares of the mesh, and which of them take the path as it arrives.
    #[inline(always)]
    pub(super) fn shares<S: Simd>(&self, along: Wide<S>) -> (Wide<S>, Mask<S>) {
        let alongs = along.to_array();
        let share = if self.bend.window == [0.0, 1.0] { along } else { along.gather(|i| self.share(alongs[i])) };
        (share, !(along.under(self.extent()[1]) & (share - 1.0).abs().over(0.0)))
    }

    fn side(&self, along: f64) -> Side {
        if along >= self.extent()[1] || self.share(along) == 1.0 { Side::Arriving } else { Side::Leaving }
    }

    pub(super) fn cross_section(&self, along: f64) -> CrossSection {
        let SingleSampler(level, sections) = self.single;
        let sections = sections.get_or_init(|| Box::new(RefCell::new(bytemuck::Zeroable::zeroed())));
        sections.borrow_mut().only(*level, self.offset_curve, &self.bend, self.share(along), self.side(along))
    }

    fn along(&self, distance: f64) -> f64 {
        let Bend { ends, window, .. } = self.bend;
        window[0] + (window[1] - window[0]) * ((distance - ends[0]) / (ends[1] - ends[0]))
    }

    /// Gives its parts in order, each with the bevel that it ends at. It is split at corners and where their mitres fade
    /// out, so that a long piece is sheared only near the corner.
    pub(super) fn parts(&self) -> impl Iterator<Item = (Self, Option<&'a Corner>)> + use<'a, 'path> {
        let (whole, [from, to], mut start) = (*self, self.distances(), self.clip[0]);
        let corners = || self.offset_curve.corners.touching(from, to).filter(|_| !whole.is_plain);
        let inner =
            corners().filter(|corner| corner.at > from && corner.at < to.min(whole.offset_curve.stretch.length));
        let mut splits: ShortList<_, 4> = inner.map(|corner| (corner.at, Some(corner))).collect();
        for at in corners().flat_map(|corner| [corner.at - corner.fades[0], corner.at + corner.fades[1]]) {
            let is_apart = splits.iter().all(|(other, _)| (at - other).abs() > SHORTEST_PART);
            if is_apart && (from + SHORTEST_PART..to - SHORTEST_PART).contains(&at) {
                splits.push((at, None));
            }
        }
        splits.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let last = self.offset_curve.corners.touching(to, to).find(|corner| corner.at == to);
        let inner = (0..splits.len()).map(move |split| (whole.along(splits[split].0), splits[split].1));
        let ends = inner.chain([(self.clip[1], last)]);
        ends.map(move |(end, corner)| {
            let clip = [std::mem::replace(&mut start, end), end];
            (Self { clip, ..whole }, corner.filter(|corner| corner.shears.is_none()))
        })
    }

    /// The same, without the cost of copying a plain piece, which meets no corner.
    #[inline]
    pub(super) fn for_each_part<E>(
        &self,
        mut visit: impl FnMut(&Self, Option<&'a Corner>) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        if self.is_plain {
            return visit(self, None);
        }
        self.parts().try_for_each(|(part, bevel)| visit(&part, bevel))
    }

    /// Gives the form of a part that is cut, split, bowed or folded. No two of those are alike, so they are not kept.
    pub(super) fn own_form(&self, part: usize, measured: Measured, world: &WorldSettings) -> Result<Form> {
        let (mut slices, mut strips) = (measured.slices, List::new());
        if let Some((drape, _)) = self.bow() {
            let [from, to] = self.extent().map(|along| self.share(along));
            slices = slices.next_multiple_of((((to - from) * drape.steps as f64).ceil() as u16).max(1));
            strips = self.strips();
        }
        let mut bent = slice::sliced((self.mesh, part), slices, self.clip, &strips, world)?;
        for end in (0..2).filter(|&end| self.bend.cuts[end] && self.clip[end] == self.bend.window[end]) {
            add_cap(&mut bent, self.mesh, part, self.clip[end], end);
        }
        if !strips.is_empty() {
            self.add_bow(&mut bent);
        }
        if measured.may_fold {
            drop_folded(&mut bent, self);
        }
        Ok(Form::bent(&bent))
    }

    /// The wedge that fills the outside of a bevel at its end: its last thin slice, stretched to the other side.
    /// The vertices are from the position that comes with it.
    pub(super) fn bevel(&self, corner: &Corner, part: usize, world: &WorldSettings) -> Result<(Form, DVec3)> {
        let end = self.extent()[1];
        let slice::BentPart { mut part, along } =
            slice::sliced((self.mesh, part), 1, [end - BEVEL_SLICE, end], &[], world)?;
        let swing = Swing::new(self, corner);
        let Frame { x, y, z } = swing.section.frame;
        let own = DMat3::from_cols(x, y, z);
        for (vertex, along) in along.into_iter().enumerate() {
            let share = (1.0 - (end - along) / BEVEL_SLICE).clamp(0.0, 1.0);
            let across = |vector: DVec3| vector.lerp(swing.turn * vector, share);
            let direction = |given: Vec3| {
                let turned = own * given.as_dvec3();
                across(turned).normalize_or(turned).as_vec3()
            };
            part.positions[vertex] = swing.arm(Vec3::from(part.positions[vertex]).as_dvec3(), share).as_vec3().into();
            part.normals[vertex] = direction(part.normals[vertex].into()).into();
            if let Some(tangent) = part.tangents.get_mut(vertex) {
                *tangent = direction(Vec3::from_slice(tangent)).extend(tangent[3]).into();
            }
        }
        if swing.section.scale.element_product() < 0.0 {
            part.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        // What lay on the inside has been flattened onto the path.
        let is_kept = |triangle: &&[u32; 3]| {
            let [corners, normals] =
                [&part.positions, &part.normals].map(|all| triangle.map(|it| Vec3::from(all[it as usize]).as_dvec3()));
            is_sound(corners, normals.into_iter().sum())
        };
        part.indices = part.indices.as_chunks().0.iter().filter(is_kept).flatten().copied().gather();
        Ok((Form::rigid(&part), swing.pivot))
    }
}
