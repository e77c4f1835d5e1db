//! Cuts a chunk's triangles at the sides of a bake's cells, so that each cell holds just what lies in it.
//!
//! Each triangle is clipped as Sutherland and Hodgman do: to a column of cells, and then to a row. An edge is always cut
//! from its lower end, so the triangles and cells that share it get the same vertex, and no crack opens.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::{DAffine3, DVec2, DVec3, Vec3, Vec4};
use splinelay_core::far::{Cell, Grid};
use splinelay_core::geometry::Chunk;
use splinelay_core::{Bounds, Transform};

use super::affine;
use super::baking::Baked;
use crate::model::Part;

/// A vertex this near to a cell's side, in centimetres, counts as on it. So rounding leaves no sliver in the next cell.
const SNAP: f64 = 0.05;
const X: usize = 0;
const Y: usize = 1;

/// A corner of what is left of a triangle.
#[derive(Clone, Copy)]
struct Corner {
    /// In cells, along the world's X and Y.
    at: DVec2,
    /// The share of each of the triangle's vertices.
    weights: DVec3,
}

pub(crate) struct Cutter {
    /// From the chunk's vertices to the world, in glTF's axes and units.
    to_world: DAffine3,
    /// The same as the chunk's vertices: from its origin.
    bounds: Bounds,
    /// In centimetres.
    cell_size: f64,
}

/// The columns or rows in which these corners have some width. What lies exactly on a side belongs to the cell after it.
fn span(corners: &[Corner], axis: usize) -> RangeInclusive<i32> {
    let along = corners.iter().map(|corner| corner.at[axis]);
    let first = along.clone().fold(f64::INFINITY, f64::min).floor();
    let last = along.fold(f64::NEG_INFINITY, f64::max).ceil() - 1.0;
    first as i32..=last.max(first) as i32
}

impl Cutter {
    /// `transform` is the spline's.
    pub(crate) fn new(grid: &Grid, transform: &Transform, chunk: &Chunk) -> Self {
        let to_world = affine(transform) * DAffine3::from_translation(chunk.origin);
        let bounds = Bounds { min: chunk.bounds.min - chunk.origin, max: chunk.bounds.max - chunk.origin };
        Self { to_world, bounds, cell_size: grid.cell_size }
    }

    fn snapped(&self, at: DVec2) -> DVec2 {
        at.map(|along| if (along - along.round()).abs() * self.cell_size <= SNAP { along.round() } else { along })
    }

    /// Where a position of the chunk's is, in cells. glTF's Z is the world's Y.
    fn place(&self, position: DVec3) -> DVec2 {
        let world = self.to_world.transform_point3(position) * 100.0;
        self.snapped(DVec2::new(world.x, world.z) / self.cell_size)
    }

    /// The cell that holds the chunk's bounds, if one does. Such a chunk needs no cutting.
    pub(crate) fn only_cell(&self) -> Option<Cell> {
        let mut cells = self.bounds.corners().into_iter().map(|corner| self.place(corner).floor());
        let first = cells.next()?;
        cells.all(|cell| cell == first).then_some(Cell { x: first.x as i32, y: first.y as i32 })
    }

    fn corners(&self, part: &Part, triangle: [usize; 3]) -> [Corner; 3] {
        [0, 1, 2].map(|n| Corner { at: self.place(part.positions[triangle[n]].as_dvec3()), weights: DVec3::AXES[n] })
    }

