//! What a tile of a layout collides as: instances, convex slabs of what is bent, or triangles.

mod hull;
mod skin;

use glam::{DVec3, Vec3};

use super::chunk::{self, Address, Source, transform_of};
use super::plan::Maker;
use super::{Contents, Geometry, Indices, Output, Primitive, Stream, Target};
use crate::collision::{Convex, Hull, HullSettings, Hulls};
use crate::hash::hash;
use crate::loft::Tile;
use crate::memory::{self, List, list};
use crate::settings::{Collider, Collision, Role};
use crate::{Error, Layout, Mesh, Result, Space, Transform};
use hull::Straight;

const ADVICE: &str = "use a longer step, fewer hulls or a larger tolerance";

/// Names a piece within its section.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PieceTag {
    pub role: Role,
    pub ordinal: u32,
}

/// In our axes, and local to the spline.
pub(crate) enum Solid<'a> {
    Instance { mesh: &'a Mesh, collider: Collider, transform: Transform },
    Slab { convex: &'a Convex, level: u32, is_sight: bool, deviation: f64 },
    Triangles { positions: &'a [DVec3], triangles: &'a [[u32; 3]] },
}

pub(crate) type Visit<'v> = &'v mut dyn FnMut(PieceTag, Solid);

#[derive(Clone)]
enum Place {
    Pieces(Address),
    Loft(usize),
}

/// A tile that rays can hit.
#[derive(Clone)]
pub(crate) struct Obstacle {
    place: Place,
    /// Of the loft, if it is one.
    pub layer_index: usize,
    pub layer_id: u64,
    pub section: u64,
    pub first_index: u32,
    /// A hash of which tile it is, and of all that its solids depend on.
    pub signature: u64,
    pub has_sight_levels: bool,
    /// It has at least this many solids or triangles.
    pub least_count: usize,
}

fn stops_rays(collision: Collision) -> bool {
    matches!(collision, Collision::QueryAndPhysics | Collision::QueryOnly)
}

impl Obstacle {
    /// Lofts and then layers, each along the spline.
    pub(crate) fn all_of(layout: &Layout) -> List<Self> {
        let mut all = List::new();
        for track in layout.lofts.iter().filter(|track| stops_rays(track.finish.collision)) {
            all.extend((0..track.tile_count()).map(|index| {
                let tile = Tile::new(track, index);
                Self {
                    place: Place::Loft(index),
                    layer_index: track.index,
                    layer_id: track.id,
                    section: 0,
                    first_index: 0,
                    signature: hash([layout.spline_serial, tile.id(), tile.shape_signature()]),
                    has_sight_levels: false,
                    least_count: 1,
                }
            }));
        }
        all.extend(chunk::tiles(layout, stops_rays).map(|address| {
            let source = Source::new(layout, &address);
            let (runs, collider) = (0..source.runs.len(), source.recipe.collider);
            Self {
                layer_index: source.recipe.index(),
                layer_id: source.recipe.id,
                section: source.section(),
                first_index: address.first_index,
                signature: hash([layout.spline_serial, source.id(), source.shape_signature(), collider as u64]),
                has_sight_levels: runs.into_iter().any(|run| source.mesh(run).has_sight_levels()),
                least_count: source.runs.iter().map(|run| run.len() as usize).sum(),
                place: Place::Pieces(address),
            }
        }));
        all
    }

    pub(crate) fn is_loft(&self) -> bool {
        matches!(self.place, Place::Loft(_))
    }

    /// A place near it, in our axes.
    pub(crate) fn origin(&self, layout: &Layout) -> DVec3 {
        Space::NATIVE.origin_near(match &self.place {
            Place::Pieces(address) => Source::new(layout, address).center(),
            Place::Loft(tile) => Tile::new(&layout.lofts[self.layer_index], *tile).bounds().center(),
        })
    }

    /// A loft gives its triangles, which rays need no slabs for. Slabs are no coarser than their layer's tolerance.
    pub(crate) fn for_each_solid(&self, layout: &Layout, mut settings: HullSettings, visit: Visit) -> Result<()> {
        match &self.place {
            Place::Pieces(address) => {
                let source = Source::new(layout, address);
                if source.recipe.tolerance > 0.0 {
                    settings.tolerance =
                        source.recipe.tolerance.clamp(HullSettings::LEAST_TOLERANCE, settings.tolerance);
                }
                source.for_each_solid(Contents::Merged, &settings, visit)
            }
            Place::Loft(tile) => {
                for_each_loft_surface(layout, &Tile::new(&layout.lofts[self.layer_index], *tile), visit)
            }
        }
    }
}

fn for_each_loft_surface(layout: &Layout, tile: &Tile, visit: Visit) -> Result<()> {
    let output = Output::new(Space::NATIVE, Space::NATIVE.origin_near(tile.bounds().center()));
    for primitive in tile.primitives()? {
        let (positions, triangles) = written(layout, &primitive, &output, |target| {
            tile.write(layout, &primitive, &output, target);
            Ok(())
        })?;
        visit(PieceTag::default(), Solid::Triangles { positions: &positions, triangles: &triangles });
    }
    Ok(())
}

/// A primitive's positions and triangles.
fn written(
    layout: &Layout,
    primitive: &Primitive,
    output: &Output,
    write: impl FnOnce(&mut Target) -> Result<()>,
) -> Result<(List<DVec3>, List<[u32; 3]>)> {
    layout.world.afford(primitive.byte_count(), "the collision of one chunk", ADVICE)?;
    let (mut positions, mut triangles) =
        (list![[0.0; 3]; primitive.vertex_count], list![[0; 3]; primitive.index_count / 3]);
    let indices = Some(Indices::wide(triangles.as_flattened_mut()));
    write(&mut Target { positions: Some(Stream::packed(&mut positions)), indices, ..Target::default() })?;
    Ok((positions.into_iter().map(|position| output.origin + Vec3::from(position).as_dvec3()).collect(), triangles))
}

impl Source<'_> {
    fn center(&self) -> DVec3 {
        self.layout().world.space().position_from_host(self.runs[0].bounds.center())
    }

    fn tag(&self, run: usize, index: usize) -> PieceTag {
        let data = &self.runs[run];
        let ordinal = data.instances().get(index).map_or_else(|| data.segments()[index].ordinal, |piece| piece.ordinal);
        PieceTag { role: data.role, ordinal }
    }

    fn for_each_solid(&self, contents: Contents, settings: &HullSettings, visit: Visit) -> Result<()> {
        let (world, mut bytes) = (&self.layout().world, 0);
        for (run, data) in self.runs.iter().enumerate() {
            let (mesh, collider) = (self.mesh(run), self.mesh(run).collider(self.recipe.collider));
            for (index, instance) in data.instances().iter().enumerate() {
                let transform = transform_of(data.origin, instance, &world.space());
                visit(self.tag(run, index), Solid::Instance { mesh, collider, transform });
            }
            let Some(mut pieces) = self.pieces(run).filter(|_| collider != Collider::Triangles) else { continue };
            for hull in mesh.convex_hulls(settings.against, collider) {
                let (straight, level, is_sight) = (Straight::new(mesh, &hull.convex), hull.level, hull.is_sight);
                let taken = data.segments().iter().enumerate().filter(|(_, segment)| contents.takes(segment));
                for (index, _) in taken {
                    let Some(piece) = pieces.get(index) else { continue };
                    straight.bend(piece, settings, &mut |convex, deviation| {
                        bytes += size_of_val(&convex.planes[..]) as u64;
                        visit(self.tag(run, index), Solid::Slab { convex, level, is_sight, deviation });
                    });
                    world.afford(bytes, "the collision of one chunk", ADVICE)?;
                }
            }
        }
        if self.recipe.collider == Collider::Triangles && !self.runs[0].segments().is_empty() {
            self.for_each_bent_surface(contents, visit)?;
        }
        Ok(())
    }

    /// The very triangles that are drawn, a piece at a time.
    fn for_each_bent_surface(&self, contents: Contents, visit: Visit) -> Result<()> {
        let shape = self.shape(contents)?;
        let output = Output::new(Space::NATIVE, Space::NATIVE.origin_near(self.center()));
        for primitive in self.primitives(&shape)?.iter().filter(|primitive| primitive.lod == 0) {
            let write = |target: &mut Target| self.write(&shape, primitive, &output, target);
            let (positions, mut triangles) = written(self.layout(), primitive, &output, write)?;
            let (mut first_vertex, mut first_triangle) = (0, 0);
            for &(run, part) in &primitive.members {
                self.for_each_form(&shape, run, part, |form, _, index| {
                    let triangles = &mut triangles[first_triangle..][..form.indices[0].len() / 3];
                    triangles.as_flattened_mut().iter_mut().for_each(|corner| *corner -= first_vertex as u32);
                    let positions = &positions[first_vertex..][..form.vertex_count];
                    visit(self.tag(run, index), Solid::Triangles { positions, triangles });
                    (first_vertex, first_triangle) = (first_vertex + positions.len(), first_triangle + triangles.len());
                })?;
            }
        }
        Ok(())
    }
}

