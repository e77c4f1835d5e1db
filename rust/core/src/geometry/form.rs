//! One part of a mesh, arranged for the kernels. Each form is made once and kept with its mesh.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use parking_lot::Mutex;

use super::slice::{self, BentPart};
use crate::simd::LANES;
use crate::{Mesh, MeshPart, Result, World};

/// The vertices at one place along the piece.
pub(super) struct Ring {
    /// From 0 at the piece's start to 1 at its end.
    pub along: f64,
    pub end: usize,
}

pub(super) struct Form {
    pub vertex_count: usize,
    /// Empty in a rigid form. In a bent one, the vertices are in this order.
    pub rings: Vec<Ring>,
    /// A column for each axis, with room for a vector that starts at the last vertex.
    pub positions: [Vec<f32>; 3],
    pub normals: [Vec<f32>; 3],
    pub tangents: [Vec<f32>; 4],
    pub uv_sets: Vec<Vec<[f32; 2]>>,
    pub colors: Vec<[f32; 4]>,
    /// As they are, and turned over.
    pub indices: [Vec<u32>; 2],
}

/// How a part is used: `None` is rigid, and otherwise it is bent in this many slices.
pub(super) type Slices = Option<u16>;

/// What slicing must know of a mesh.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Coarseness {
    /// The longest that a triangle is along the piece, as a share of it.
    pub longest: f64,
    /// The widest that an edge is across the piece.
    pub widest: f64,
    /// How far any vertex is outside the mesh's bounds.
    pub overhang: f64,
}

#[derive(Default)]
pub(crate) struct Forms {
    made: Mutex<Vec<((usize, Slices), Arc<Form>)>>,
    coarseness: std::sync::OnceLock<Coarseness>,
}

impl std::fmt::Debug for Forms {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Forms").finish_non_exhaustive()
    }
}

impl Mesh {
    pub(super) fn coarseness(&self) -> Coarseness {
        *self.forms.coarseness.get_or_init(|| slice::coarseness(self))
    }

    pub(super) fn form(&self, part: usize, slices: Slices, world: &World) -> Result<Arc<Form>> {
        let find = |made: &[(_, Arc<Form>)]| made.iter().find(|entry| entry.0 == (part, slices)).map(|e| e.1.clone());
        if let Some(form) = find(&self.forms.made.lock()) {
            return Ok(form);
        }
        let form = Arc::new(match slices {
            None => Form::new(&self.parts[part], &used_vertices(&self.parts[part]), Vec::new()),
            Some(slices) => Form::bent(&slice::sliced(self, part, slices, world)?),
        });
        let mut made = self.forms.made.lock();
        Ok(find(&made).unwrap_or_else(|| {
            made.push(((part, slices), form.clone()));
            form
        }))
    }
}

fn used_vertices(part: &MeshPart) -> Vec<u32> {
    let mut is_used = vec![false; part.positions.len()];
    part.indices.iter().for_each(|&index| is_used[index as usize] = true);
    (0..).zip(is_used).filter(|vertex| vertex.1).map(|vertex| vertex.0).collect()
}

impl Form {
    fn bent(BentPart { part, along }: &BentPart) -> Self {
        let mut order = used_vertices(part);
        order.sort_by(|&a, &b| along[a as usize].total_cmp(&along[b as usize]));
        let mut end = 0;
        let ring_of = |vertices: &[u32]| {
            end += vertices.len();
            Ring { along: along[vertices[0] as usize], end }
        };
        let rings = order.chunk_by(|&a, &b| along[a as usize] == along[b as usize]).map(ring_of).collect();
        Self::new(part, &order, rings)
    }

    /// Takes the vertices in `order`.
    fn new(part: &MeshPart, order: &[u32], rings: Vec<Ring>) -> Self {
        fn gather<T: Copy>(values: &[T], order: &[u32]) -> Vec<T> {
            order.iter().filter_map(|&vertex| values.get(vertex as usize).copied()).collect()
        }
        fn columns<const N: usize>(rows: &[[f32; N]]) -> [Vec<f32>; N] {
            std::array::from_fn(|axis| rows.iter().map(|row| row[axis]).chain([0.0; LANES]).collect())
        }

        let mut new_index = vec![0; part.positions.len()];
        (0..).zip(order).for_each(|(new, &old)| new_index[old as usize] = new);
        let indices: Vec<u32> = part.indices.iter().map(|&old| new_index[old as usize]).collect();
        let turned_over = indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [a, c, b]).collect();
        let tangents: Vec<_> = order.iter().map(|&vertex| square_tangent(part, vertex as usize)).collect();
        Self {
            vertex_count: order.len(),
            rings,
            positions: columns(&gather(&part.positions, order)),
            normals: columns(&gather(&part.normals, order)),
            tangents: columns(&tangents),
            uv_sets: part.uv_sets.iter().map(|set| gather(set, order)).collect(),
            colors: gather(&part.colors, order),
            indices: [indices, turned_over],
        }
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
