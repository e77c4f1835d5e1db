//! A mesh's collision and sight levels: how they pair, and what stands in when there are none.

use std::ffi::CString;
use std::sync::OnceLock;

use glam::{DVec3, Vec3};

use super::{Mesh, MeshPart};
use crate::base::convex::{Convex, MIN_THICKNESS, Precision};
use crate::base::memory::{self, List, copy_of, list};
use crate::model::mesh::{Against, Hull, HullSettings, Hulls};
use crate::model::settings::Collider;
use crate::{Bounds, Error, Quoted, Result, Space, WarningCode};

/// Torque numbers the sight partner of a collision level this much higher.
const SIGHT_OFFSET: u32 = 8;
/// A shallower dent, as a share of the hull's size, is only the rounding of a modelling tool.
const LEAST_DENT: f64 = 1e-3;
/// Stands in for a scale of zero, which a mesh may have.
const LEAST_SCALE: f64 = 1e-6;
/// The search for a dent skips triangles rather than test more pairs of a triangle and a plane.
const MOST_DENT_TESTS: usize = 1 << 22;

/// One hull as it was modelled, in the host's axes and units.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HullDef {
    /// For warnings. It may be empty.
    pub name: String,
    pub level: u32,
    pub is_sight: bool,
    pub positions: Vec<[f32; 3]>,
    /// Three for each triangle. Without any, the positions are a cloud of points, which cannot have a dent.
    pub indices: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HullWarning {
    pub code: WarningCode,
    /// Its place in the mesh's list.
    pub hull: usize,
    pub message: CString,
}

/// In our axes, before `to_piece`.
#[derive(Debug)]
pub(crate) struct MeshHull {
    pub convex: Convex,
    pub level: u32,
    pub is_sight: bool,
    /// A collision hull whose level has a sight partner.
    is_replaced: bool,
}

#[derive(Debug, Default)]
pub(super) struct Levels {
    given: List<MeshHull>,
    bounds: Option<Bounds>,
    has_sight: bool,
    warnings: List<HullWarning>,
    of_vertices: OnceLock<MeshHull>,
    of_bounds: OnceLock<MeshHull>,
}

fn convex_of(points: &[DVec3], scale: DVec3) -> Convex {
    let least_thickness = MIN_THICKNESS / scale.abs().max_element().max(LEAST_SCALE);
    Convex::new(points, Precision { least_thickness, ..Precision::EXACT })
}

impl HullDef {
    pub(super) fn check(&self, space: &Space) -> Result<()> {
        if self.positions.is_empty() {
            return Err(Error::invalid("positions", "a hull needs at least one"));
        }
        MeshPart { positions: copy_of(&self.positions), indices: copy_of(&self.indices), ..MeshPart::default() }
            .check(1, space)
    }

    /// How far its surface lies inside its convex hull, in centimetres after the mesh's scale.
    fn dent(&self, points: &[DVec3], convex: &Convex, scale: DVec3) -> f64 {
        let scale = scale.abs().max(DVec3::splat(LEAST_SCALE));
        let stretches: List<_> = convex.planes.iter().map(|plane| (plane.normal / scale).length_recip()).collect();
        let depth = |point: DVec3| {
            let depths = convex.planes.iter().zip(&stretches);
            depths.map(|(plane, stretch)| (plane.offset - plane.normal.dot(point)) * stretch).fold(f64::MAX, f64::min)
        };
        let triangles = self.indices.as_chunks::<3>().0;
        let step = 1 + triangles.len().saturating_mul(convex.planes.len()) / MOST_DENT_TESTS;
        let probes = triangles.iter().step_by(step).flat_map(|triangle| {
            let [a, b, c] = triangle.map(|corner| points[corner as usize]);
            [a, b, c, a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0]
        });
        probes.map(depth).fold(0.0, f64::max)
    }
}