/// Gathers solids as a host's hulls. All triangles go into one.
struct Gatherer<'a> {
    settings: &'a HullSettings,
    output: Output,
    hulls: Hulls,
    positions: List<DVec3>,
    triangles: List<[u32; 3]>,
}

impl Gatherer<'_> {
    fn add(&mut self, solid: Solid) {
        match solid {
            Solid::Slab { convex, level, is_sight, deviation } => {
                let convex = convex.within(self.settings.max_vertices as usize);
                self.hulls.deviation = self.hulls.deviation.max(deviation + convex.shortfall);
                let hull = Hull::convex(&convex, &self.output.space, self.output.origin);
                memory::push(&mut self.hulls.list, Hull { level, is_sight, ..hull });
            }
            Solid::Triangles { positions, triangles } => {
                let first = self.positions.len() as u32;
                self.positions.extend(positions);
                self.triangles.extend(triangles.iter().map(|corners| corners.map(|corner| first + corner)));
            }
            Solid::Instance { mesh, collider: Collider::Triangles, transform } => {
                let (mut positions, mut triangles) = mesh.finest_triangles();
                positions.iter_mut().for_each(|position| *position = transform.apply(*position));
                if transform.scale.element_product() < 0.0 {
                    triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
                }
                self.add(Solid::Triangles { positions: &positions, triangles: &triangles });
            }
            Solid::Instance { mesh, collider, transform } => {
                for hull in mesh.convex_hulls(self.settings.against, collider) {
                    let points: List<_> = hull.convex.vertices.iter().map(|&vertex| transform.apply(vertex)).collect();
                    let (level, is_sight) = (hull.level, hull.is_sight);
                    self.add(Solid::Slab { convex: &Convex::slab(&points), level, is_sight, deviation: 0.0 });
                }
            }
        }
    }

    fn finish(mut self) -> Hulls {
        if !self.triangles.is_empty() {
            memory::push(
                &mut self.hulls.list,
                Hull::new(&self.positions, &self.triangles, &self.output.space, self.output.origin),
            );
        }
        self.hulls
    }
}

