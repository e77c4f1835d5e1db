//! Quadratic Bézier patches, as the level editors of the Quake family have them, turned into triangles.
//!
//! Each patch chooses its own `grid`. The `seams` then give touching edges the same vertices, so that a fine patch
//! costs its coarse neighbour only a fan of triangles along one edge.

mod grid;
mod seams;
mod surface;
mod triangles;

use glam::{DVec2, DVec3, DVec4};
use grid::Grid;
use parking_lot::Mutex;
pub use triangles::PatchMesh;

use crate::base::limits::MAX_COORDINATE;
use crate::base::memory::{Gather, List};
use crate::base::{check, jobs};
use crate::{Error, ErrorKind, Executor, Result, Space, WorldSettings};

/// Of control points in one direction.
pub const MAX_SIDE: usize = 255;
/// Of segments across one 3 × 3 piece.
pub const MAX_SEGMENTS: u32 = 256;
/// Of patches that are tessellated together.
pub const MAX_PATCHES: usize = 1_000_000;
/// Of vertices in all of their grids.
pub const MAX_VERTICES: u64 = 10_000_000;
/// Of a texture coordinate, either way.
pub const MAX_UV: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ControlPoint {
    /// In the host's axes and units.
    pub position: DVec3,
    pub uv: DVec2,
    /// Red, green, blue and alpha, from 0 to 1. They are blended as they are, with no gamma step.
    pub color: DVec4,
}

/// How finely each 3 × 3 piece is cut in one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Segments {
    /// As the tolerances ask.
    #[default]
    Automatic,
    Fixed(u32),
    /// The control points are the vertices.
    ControlPoints,
}

/// Seen from the front, the columns follow each other to the right and the rows upward.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    /// Both are odd, and at least 3.
    pub columns: usize,
    pub rows: usize,
    /// Column after column.
    pub points: Vec<ControlPoint>,
    /// From column to column, and from row to row.
    pub segments: [Segments; 2],
}

/// How far the triangles of an automatic patch may be from its surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerances {
    /// In centimetres.
    pub position: f64,
    /// In each channel.
    pub color: f64,
}

impl Default for Tolerances {
    fn default() -> Self {
        Self { position: 1.0, color: 0.02 }
    }
}

/// Checks the number of columns, or of rows.
pub fn check_side(field: &str, count: usize) -> Result<()> {
    if count.is_multiple_of(2) || !(3..=MAX_SIDE).contains(&count) {
        return Err(Error::invalid(field, format!("expected an odd number from 3 to {MAX_SIDE}, found {count}")));
    }
    Ok(())
}

pub fn check_color(color: DVec4) -> Result<()> {
    color.to_array().into_iter().try_for_each(|channel| check::between("color", channel, 0.0, 1.0))
}

impl ControlPoint {
    pub fn check(&self, space: &Space) -> Result<()> {
        check::vector("position", self.position, space.length_to_host(MAX_COORDINATE))?;
        check::vector("uv", self.uv.extend(0.0), MAX_UV)?;
        check_color(self.color)
    }
}

impl Segments {
    pub fn check(self, field: &str) -> Result<()> {
        match self {
            Self::Fixed(count) => check::between(field, count.into(), 1.0, MAX_SEGMENTS.into()),
            Self::Automatic | Self::ControlPoints => Ok(()),
        }
    }
}

impl Patch {
    fn check(&self, space: &Space) -> Result<()> {
        check_side("columns", self.columns)?;
        check_side("rows", self.rows)?;
        self.segments[0].check("column_segments")?;
        self.segments[1].check("row_segments")?;
        let count = self.columns * self.rows;
        if self.points.len() != count {
            return Err(Error::invalid("points", format!("expected {count}, found {}", self.points.len())));
        }
        check::list("points", &self.points, count, |point| point.check(space))
    }

    fn point(&self, column: usize, row: usize) -> &ControlPoint {
        &self.points[column * self.rows + row]
    }
}

/// One mesh for each patch, in the host's axes, units and winding. Edges that touch meet without cracks.
pub fn tessellate(
    world: &WorldSettings,
    patches: &[Patch],
    tolerances: &Tolerances,
    executor: &dyn Executor,
) -> Result<Vec<PatchMesh>> {
    let space = world.space();
    check::between("tolerance", tolerances.position, 1e-3, MAX_COORDINATE)?;
    check::between("color_tolerance", tolerances.color, 1e-4, 1.0)?;
    check::list("patches", patches, MAX_PATCHES, |patch| patch.check(&space))?;

    let (mut grids, mut vertex_count) = (List::new(), 0);
    for (index, patch) in patches.iter().enumerate() {
        let grid = Grid::new(patch, space.length_to_host(tolerances.position), tolerances.color);
        vertex_count += grid.vertex_count() as u64;
        if vertex_count > MAX_VERTICES {
            let message = format!(
                "brings the vertices to {vertex_count}, and the limit is {MAX_VERTICES}; \
                 lower its subdivisions, or raise the tolerance"
            );
            return Err(Error::new(ErrorKind::OverBudget, format!("patches[{index}]"), message));
        }
        grids.push(grid);
    }
    let advice = "lower the subdivisions, raise the tolerance";
    world.afford(vertex_count * PatchMesh::BYTES_PER_VERTEX, "tessellating the patches", advice)?;

    let borders = seams::join(&grids, &space)?;
    let work: List<_> = grids.iter().zip(&borders).map(|job| Mutex::new((job, PatchMesh::default()))).collect();
    jobs::run(executor, &work, |((grid, border), mesh)| mesh.fill(grid, border, &space))?;
    Ok(work.into_iter().map(|job| job.into_inner().1).gather())
}
