//! Writes a chunk's primitives: grids and caps here, one vertex at a time, and all else through the kernel.

use std::ops::Range;

use glam::{DMat3, DVec2, DVec3};

use super::clusters::draw;
use super::grid::{Grid, Row};
use super::kernel::{Lifts, SweepPart};
use super::parts::{Part, after};
use super::profile::{Column, Sheet, direction_through, is_clockwise};
use super::ring::Ring;
use super::tile::{LoftTile, Member};
use crate::base::hash::fold;
use crate::base::memory::ShortList;
use crate::base::simd;
use crate::context::{Output, Primitive, Target};
use crate::curve::Curve;
use crate::curve::path::cubic::nearest_whole;
use crate::model::settings::Normals;

/// In our axes.
struct Vertex {
    position: DVec3,
    normal: DVec3,
    /// Where the first UV rises. It need not be at right angles to the normal.
    tangent: DVec3,
    /// 1 if the second UV rises along `normal` × `tangent`, and else -1.
    sign: f32,
    uv: [f32; 2],
    alpha: f64,
}

/// A primitive's buffers, and how much of them is written.
pub(super) struct Cursor<'a, 'b> {
    pub target: &'a mut Target<'b>,
    pub output: &'a Output,
    pub vertex: usize,
    pub index: usize,
    /// From our axes to the output's.
    axes: DMat3,
    quantum: f64,
    quanta_per_centimetre: f64,
}

impl<'a, 'b> Cursor<'a, 'b> {
    fn new(target: &'a mut Target<'b>, output: &'a Output) -> Self {
        let ([x, y, z], quantum) = (DVec3::AXES.map(|axis| output.space.direction_to_host(axis)), output.quantum());
        let quanta_per_centimetre = output.space.length_to_host(1.0) / quantum;
        Self { target, output, vertex: 0, index: 0, axes: DMat3::from_cols(x, y, z), quantum, quanta_per_centimetre }
    }

    /// On the quantum, so that it is the same from any chunk's origin.
    fn put_position(&mut self, at: usize, position: DVec3) {
        let Some(stream) = &mut self.target.positions else { return };
        let snapped = (self.axes * position * self.quanta_per_centimetre).map(nearest_whole) * self.quantum;
        stream.write(at, &[(snapped - self.output.origin).as_vec3().to_array()]);
    }

    fn push(&mut self, Vertex { position, normal, tangent, sign, uv, alpha }: Vertex) {
        self.put_position(self.vertex, position);
        let (at, axes, target) = (self.vertex, &self.axes, &mut *self.target);
        let in_host = |direction: DVec3| (*axes * direction).as_vec3() + 0.0;
        if let Some(stream) = &mut target.normals {
            stream.write(at, &[in_host(normal).to_array()]);
        }
        if let Some(stream) = &mut target.tangents {
            let tangent = tangent.reject_from_normalized(normal);
            let tangent =
                if tangent.length_squared() > 1e-12 { tangent.normalize() } else { normal.any_orthonormal_vector() };
            stream.write(at, &[in_host(tangent).extend(sign).to_array()]);
        }
        if let Some(stream) = &mut target.uv_sets[0] {
            stream.write(at, &[uv]);
        }
        if let Some(stream) = &mut target.colors {
            stream.write(at, &[[1.0, 1.0, 1.0, alpha.clamp(0.0, 1.0) as f32 + 0.0]]);
        }
        self.vertex += 1;
    }

    fn push_triangles(&mut self, first: usize, triangles: impl Iterator<Item = [u32; 3]>, is_turned: bool) {
        let Some(indices) = &mut self.target.indices else { return };
        let is_reversed = is_turned != self.output.space.reverses_triangles();
        triangles.for_each(|triangle| {
            let [a, b, c] = triangle.map(|corner| corner + first as u32);
            indices.set_triangle(self.index, if is_reversed { [a, c, b] } else { [a, b, c] });
            self.index += 3;
        });
    }

    /// Rewrites the positions of the ring at `first`, as the chunk or strip on its other side has them.
    fn pin(&mut self, first: usize, sheet: &Sheet, border: Border) {
        (first..).zip(&sheet.columns).for_each(|(at, column)| self.put_position(at, border.at(column.point)));
    }
}

/// The direction of a point's line at `row`, as the band to `other` shows it. `sign` is -1 if that comes before.
/// `lift` is the world's up if the ground lifts the rings, and else zero.
fn heading(row: Row, other: Row, point: usize, sign: f64, lift: DVec3) -> Option<DVec3> {
    let chord = ((other.positions[point] - row.positions[point]) * sign).try_normalize()?;
    let (own, others) = (row.ring.ring.forward, other.ring.ring.forward);
    // Half of the turn between the two rings is already in the chord. A lifted loft does not pitch as the path does.
    let rest = own - (own + others).normalize_or(own);
    Some(chord + rest - lift * rest.dot(lift))
}

