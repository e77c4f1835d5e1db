//! One patch's vertices and triangles.

use std::ops::Range;

use glam::{DVec3, DVec4, Vec3};

use super::grid::{Grid, Stop};
use super::seams::{Border, Side};
use super::surface::Directions;
use crate::base::hash::hash;
use crate::{Bounds, Result, Space};

/// The grid's vertices come first, column after column, and then those that neighbours asked for.
/// A patch with no area, such as one whose points lie on a line, is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PatchMesh {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    /// Along the texture's U. The bitangent, `normal × tangent.xyz * tangent.w`, runs along its V in left-handed
    /// axes, as Unreal expects, and against it in right-handed ones, as glTF does. A loft's does the same.
    pub tangents: Vec<[f32; 4]>,
    pub uvs: Vec<[f32; 2]>,
    pub colors: Vec<[f32; 4]>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    pub bounds: Bounds,
    /// Of all the above.
    pub hash: u64,
}

struct Builder<'a> {
    mesh: &'a mut PatchMesh,
    grid: &'a Grid<'a>,
    space: &'a Space,
    has_area: bool,
}

/// Adding zero turns -0 into 0.
fn narrow(vector: DVec3) -> Vec3 {
    vector.as_vec3() + 0.0
}

impl PatchMesh {
    /// With its two triangles.
    pub(super) const BYTES_PER_VERTEX: u64 = 88;

    pub(super) fn fill(&mut self, grid: &Grid, border: &Border, space: &Space) -> Result<()> {
        let guest_count: usize = border.iter().map(|edge| edge.guests.len()).sum();
        self.reserve(grid.vertex_count() + 2 * guest_count)?;
        let mut builder = Builder { mesh: self, grid, space, has_area: false };
        let first_guests = builder.add_vertices(border);
        let [columns, rows] = grid.size();
        for column in 0..columns - 1 {
            (0..rows - 1).for_each(|row| builder.add_cell([column, row], border, first_guests));
        }
        if !builder.has_area || self.indices.is_empty() {
            *self = Self::default();
            return Ok(());
        }
        self.bounds = Bounds::around(self.positions.iter().map(|&position| Vec3::from(position).as_dvec3()));
        let vectors = [&self.positions, &self.normals].map(|values| values.as_flattened());
        let others = [self.tangents.as_flattened(), self.uvs.as_flattened(), self.colors.as_flattened()];
        let numbers = vectors.into_iter().chain(others).flatten().map(|number| number.to_bits());
        self.hash = hash(numbers.chain(self.indices.iter().copied()).map(u64::from));
        Ok(())
    }

    fn reserve(&mut self, vertex_count: usize) -> Result<()> {
        self.positions.try_reserve_exact(vertex_count)?;
        self.normals.try_reserve_exact(vertex_count)?;
        self.tangents.try_reserve_exact(vertex_count)?;
        self.uvs.try_reserve_exact(vertex_count)?;
        self.colors.try_reserve_exact(vertex_count)?;
        Ok(self.indices.try_reserve_exact(6 * vertex_count)?)
    }
}

impl Builder<'_> {
    fn index(&self, [column, row]: [usize; 2]) -> usize {
        column * self.grid.size()[1] + row
    }

    /// Returns the index of each side's first guest.
    fn add_vertices(&mut self, border: &Border) -> [usize; 4] {
        let (grid, [columns, rows]) = (self.grid, self.grid.size());
        for column in 0..columns {
            for row in 0..rows {
                self.add_vertex(grid.place([column, row]));
            }
        }
        std::array::from_fn(|number| {
            let (side, edge, first) = (Side::ALL[number], &border[number], self.mesh.positions.len());
            for (step, &position) in edge.positions.iter().enumerate() {
                let index = self.index(side.vertex(grid, step));
                self.mesh.positions[index] = narrow(position).into();
            }
            for guest in &edge.guests {
                let index = self.add_vertex(side.place(grid, guest.segment, guest.share));
                self.mesh.positions[index] = narrow(guest.position).into();
            }
            first
        })
    }

    fn add_vertex(&mut self, place: [Stop; 2]) -> usize {
        let point = self.grid.point(place);
        let Directions { normal, texture: [along_u, along_v] } = self.grid.directions(place);
        self.has_area |= normal != DVec3::ZERO;
        // The cross product points to the front in right-handed axes, and ours are left-handed.
        let normal = (normal * -self.space.handedness()).normalize_or(self.space.direction_to_host(DVec3::Z));
        let tangent = along_u.reject_from_normalized(normal);
        let tangent =
            if tangent.length_squared() > 1e-6 { tangent.normalize() } else { normal.any_orthonormal_vector() };
        let sign_along_v = if normal.cross(tangent).dot(along_v) > 0.0 { 1.0 } else { -1.0 };
        let sign = sign_along_v * self.space.handedness() as f32;

        self.mesh.positions.push(narrow(point.position).into());
        self.mesh.normals.push(narrow(normal).into());
        self.mesh.tangents.push(narrow(tangent).extend(sign).into());
        self.mesh.uvs.push((point.uv.as_vec2() + 0.0).into());
        self.mesh.colors.push((point.color.clamp(DVec4::ZERO, DVec4::ONE).as_vec4() + 0.0).into());
        self.mesh.positions.len() - 1
    }

    /// Two triangles; or, in a cell with guests on its edge, a fan around its middle.
    fn add_cell(&mut self, cell: [usize; 2], border: &Border, first_guests: [usize; 4]) {
        let corners = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[i, j]| self.index([cell[0] + i, cell[1] + j]));
        let guests: [Range<usize>; 4] = std::array::from_fn(|number| {
            let Side { direction, is_last } = Side::ALL[number];
            let outermost = if is_last { self.grid.size()[1 - direction] - 2 } else { 0 };
            let start =
                |segment| first_guests[number] + border[number].guests.partition_point(|guest| guest.segment < segment);
            if cell[1 - direction] == outermost { start(cell[direction])..start(cell[direction] + 1) } else { 0..0 }
        });
        if guests.iter().all(Range::is_empty) {
            let [a, b, c, d] = corners;
            self.add_triangle([a, b, c]);
            self.add_triangle([a, c, d]);
            return;
        }
        let middle = self.add_vertex([0, 1].map(|direction| self.grid.within(direction, cell[direction], 0.5)));
        for (number, guests) in guests.into_iter().enumerate() {
            let mut previous = corners[number];
            // The top and the left side are walked backwards.
            let walked =
                guests.clone().map(|guest| if number < 2 { guest } else { guests.start + guests.end - 1 - guest });
            for next in walked.chain([corners[(number + 1) % 4]]) {
                self.add_triangle([middle, std::mem::replace(&mut previous, next), next]);
            }
        }
    }

    /// The corners come anticlockwise. One that a collapsed edge has flattened is left out.
    fn add_triangle(&mut self, [a, b, c]: [usize; 3]) {
        let positions = &self.mesh.positions;
        if positions[a] != positions[b] && positions[b] != positions[c] && positions[c] != positions[a] {
            let corners = if self.space.reverses_triangles() { [a, b, c] } else { [a, c, b] };
            self.mesh.indices.extend(corners.map(|corner| corner as u32));
        }
    }
}