impl Levels {
    pub(super) fn new(defs: &[HullDef], scale: DVec3, space: &Space) -> Self {
        let mut sight: List<_> = defs.iter().filter(|def| def.is_sight).map(|def| def.level).collect();
        sight.sort_unstable();
        let offset = if sight.first().is_some_and(|&least| least <= SIGHT_OFFSET) { 0 } else { SIGHT_OFFSET };
        let mut levels = Self { has_sight: !sight.is_empty(), ..Self::default() };
        for (index, def @ HullDef { name, level, is_sight, .. }) in defs.iter().enumerate() {
            let native = |&position: &[f32; 3]| space.position_from_host(Vec3::from(position).as_dvec3());
            let points: List<_> = def.positions.iter().map(native).collect();
            let convex = convex_of(&points, scale);
            let mut warn = |code, text: &str| {
                let subject = if name.is_empty() { format!("hull {index}") } else { format!("hull {}", Quoted(name)) };
                let message = CString::new(format!("{subject} {text}")).unwrap_or_default();
                levels.warnings.push(HullWarning { code, hull: index, message });
            };
            let dent = def.dent(&points, &convex, scale);
            if dent > ((convex.bounds().size() * scale).length() * LEAST_DENT).max(2.0 * MIN_THICKNESS) {
                warn(WarningCode::NotConvex, &format!("has a dent {dent:.2} cm deep, so its convex hull is used"));
            }
            if *is_sight && !name.is_empty() && !name.to_ascii_lowercase().starts_with("los") {
                let text = format!("is in sight level {level}, but its name does not start with \"los\"; it is used");
                warn(WarningCode::SightName, &text);
            }
            let is_replaced =
                !is_sight && level.checked_add(offset).is_some_and(|partner| sight.binary_search(&partner).is_ok());
            levels.given.push(MeshHull { convex, level: *level, is_sight: *is_sight, is_replaced });
        }
        levels.bounds = levels.given.iter().map(|hull| hull.convex.bounds()).reduce(|a, b| a.union(&b));
        levels
    }
}

impl Mesh {
    pub fn warnings(&self) -> &[HullWarning] {
        &self.levels.warnings
    }

    /// If not, sight and collision are the same.
    pub fn has_sight_levels(&self) -> bool {
        self.levels.has_sight
    }

    /// What a layer's choice comes to: a mesh without triangles has only its hulls or its box.
    pub(crate) fn collider(&self, wanted: Collider) -> Collider {
        if wanted == Collider::Triangles && self.finest_parts().next().is_none() { Collider::Hulls } else { wanted }
    }

    pub(crate) fn finest_parts(&self) -> impl Iterator<Item = &MeshPart> {
        self.parts.iter().filter(|part| part.lod == 0)
    }

    /// The vertices and triangles of LOD 0.
    pub(crate) fn finest_triangles(&self) -> (List<DVec3>, List<[u32; 3]>) {
        let (mut vertices, mut triangles) = (List::new(), List::new());
        for part in self.finest_parts() {
            let first = vertices.len() as u32;
            vertices.extend((0..part.positions.len() as u32).map(|index| part.position(index)));
            triangles.extend(part.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|index| first + index)));
        }
        (vertices, triangles)
    }

    /// Never empty. Any collider but the box gives the mesh's hulls.
    pub(crate) fn convex_hulls(&self, against: Against, collider: Collider) -> List<&MeshHull> {
        let stand_in = |points: &[DVec3]| MeshHull {
            convex: convex_of(points, self.to_piece.scale),
            level: 0,
            is_sight: false,
            is_replaced: false,
        };
        let counts = |hull: &&MeshHull| if against == Against::Sight { !hull.is_replaced } else { !hull.is_sight };
        let mut hulls: List<_> = self.levels.given.iter().filter(counts).collect();
        if collider == Collider::Box || (hulls.is_empty() && self.finest_parts().next().is_none()) {
            hulls = list![self.levels.of_bounds.get_or_init(|| stand_in(&self.own_bounds.corners()))];
        } else if hulls.is_empty() {
            let points = || self.finest_parts().flat_map(MeshPart::corners).collect::<List<_>>();
            hulls.push(self.levels.of_vertices.get_or_init(|| stand_in(&points())));
        }
        hulls
    }

    /// How far any hull may reach outside the mesh's bounds, after `to_piece`.
    pub(crate) fn hull_overhang(&self) -> f64 {
        let Bounds { min, max } = self.levels.bounds.map_or(self.own_bounds, |hulls| hulls.union(&self.own_bounds));
        ((max - self.own_bounds.max).max(self.own_bounds.min - min) * self.to_piece.scale.abs()).max_element()
    }

    /// What each instance collides as. Like the mesh's vertices, they are before [`Self::to_piece`].
    /// `space` is their axes, units and winding; `None` is the world's.
    pub fn hulls(&self, collider: Collider, settings: &HullSettings, space: Option<Space>) -> Result<Hulls> {
        settings.check()?;
        let (space, mut hulls) = (space.unwrap_or(self.space), Hulls::default());
        if self.collider(collider) == Collider::Triangles {
            let (vertices, triangles) = self.finest_triangles();
            memory::push(&mut hulls.list, Hull::new(&vertices, &triangles, &space, DVec3::ZERO));
            return Ok(hulls);
        }
        for &MeshHull { ref convex, level, is_sight, .. } in self.convex_hulls(settings.against, collider) {
            let convex = convex.within(settings.max_vertices as usize);
            hulls.deviation = hulls.deviation.max(convex.shortfall * self.to_piece.scale.abs().max_element());
            memory::push(&mut hulls.list, Hull { level, is_sight, ..Hull::convex(&convex, &space, DVec3::ZERO) });
        }
        Ok(hulls)
    }
}
