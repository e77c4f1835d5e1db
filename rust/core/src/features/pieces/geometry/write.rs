//! Writes the vertices of a chunk's pieces.
//!
//! Plain pieces that share a form go eight abreast, with one piece in each SIMD lane, which fills the lanes however few
//! vertices a ring has. The others go one by one, with a ring's vertices in the lanes. Both give the same bits.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::bent::{BentPiece, WHOLE};
use super::chunk::{FormPose, PieceTile};
use super::deform::{BendAbreast, BendRings, MoveForm, Queued};
use super::form::Form;
use super::rings::{Abreast, Rings};
use super::shape::Slicing;
use super::sink::{Sink, VertexSlot};
use crate::Result;
use crate::base::memory::List;
use crate::base::simd::{self, BATCH, LANES, SimdLevel};
use crate::context::{Output, Primitive, Target};
use crate::curve::OffsetCurve;

/// Fewer pieces than this are faster one by one.
const FEWEST_ABREAST: usize = 5;

/// The working memory for writing bent pieces.
pub(super) struct RingQueue {
    rings: Box<Rings>,
    /// Whose rings are in the batch, in order, and the forms that they name.
    queued: Vec<Queued>,
    forms: Vec<Arc<Form>>,
    /// The pieces of each form that wait for others to go abreast with.
    ranks: List<Rank>,
}

impl Default for RingQueue {
    fn default() -> Self {
        Self { rings: bytemuck::zeroed_box(), queued: Vec::new(), forms: Vec::new(), ranks: List::new() }
    }
}

/// At most eight pieces with one form.
struct Rank {
    form: Arc<Form>,
    is_mirrored: bool,
    pieces: Abreast,
    /// For each piece: its index in its run, and its slot.
    indices: [usize; LANES],
    slots: [VertexSlot; LANES],
}

struct Writer<'a, 'b, 'path> {
    level: SimdLevel,
    offset_curve: Option<&'a OffsetCurve<'path>>,
    output: &'a Output,
    sink: Sink<'a, 'b>,
    queue: &'a mut RingQueue,
    /// See [`Abreast::joint_under`].
    span: std::ops::Range<f64>,
}

impl PieceTile<'_> {
    pub(super) fn write_primitive(
        &self,
        shape: &Slicing,
        primitive: &Primitive,
        output: &Output,
        target: &mut Target,
    ) -> Result<()> {
        self.workspace.queues.lend(|queue| self.write_with(shape, primitive, output, queue, target))
    }

    fn write_with(
        &self,
        shape: &Slicing,
        primitive: &Primitive,
        output: &Output,
        queue: &mut RingQueue,
        target: &mut Target,
    ) -> Result<()> {
        let (level, offset_curve) = (self.curve().world.simd, self.offset_curve.as_ref());
        let (mut custom_data, mut slot) = (std::mem::take(&mut target.custom_data), VertexSlot::default());
        let mut writer = Writer { level, offset_curve, output, sink: Sink::new(target, output), queue, span: 0.0..0.0 };
        for &(run, part) in &primitive.members {
            self.for_each_form(shape, run, part, |form, pose, index| {
                match pose {
                    FormPose::Moved(transform) => {
                        simd::run(level, MoveForm { transform, form, slot, output, sink: &mut writer.sink });
                    }
                    FormPose::Bent { piece, is_mirrored } => writer.add(piece, index, form, slot, is_mirrored),
                }
                for (first, stream) in [0, 4].into_iter().zip(&mut custom_data) {
                    let Some(stream) = stream else { continue };
                    let extras = self.runs[run].extras_of(index);
                    let value = |i: usize| extras.get(first + i).map_or(0.0, |&bits| f32::from_bits(bits));
                    stream.fill(slot.vertex, form.vertex_count, std::array::from_fn(value));
                }
                slot =
                    VertexSlot { vertex: slot.vertex + form.vertex_count, index: slot.index + form.indices[0].len() };
            })?;

            // The ranks that did not fill up go as they are, or break up.
            let mut pieces = self.pieces(run);
            while let Some(mut rank) = writer.queue.ranks.pop() {
                if rank.pieces.count >= FEWEST_ABREAST {
                    writer.flush();
                    rank.write(level, offset_curve, output, &mut writer.queue.rings, &mut writer.sink);
                }
                for (&index, &slot) in rank.indices.iter().zip(&rank.slots).take(rank.pieces.count) {
                    let Some(piece) = pieces.as_mut().and_then(|pieces| pieces.get(index)) else { continue };
                    writer.add_alone(piece, &rank.form, slot, rank.is_mirrored);
                }
            }
        }
        writer.flush();
        Ok(())
    }
}

