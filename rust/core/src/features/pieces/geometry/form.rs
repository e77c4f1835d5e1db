//! One part of a mesh, arranged for the kernels. Each form is made once and kept with its mesh.

use std::sync::Arc;

use fearless_simd::prelude::*;
use glam::{DVec2, DVec3, Vec3};
use parking_lot::Mutex;

use super::bent::WHOLE;
use super::slice::{self, BentPart};
use crate::base::memory::{List, list, stable_sort};
use crate::base::simd::{F, LANES};
use crate::{Mesh, MeshPart, Result, WorldSettings};

/// The vertices at one place along the piece.
pub(super) struct FormRing {
    /// From 0 at the start of the mesh's bounds to 1 at their end.
    pub along: f64,
    pub end: usize,
}

pub(super) struct Form {
    pub vertex_count: usize,
    /// Empty in a rigid form. In a bent one, the vertices are in this order.
    pub rings: List<FormRing>,
    /// One after another, each with room for a vector that starts at the last vertex.
    columns: List<f32>,
    pub uv_sets: Vec<Vec<[f32; 2]>>,
    pub colors: List<[f32; 4]>,
    /// As they are, and turned over.
    pub indices: [List<u32>; 2],
    /// The same, if they fit.
    pub short_indices: [List<u16>; 2],
    /// Rounded up. It sets the pace at which indices are prefetched.
    pub indices_per_vertex: usize,
}

/// The first column of each attribute.
pub(super) const POSITION: usize = 0;
pub(super) const NORMAL: usize = 3;
pub(super) const TANGENT: usize = 6;
pub(super) const TANGENT_SIGN: usize = 9;
pub(super) const FIRST_UV: usize = 10;

/// How a part is used: `None` is rigid, and otherwise it is bent in this many slices.
pub(super) type Slices = Option<u16>;

/// A part, and how it is used.
type FormKey = (usize, Slices);

/// What slicing must know of a mesh.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Coarseness {
    /// The longest that a triangle is along the piece, as a share of it.
    pub longest: f64,
    /// The widest that an edge is across the piece, and the most that one spans in Y and in Z. Flat ends do not count.
    pub widest: f64,
    pub spans: DVec2,
    pub has_uvs: bool,
    /// How far any vertex is outside the mesh's bounds.
    pub overhang: f64,
}

#[derive(Default)]
struct Forms {
    made: Mutex<List<(FormKey, Arc<Form>)>>,
    coarseness: std::sync::OnceLock<Coarseness>,
}

impl Mesh {
    pub(crate) fn coarseness(&self) -> Coarseness {
        *self.derived.get::<Forms>().coarseness.get_or_init(|| slice::coarseness(self))
    }

    pub(super) fn form(&self, part: usize, slices: Slices, world: &WorldSettings) -> Result<Arc<Form>> {
        let forms = self.derived.get::<Forms>();
        let find = |made: &[(_, Arc<Form>)]| made.iter().find(|entry| entry.0 == (part, slices)).map(|e| e.1.clone());
        if let Some(form) = find(&forms.made.lock()) {
            return Ok(form);
        }
        let form = Arc::new(match slices {
            None => Form::rigid(&self.parts[part]),
            Some(slices) => Form::bent(&slice::sliced((self, part), slices, WHOLE, &[], world)?),
        });
        let mut made = forms.made.lock();
        Ok(find(&made).unwrap_or_else(|| {
            made.push(((part, slices), form.clone()));
            form
        }))
    }
}

fn used_vertices(part: &MeshPart) -> List<u32> {
    let mut is_used = list![false; part.positions.len()];
    part.indices.iter().for_each(|&index| is_used[index as usize] = true);
    (0..).zip(is_used).filter(|vertex| vertex.1).map(|vertex| vertex.0).collect()
}

impl Form {
    pub(super) fn rigid(part: &MeshPart) -> Self {
        Self::new(part, &used_vertices(part), List::new())
    }

    pub(super) fn bent(BentPart { part, along }: &BentPart) -> Self {
        let mut order = used_vertices(part);
        stable_sort(&mut order, |&a, &b| along[a as usize].total_cmp(&along[b as usize]));
        let mut end = 0;
        let ring_of = |vertices: &[u32]| {
            end += vertices.len();
            FormRing { along: along[vertices[0] as usize], end }
        };
        let rings = order.chunk_by(|&a, &b| along[a as usize] == along[b as usize]).map(ring_of).collect();
        Self::new(part, &order, rings)
    }

