//! What a tile collides as: instances of meshes, convex slabs of what is bent, or triangles.

use glam::{DVec3, Vec3};

use super::{Contents, Indices, Output, Primitive, Target};
use crate::base::convex::Convex;
use crate::base::memory::{List, list};
use crate::base::simd::Stream;
use crate::model::mesh::Against;
use crate::model::settings::{Collider, Role};
use crate::{Mesh, Result, Transform, WorldSettings};

/// This ends the message about solids that are above the memory budget.
pub(crate) const SOLIDS_ADVICE: &str = "use a longer step, fewer hulls or a larger tolerance";

/// What solids are wanted for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Our own rays need no slabs for a loft, and want those of pieces no coarser than their layer's tolerance.
    Rays,
    /// A host's physics gets the solids of a chunk with these contents.
    Physics(Contents),
}

/// Names a piece within its section.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PieceTag {
    pub role: Role,
    pub ordinal: u32,
}

/// A solid is in our axes, and local to the spline.
pub(crate) enum Solid<'a> {
    Instance { mesh: &'a Mesh, collider: Collider, transform: Transform },
    Slab { convex: &'a Convex, level: u32, is_sight: bool, deviation: f64 },
    Triangles { positions: &'a [DVec3], triangles: &'a [[u32; 3]] },
}

/// Is given each solid, and the piece that it belongs to.
pub(crate) type Visit<'v> = &'v mut dyn FnMut(PieceTag, Solid);

/// Is given each slab, and how far it was found to stray.
pub(crate) type Emit<'e> = &'e mut dyn FnMut(&Convex, f64);

/// Gives `visit` what one copy of a mesh collides as, with its own positions moved by `place`. None is an instance.
pub(crate) fn placed_solids(
    mesh: &Mesh,
    (against, collider): (Against, Collider),
    place: impl Fn(DVec3) -> DVec3,
    visit: &mut dyn FnMut(Solid),
) {
    if collider == Collider::Triangles {
        let (mut positions, mut triangles) = mesh.finest_triangles();
        positions.iter_mut().for_each(|position| *position = place(*position));
        let middle = mesh.own_bounds.center();
        let [x, y, z] = DVec3::AXES.map(|axis| place(middle + axis * (1.0 + mesh.own_bounds.reach())) - place(middle));
        if x.cross(y).dot(z) < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        return visit(Solid::Triangles { positions: &positions, triangles: &triangles });
    }
    for hull in mesh.convex_hulls(against, collider) {
        let points: List<_> = hull.convex.vertices.iter().map(|&vertex| place(vertex)).collect();
        visit(Solid::Slab {
            convex: &Convex::slab(&points),
            level: hull.level,
            is_sight: hull.is_sight,
            deviation: 0.0,
        });
    }
}

/// Gives the positions and the triangles that `write` makes of a primitive.
pub(crate) fn written(
    world: &WorldSettings,
    primitive: &Primitive,
    output: &Output,
    write: impl FnOnce(&mut Target) -> Result<()>,
) -> Result<(List<DVec3>, List<[u32; 3]>)> {
    world.afford(primitive.byte_count(), "the collision of one chunk", SOLIDS_ADVICE)?;
    let mut positions = list![[0.0; 3]; primitive.vertex_count];
    let mut triangles = list![[0; 3]; primitive.index_count / 3];
    let indices = Some(Indices::wide(triangles.as_flattened_mut()));
    write(&mut Target { positions: Some(Stream::packed(&mut positions)), indices, ..Target::default() })?;
    Ok((positions.into_iter().map(|position| output.origin + Vec3::from(position).as_dvec3()).collect(), triangles))
}