impl Writer<'_, '_, '_> {
    #[inline(always)]
    fn add(&mut self, piece: &BentPiece, index: usize, form: &Arc<Form>, slot: VertexSlot, is_mirrored: bool) {
        let is_simple =
            piece.is_plain && piece.clip == WHOLE && piece.bend.window == [0.0, 1.0] && !piece.bend.is_tilted;
        let Some(joint) = is_simple.then(|| Abreast::joint_under(piece, &mut self.span)).flatten() else {
            return self.add_alone(piece, form, slot, is_mirrored);
        };
        let ranks = &mut self.queue.ranks;
        let found = ranks.iter().position(|rank| Arc::ptr_eq(&rank.form, form) && rank.is_mirrored == is_mirrored);
        let found = found.unwrap_or_else(|| {
            let (indices, slots) = Default::default();
            ranks.push(Rank { form: form.clone(), is_mirrored, pieces: Abreast::zeroed(), indices, slots });
            ranks.len() - 1
        });
        let rank = &mut ranks[found];
        let lane = rank.pieces.push(piece, joint);
        (rank.indices[lane], rank.slots[lane]) = (index, slot);
        if rank.pieces.count == LANES {
            self.flush();
            let RingQueue { ranks, rings, .. } = &mut *self.queue;
            ranks[found].write(self.level, self.offset_curve, self.output, rings, &mut self.sink);
        }
    }

    #[inline(never)]
    fn add_alone(&mut self, piece: &BentPiece, form: &Arc<Form>, slot: VertexSlot, is_mirrored: bool) {
        let mut first = 0;
        while first < form.rings.len() {
            if self.queue.rings.len() == BATCH {
                self.flush();
            }
            let RingQueue { rings, queued, forms, .. } = &mut *self.queue;
            if forms.last().is_none_or(|last| !Arc::ptr_eq(last, form)) {
                forms.push(form.clone());
            }
            let own = first..form.rings.len().min(first + BATCH - rings.len());
            rings.push(self.level, piece, &form.rings[own.clone()]);
            first = own.end;
            queued.push(Queued { form: forms.len() - 1, rings: own, slot, is_mirrored });
        }
    }

    /// Writes the rings of the pieces that go one by one, which leaves the batch empty.
    fn flush(&mut self) {
        let RingQueue { rings, queued, forms, .. } = &mut *self.queue;
        let Some(lane) = self.offset_curve.filter(|_| !queued.is_empty()) else { return };
        rings.evaluate(self.level, lane, self.output);
        simd::run(self.level, BendRings { rings, queued, forms, output: self.output, sink: &mut self.sink });
        rings.clear();
        queued.clear();
        forms.clear();
    }
}

impl Rank {
    /// Writes the pieces through an empty batch, and leaves both empty.
    #[inline(never)]
    fn write(
        &mut self,
        level: SimdLevel,
        offset_curve: Option<&OffsetCurve>,
        output: &Output,
        rings: &mut Rings,
        sink: &mut Sink,
    ) {
        let (Some(offset_curve), Self { form, is_mirrored, pieces, slots, .. }) = (offset_curve, self) else { return };
        let slots = &slots[..pieces.count];
        pieces.fill_up();
        for first in (0..form.rings.len()).step_by(BATCH / LANES) {
            let own = first..form.rings.len().min(first + BATCH / LANES);
            rings.push_abreast(level, offset_curve, pieces, &form.rings[own.clone()]);
            rings.evaluate(level, offset_curve, output);
            simd::run(level, BendAbreast { rings, form, own, slots, is_mirrored: *is_mirrored, output, sink });
            rings.clear();
        }
        pieces.count = 0;
    }
}