    /// What lies of a convex polygon in one column or row.
    fn clip(&self, polygon: &[Corner], axis: usize, index: i32) -> Vec<Corner> {
        let sides = [f64::from(index), f64::from(index) + 1.0];
        let mut kept = Vec::new();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            if (sides[0]..=sides[1]).contains(&from.at[axis]) {
                kept.push(from);
            }
            let is_rising = from.at[axis] < to.at[axis];
            let (low, high) = if is_rising { (from, to) } else { (to, from) };
            let in_order = if is_rising { sides } else { [sides[1], sides[0]] };
            for side in in_order.into_iter().filter(|&side| low.at[axis] < side && side < high.at[axis]) {
                let share = (side - low.at[axis]) / (high.at[axis] - low.at[axis]);
                let mut at = self.snapped(low.at.lerp(high.at, share));
                at[axis] = side;
                kept.push(Corner { at, weights: low.weights.lerp(high.weights, share) });
            }
        }
        kept
    }

    /// The cells in which [`Self::cut`] leaves something, or `None` if they are more than `most`.
    pub(crate) fn cells(&self, whole: &[Baked], most: usize) -> Option<BTreeSet<Cell>> {
        let mut cells = BTreeSet::new();
        let mut add = |x, rows: RangeInclusive<i32>| {
            rows.into_iter().try_for_each(|y| (!cells.insert(Cell { y, x }) || cells.len() <= most).then_some(()))
        };
        for Baked { part, .. } in whole {
            for triangle in part.triangles() {
                let corners = self.corners(part, triangle);
                let columns = span(&corners, X);
                if columns.start() == columns.end() {
                    add(*columns.start(), span(&corners, Y))?;
                } else {
                    columns.into_iter().try_for_each(|x| add(x, span(&self.clip(&corners, X, x), Y)))?;
                }
            }
        }
        Some(cells)
    }

    /// What lies of each part in `cell`. Some may be empty, but each LOD keeps a triangle.
    pub(super) fn cut(&self, whole: &[Baked], cell: Cell) -> Vec<Baked> {
        let mut pieces: Vec<_> = whole.iter().map(|baked| self.cut_part(baked, cell)).collect();
        // Without a mesh for a LOD, a coarser one would be drawn in its place. It gets a triangle with no area.
        let spot = pieces.iter().find_map(|piece| piece.part.positions.first().copied()).unwrap_or_default();
        let mut lods: BTreeSet<_> =
            pieces.iter().filter(|piece| !piece.part.indices.is_empty()).map(|piece| piece.part.lod).collect();
        for (piece, source) in pieces.iter_mut().zip(whole) {
            if !source.part.indices.is_empty() && lods.insert(source.part.lod) {
                piece.part.indices = [0; 3].map(|vertex| piece.copy_vertex(source, vertex)).into();
                piece.part.positions.fill(spot);
            }
        }
        pieces
    }

    fn cut_part(&self, source: &Baked, cell: Cell) -> Baked {
        let Part { lod, slot, uv_sets, positions, .. } = &source.part;
        let part = Part { lod: *lod, slot: *slot, uv_sets: vec![Vec::new(); uv_sets.len()], ..Part::default() };
        let mut piece = Baked { part, ..Baked::default() };
        // For each of the source's vertices, its index in the piece.
        let mut copies = vec![None; positions.len()];
        for triangle in source.part.triangles() {
            let corners = self.corners(&source.part, triangle);
            if !span(&corners, X).contains(&cell.x) {
                continue;
            }
            let column = self.clip(&corners, X, cell.x);
            if !span(&column, Y).contains(&cell.y) {
                continue;
            }
            let mut index_of = |corner: &Corner| match DVec3::AXES.iter().position(|&axis| axis == corner.weights) {
                Some(n) => *copies[triangle[n]].get_or_insert_with(|| piece.copy_vertex(source, triangle[n])),
                None => piece.add_blend(source, triangle, corner.weights),
            };
            let fan: Vec<u32> = self.clip(&column, Y, cell.y).iter().map(&mut index_of).collect();
            piece.part.indices.extend(fan.windows(2).skip(1).flat_map(|edge| [fan[0], edge[0], edge[1]]));
        }
        piece
    }
}

impl Baked {
    fn copy_vertex(&mut self, source: &Self, vertex: usize) -> u32 {
        self.add_blend(source, [vertex; 3], DVec3::X)
    }

    /// Adds a vertex inside one of the source's triangles, and returns its index.
    fn add_blend(&mut self, source: &Self, triangle: [usize; 3], weights: DVec3) -> u32 {
        // The sum is in `f64`, so that a value which the three vertices share keeps its bits.
        let blend = |value: &dyn Fn(usize) -> Option<Vec4>| {
            let terms = (0..3).map(|n| Some(value(triangle[n])?.as_dvec4() * weights[n]));
            terms.sum::<Option<glam::DVec4>>().map(|sum| sum.as_vec4())
        };
        let vector = |values: &[Vec3]| blend(&|vertex| Some(values.get(vertex)?.extend(0.0))).map(Vec4::truncate);
        let quad = |values: &[Vec4]| blend(&|vertex| values.get(vertex).copied());
        let nearest = triangle[weights.max_position()];
        let unit = |blended: Vec3, own: Vec3| if blended == own { own } else { blended.normalize_or(own) };

        let (from, to) = (&source.part, &mut self.part);
        to.positions.extend(vector(&from.positions));
        to.normals.extend(vector(&from.normals).map(|normal| unit(normal, from.normals[nearest])));
        to.tangents.extend(quad(&from.tangents).map(|tangent| {
            let own = from.tangents[nearest];
            unit(tangent.truncate(), own.truncate()).extend(own.w)
        }));
        to.colors.extend(quad(&from.colors));
        for (to, from) in to.uv_sets.iter_mut().zip(&from.uv_sets) {
            let uv = blend(&|vertex| Some(from.get(vertex)?.extend(0.0).extend(0.0)));
            to.extend(uv.map(|uv| uv.truncate().truncate()));
        }
        for (to, from) in self.custom_data.iter_mut().zip(&source.custom_data) {
            to.extend(quad(from));
        }
        to.positions.len() as u32 - 1
    }
}