impl Geometry {
    /// What a chunk collides as, from its origin and in the space of its vertices. Nothing if its collision is none.
    pub fn slabs(&self, chunk_index: usize, settings: &HullSettings) -> Result<Hulls> {
        settings.check()?;
        let missing = || Error::invalid("chunk_index", format!("there is none with index {chunk_index}"));
        let chunk = self.chunks().get(chunk_index).ok_or_else(missing)?;
        let (output, (hulls, positions, triangles)) =
            (Output::new(self.chunks.space, chunk.origin), Default::default());
        let mut gatherer = Gatherer { settings, output, hulls, positions, triangles };
        match &chunk.maker {
            _ if chunk.finish.collision == Collision::None => {}
            Maker::Pieces(address, shape) => {
                let source = Source::new(&self.layout, address);
                source.for_each_solid(shape.contents, settings, &mut |_, solid| gatherer.add(solid))?;
            }
            Maker::Loft(tile) if chunk.collider == Collider::Triangles => {
                let tile = Tile::new(&self.layout.lofts[chunk.layer_index], *tile);
                for_each_loft_surface(&self.layout, &tile, &mut |_, solid| gatherer.add(solid))?;
            }
            Maker::Loft(tile) => {
                for strip in Tile::new(&self.layout.lofts[chunk.layer_index], *tile).skins(&self.layout) {
                    skin::cut(&strip, settings, &mut |convex, deviation| {
                        gatherer.add(Solid::Slab { convex, level: 0, is_sight: false, deviation });
                    });
                }
            }
        }
        Ok(gatherer.finish())
    }

    /// If not, the chunk's slabs are the same against sight and against collision.
    pub fn has_sight_levels(&self, chunk_index: usize) -> bool {
        let Some(Maker::Pieces(address, _)) = self.chunks().get(chunk_index).map(|chunk| &chunk.maker) else {
            return false;
        };
        let source = Source::new(&self.layout, address);
        source.recipe.collider == Collider::Hulls
            && (0..source.runs.len()).any(|run| source.mesh(run).has_sight_levels())
    }
}

/// Is given each slab, and how far it was found to stray.
type Emit<'e> = &'e mut dyn FnMut(&Convex, f64);
