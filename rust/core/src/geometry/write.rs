//! Writes the vertices of a chunk's pieces. The rings of many bent pieces are worked out as one batch.

use std::sync::Arc;

use super::chunk::{Pose, Source};
use super::deform::{BendRings, MoveForm, Output, Queued};
use super::form::Form;
use super::rings::Rings;
use super::shape::Shape;
use super::sink::Sink;
use super::{Primitive, Target};
use crate::Result;
use crate::simd::{self, BATCH, SimdLevel};
use crate::site::Lane;

/// The working memory for writing bent pieces.
pub(super) struct RingQueue {
    rings: Box<Rings>,
    /// Whose rings are in the batch, in order, and the forms that they name.
    queued: Vec<Queued>,
    forms: Vec<Arc<Form>>,
}

impl Default for RingQueue {
    fn default() -> Self {
        Self { rings: bytemuck::zeroed_box(), queued: Vec::new(), forms: Vec::new() }
    }
}

impl RingQueue {
    fn clear(&mut self) {
        self.rings.clear();
        self.queued.clear();
        self.forms.clear();
    }

    fn flush(&mut self, level: SimdLevel, lane: Option<&Lane>, output: &Output, sink: &mut Sink) {
        let Some(lane) = lane.filter(|_| !self.queued.is_empty()) else { return };
        self.rings.evaluate(level, lane, output);
        simd::run(level, BendRings { rings: &self.rings, queued: &self.queued, forms: &self.forms, output, sink });
        self.clear();
    }
}

impl Source<'_> {
    pub(super) fn write(
        &self,
        shape: &Shape,
        primitive: &Primitive,
        output: &Output,
        queue: &mut RingQueue,
        target: &mut Target,
    ) -> Result<()> {
        let (level, lane) = (self.layout().world.simd, self.lane.as_ref());
        let (mut custom_data, mut written) = (std::mem::take(&mut target.custom_data), 0);
        let sink = &mut Sink::new(target, output);
        queue.clear();
        for &(run, part) in &primitive.members {
            self.for_each_form(shape, run, part, |form, pose, index| {
                match pose {
                    Pose::Moved(transform) => {
                        queue.flush(level, lane, output, sink);
                        simd::run(level, MoveForm { transform, form, output, sink });
                    }
                    Pose::Bent { piece, is_mirrored } => {
                        let mut first = 0;
                        while first < form.rings.len() {
                            if queue.rings.len() == BATCH {
                                queue.flush(level, lane, output, sink);
                            }
                            if queue.forms.last().is_none_or(|last| !Arc::ptr_eq(last, form)) {
                                queue.forms.push(form.clone());
                            }
                            let rings = first..form.rings.len().min(first + BATCH - queue.rings.len());
                            queue.rings.push(level, piece, &form.rings[rings.clone()]);
                            first = rings.end;
                            queue.queued.push(Queued { form: queue.forms.len() - 1, rings, is_mirrored });
                        }
                    }
                }
                for (first, stream) in [0, 4].into_iter().zip(&mut custom_data) {
                    let Some(stream) = stream else { continue };
                    let extras = self.runs[run].extras_of(index);
                    let value = |i: usize| extras.get(first + i).map_or(0.0, |&bits| f32::from_bits(bits));
                    stream.fill(written, form.vertex_count, std::array::from_fn(value));
                }
                written += form.vertex_count;
            })?;
        }
        queue.flush(level, lane, output, sink);
        Ok(())
    }
}