/// The ring at one end of a part.
#[derive(Clone, Copy)]
pub(super) enum Border<'a> {
    Stored(&'a [DVec3]),
    /// A ring, the profile's points, and what the ground adds.
    Swept(&'a Ring, &'a [DVec2], DVec3),
}

impl Border<'_> {
    fn at(self, point: usize) -> DVec3 {
        match self {
            Self::Stored(positions) => positions[point],
            Self::Swept(ring, points, lift) => ring.place(points[point]) + lift,
        }
    }

    pub(super) fn positions(self) -> impl Iterator<Item = DVec3> {
        let count = match self {
            Self::Stored(positions) => positions.len(),
            Self::Swept(_, points, _) => points.len(),
        };
        (0..count).map(move |point| self.at(point))
    }
}

impl<'a> LoftTile<'a> {
    /// At a part's start, or its end. There it is the next part's first ring, so that the two leave no crack.
    pub(super) fn border(&self, index: usize, end: usize) -> Border<'a> {
        let parts = &self.track.parts;
        let (part, end) = after(parts, index).filter(|_| end == 1).map_or((&parts[index], end), |next| (next, 0));
        match &part.grid {
            Some(grid) => Border::Stored(grid.row(end * (grid.rings.len() - 1)).positions),
            None => {
                let lifts = self.track.lifts_of(part);
                let lift = if end == 0 { lifts.first() } else { lifts.last() }.copied().unwrap_or(0.0);
                Border::Swept(&part.survey.ends[end], &self.compiled.profile.points, self.compiled.setup.up * lift)
            }
        }
    }

    pub(super) fn is_turned(&self, part: &Part) -> bool {
        self.compiled.loft().flip != part.survey.is_mirrored
    }

    pub(crate) fn write(&self, curve: &Curve, primitive: &Primitive, output: &Output, target: &mut Target) {
        target.uv_sets[1..].iter_mut().flatten().for_each(|stream| stream.fill(0, primitive.vertex_count, [0.0; 2]));
        target.custom_data.iter_mut().flatten().for_each(|stream| stream.fill(0, primitive.vertex_count, [0.0; 4]));
        let strips: ShortList<_, 4> = self.strips().collect();
        let cursor = &mut Cursor::new(target, output);
        for &(strip, surface) in &primitive.members {
            let strip = strips[strip].clone();
            match self.surface(surface) {
                Member::Sheet(sheet) => self.write_sheet(curve, strip, sheet, cursor),
                Member::Cap(end) => self.write_cap(if end == 0 { strip.start } else { strip.end - 1 }, end, cursor),
            }
        }
    }

    /// Each part but the last leaves its last ring to the next.
    fn write_sheet(&self, curve: &Curve, strip: Range<usize>, sheet: &Sheet, cursor: &mut Cursor) {
        let (parts, first) = (&self.track.parts, cursor.vertex);
        for index in strip.clone() {
            let (part, is_last) = (&parts[index], index + 1 == strip.end);
            // The vertices push all else out of the caches.
            if let Some([next, later]) = parts.get(index + 1..index + 3) {
                simd::prefetch(next.distances().as_ptr().addr(), size_of_val(next.distances()).min(1024));
                simd::prefetch_object(&*later.survey);
            }
            let (u, is_turned) = ([part.u[0] - self.u_shift(), part.u[1]], self.is_turned(part));
            if let Some(grid) = &part.grid {
                cursor.push_triangles(cursor.vertex, grid.triangles(sheet), is_turned);
                for ring in 0..grid.rings.len() - usize::from(!is_last) {
                    let u = (u[0] + u[1] * grid.rings[ring].along) as f32;
                    self.write_row(self.rows_around(index, grid, ring), grid.may_fold, is_turned, u, sheet, cursor);
                }
            } else {
                let (compiled, span) = (self.compiled, &part.reach.span(&curve.path, self.compiled));
                let distances = part.distances();
                let lifts = Lifts { slopes_around: self.lift_slopes_around(index), ..self.lifts(part) };
                simd::run(
                    curve.world.simd(),
                    SweepPart { compiled, span, distances, lifts, is_last, u, is_turned, sheet, cursor },
                );
            }
        }
        cursor.pin(first, sheet, self.border(strip.start, 0));
        cursor.pin(cursor.vertex - sheet.columns.len(), sheet, self.border(strip.end - 1, 1));
    }

    /// A ring, with those before and after it unless a corner or an end lies between.
    fn rows_around<'g>(
        &'g self,
        part: usize,
        grid: &'g Grid,
        ring: usize,
    ) -> (Option<Row<'g>>, Row<'g>, Option<Row<'g>>) {
        let before = ring.checked_sub(1).map(|before| grid.row(before)).or_else(|| self.row_before(part));
        let (row, after) = if ring + 1 < grid.rings.len() {
            (grid.row(ring), Some(grid.row(ring + 1)))
        } else {
            (self.row_after(part, 0).unwrap_or(grid.row(ring)), self.row_after(part, 1))
        };
        (before.filter(|before| !before.ring.is_corner), row, after.filter(|_| !row.ring.is_corner))
    }

    fn write_row(
        &self,
        (before, row, after): (Option<Row>, Row, Option<Row>),
        may_fold: bool,
        is_turned: bool,
        u: f32,
        sheet: &Sheet,
        cursor: &mut Cursor,
    ) {
        let (loft, ring, side) = (self.compiled.loft(), &row.ring.ring, if is_turned { -1.0 } else { 1.0 });
        let lift = if self.compiled.is_lifted() { self.compiled.setup.up } else { DVec3::ZERO };
        for &Column { point, neighbours, across, v, v_sign, .. } in &sheet.columns {
            let headings = [(before, -1.0), (after, 1.0)].map(|(other, sign)| heading(row, other?, point, sign, lift));
            let along = headings.into_iter().flatten().sum::<DVec3>().normalize_or(ring.forward);
            let position = row.positions[point];
            let edge = direction_through(row.positions[neighbours[0]], position, row.positions[neighbours[1]]);
            let nominal = ring.forward.cross(ring.vector(across.as_dvec2()));
            // Near the centre of a bend a point's line may run sideways. Only the ground has the right to tilt it so far.
            let least = if self.compiled.is_traced() { 0.0 } else { 0.5 };
            let is_astray = |normal: &DVec3| normal.dot(nominal) <= least * normal.length() * nominal.length();
            let is_sound = |normal: &DVec3| normal.length_squared() > 1e-6 && !(may_fold && is_astray(normal));
            let outward = Some(along.cross(edge)).filter(is_sound).unwrap_or(nominal).normalize_or(DVec3::Z) * side;
            let normal = match loft.normals {
                Normals::Surface => outward,
                Normals::Fixed => self.compiled.setup.fixed_normal,
                Normals::Radial => ring.vector(self.compiled.profile.points[point]).normalize_or(outward),
            };
            let alpha = row.ring.alpha * draw(fold(row.ring.seed, point as u64), loft.opacity.across);
            let sign = side as f32 * v_sign;
            cursor.push(if loft.mapping.swap_uv {
                Vertex { position, normal, tangent: edge * f64::from(v_sign), sign: -sign, uv: [v, u], alpha }
            } else {
                Vertex { position, normal, tangent: along, sign, uv: [u, v], alpha }
            });
        }
    }

    /// Flat, and mapped as seen from outside with `u_size` for each repeat.
    fn write_cap(&self, index: usize, end: usize, cursor: &mut Cursor) {
        let (part, loft, (outline, triangles)) = (&self.track.parts[index], self.compiled.loft(), self.cap(index, end));
        let (ring, positions) = (&part.survey.ends[end], self.border(index, end).positions());
        let is_turned = self.is_turned(part) != (end == 1);
        cursor.push_triangles(cursor.vertex, triangles.iter().copied(), is_turned);

        let faces_back = is_clockwise(&outline) != (loft.flip != (end == 1));
        let (facing, grid) = (if faces_back { -1.0 } else { 1.0 }, part.grid.as_ref());
        // A mitre slants the cap.
        let slanted = ring.right.cross(ring.up).try_normalize().filter(|_| ring.is_mitred);
        let forward = slanted.map_or(ring.forward, |normal| normal * normal.dot(ring.forward).signum());
        let normal = if loft.normals == Normals::Fixed { self.compiled.setup.fixed_normal } else { forward * facing };
        let alpha = grid.map_or(1.0, |grid| grid.rings[end * (grid.rings.len() - 1)].alpha);
        let sign = if part.survey.is_mirrored { -1.0 } else { 1.0 };
        for (position, point) in positions.zip(&*outline) {
            let uv = (*point * DVec2::new(-facing, -1.0) / loft.mapping.u_size + 0.0).as_vec2().into();
            cursor.push(Vertex { position, normal, tangent: ring.right * -facing, sign, uv, alpha });
        }
    }
}