    /// Takes the vertices in `order`.
    fn new(part: &MeshPart, order: &[u32], rings: List<FormRing>) -> Self {
        fn gather<T: Copy>(values: &[T], order: &[u32]) -> List<T> {
            if values.is_empty() { List::new() } else { order.iter().map(|&vertex| values[vertex as usize]).collect() }
        }
        fn columns<const N: usize>(rows: &[[f32; N]]) -> impl Iterator<Item = f32> {
            (0..N).flat_map(move |axis| rows.iter().map(move |row| row[axis]).chain([0.0; LANES]))
        }

        let mut new_index = list![0; part.positions.len()];
        (0..).zip(order).for_each(|(new, &old)| new_index[old as usize] = new);
        let indices: List<u32> = part.indices.iter().map(|&old| new_index[old as usize]).collect();
        let turned_over = indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [a, c, b]).collect();
        let tangents: List<_> = order.iter().map(|&vertex| square_tangent(part, vertex as usize)).collect();
        let (positions, normals) = (gather(&part.positions, order), gather(&part.normals, order));
        let uv_sets: Vec<Vec<_>> = part.uv_sets.iter().map(|set| gather(set, order).into()).collect();
        let first_uvs = uv_sets.first().map_or_else(|| list![[0.0; 2]; order.len()], |set| set[..].into());
        let indices = [indices, turned_over];
        let shorten = |list: &List<u32>| list.iter().map(|&index| index.try_into().ok()).collect::<Option<_>>();
        Self {
            vertex_count: order.len(),
            rings,
            columns: columns(&positions)
                .chain(columns(&normals))
                .chain(columns(&tangents))
                .chain(columns(&first_uvs))
                .collect(),
            uv_sets,
            colors: gather(&part.colors, order),
            indices_per_vertex: indices[0].len().div_ceil(order.len().max(1)),
            short_indices: indices.each_ref().map(|list| shorten(list).unwrap_or_default()),
            indices,
        }
    }

    #[inline(always)]
    pub(super) fn columns(&self) -> Columns<'_> {
        let length = self.vertex_count + LANES;
        let (mut columns, mut rest) = ([&self.columns[..length]; FIRST_UV + 2], &self.columns[..]);
        for column in &mut columns {
            (*column, rest) = rest.split_at(length);
        }
        Columns(columns)
    }
}

/// Slices of one length, so that a kernel checks its place only once.
pub(super) struct Columns<'a>([&'a [f32]; FIRST_UV + 2]);

impl Columns<'_> {
    #[inline(always)]
    pub(super) fn vector<S: Simd>(&self, simd: S, column: usize, pick: impl Pick) -> F<S> {
        pick.of(simd, self.0[column])
    }

    #[inline(always)]
    pub(super) fn vectors<S: Simd>(&self, simd: S, first: usize, pick: impl Pick) -> [F<S>; 3] {
        [self.vector(simd, first, pick), self.vector(simd, first + 1, pick), self.vector(simd, first + 2, pick)]
    }
}

/// Says which values of a column fill a vector's lanes.
pub(super) trait Pick: Copy {
    fn of<S: Simd>(self, simd: S, column: &[f32]) -> F<S>;
}

/// Picks the eight values from this one on.
#[derive(Clone, Copy)]
pub(super) struct Eight(pub usize);

/// Picks this value for every lane.
#[derive(Clone, Copy)]
pub(super) struct One(pub usize);

impl Pick for Eight {
    #[inline(always)]
    fn of<S: Simd>(self, simd: S, column: &[f32]) -> F<S> {
        F::from_slice(simd, &column[self.0..self.0 + LANES])
    }
}

impl Pick for One {
    #[inline(always)]
    fn of<S: Simd>(self, simd: S, column: &[f32]) -> F<S> {
        F::splat(simd, column[self.0])
    }
}

/// A unit tangent at right angles to the normal, which any deformation then keeps so.
fn square_tangent(part: &MeshPart, vertex: usize) -> [f32; 4] {
    let normal = Vec3::from(part.normals[vertex]).as_dvec3().normalize_or(DVec3::Z);
    let given = part.tangents.get(vertex).copied().unwrap_or([1.0, 0.0, 0.0, 1.0]);
    let across = Vec3::from_slice(&given).as_dvec3().reject_from_normalized(normal);
    let tangent = if across.length_squared() > 1e-8 { across.normalize() } else { normal.any_orthonormal_vector() };
    tangent.as_vec3().extend(given[3]).into()
}
