//! Lofts: what their tests share.

mod corners;
mod edits;
mod ground;
mod shapes;
mod styles;

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::sync::Arc;

pub use glam::dvec2;
pub use splinelay_core::geometry::*;

pub use crate::support::*;
pub use crate::triangles::*;

/// A spline with what lofts use.
#[derive(Clone, Default)]
pub struct Road {
    pub scene: Scene,
    pub lofts: Vec<Loft>,
    pub zones: Vec<Zone>,
    pub channels: Vec<Channel>,
    pub level: Option<Arc<Level>>,
}

impl Road {
    pub fn new(scene: Scene, loft: Loft) -> Self {
        Self { scene, lofts: vec![loft], ..Self::default() }
    }

    pub fn on(self, height: impl Fn(f64, f64) -> f64 + Send + Sync + 'static) -> Self {
        Self { level: Some(Level::new(&self.scene.world, Some(Box::new(Hills(height))))), ..self }
    }

    pub fn apply(&self, spline: &mut Spline) -> Result<()> {
        self.scene.apply(spline)?;
        spline.set_zones(self.zones.clone())?;
        spline.set_channels(self.channels.clone())?;
        spline.set_lofts(self.lofts.clone())
    }

    pub fn spline(&self) -> Spline {
        let mut spline = Spline::new(&self.scene.world);
        self.apply(&mut spline).unwrap();
        spline.set_level(self.level.clone()).unwrap();
        spline
    }

    pub fn build(&self) -> Arc<Layout> {
        rebuild(&mut self.spline())
    }

    pub fn primitives(&self) -> Vec<Triangles> {
        write_all(&plan(&self.build(), Contents::Segments, None))
    }

    /// All its primitives as one.
    pub fn surface(&self) -> Triangles {
        joined(self.primitives())
    }
}

/// Ground with a height for each X and Y. It is not loaded where that is NaN.
pub struct Hills<F>(pub F);

impl<F: Fn(f64, f64) -> f64 + Send + Sync> HostGround for Hills<F> {
    fn trace(&self, _: Surfaces, _: u32, rays: &[GroundRay], hits: &mut [GroundHit]) {
        for (ray, hit) in rays.iter().zip(hits) {
            let distance = ray.origin.z - self.0(ray.origin.x, ray.origin.y);
            if distance.is_nan() {
                *hit = GroundHit::NOT_LOADED;
            } else if (0.0..=ray.length).contains(&distance) {
                *hit = GroundHit::new(distance, DVec3::Z);
            }
        }
    }
}

pub fn joined(primitives: impl IntoIterator<Item = Triangles>) -> Triangles {
    let mut all = Triangles::default();
    for one in primitives {
        all.indices.extend(one.indices.iter().map(|index| index + all.positions.len() as u32));
        all.positions.extend(one.positions);
        all.normals.extend(one.normals);
        all.tangents.extend(one.tangents);
        all.colors.extend(one.colors);
        all.uvs[0].extend(&one.uvs[0]);
    }
    all
}

pub fn outline(points: &[[f64; 2]]) -> Loft {
    Loft {
        profile: points.iter().map(|&[side, up]| ProfilePoint::at(side, up)).collect(),
        material: 1,
        ..Loft::default()
    }
}

pub fn flat(width: f64) -> Loft {
    outline(&[[-width / 2.0, 0.0], [width / 2.0, 0.0]])
}

/// A box that faces outward, with caps.
pub fn slab(width: f64, height: f64) -> Loft {
    let side = width / 2.0;
    Loft { closed: true, caps: true, ..outline(&[[-side, height], [side, height], [side, 0.0], [-side, 0.0]]) }
}

pub fn tube(radius: f64, sides: u32) -> Loft {
    let point = |i: u32| {
        let (sin, cos) = libm::sincos(TAU * f64::from(i) / f64::from(sides));
        ProfilePoint { smooth: true, ..ProfilePoint::at(radius * sin, radius * cos) }
    };
    Loft { profile: (0..sides).map(point).collect(), closed: true, subdivisions: Some(1), ..Loft::default() }
}

/// A road 6 m wide, material 1, with shoulders of 2 m, material 2.
pub fn shouldered(seat: Seat) -> Loft {
    let mut loft = outline(&[[-500.0, 0.0], [-300.0, 20.0], [300.0, 20.0], [500.0, 0.0]]);
    loft.groups = vec![ProfileGroup { name: "shoulder".into(), material: 2, seat }];
    (loft.profile[0].group, loft.profile[3].group) = ("shoulder".into(), "shoulder".into());
    loft
}

pub fn stepped(step: f64, loft: Loft) -> Loft {
    Loft { rings: Rings { max_step: Some(step), ..loft.rings }, ..loft }
}

/// Keys at distances in centimetres.
pub fn channel(name: &str, keys: &[[f64; 2]]) -> Channel {
    let key = |&[at, value]: &[f64; 2]| ChannelKey { at: Station::FromStart(Extent::Distance(at)), value };
    Channel { name: name.into(), keys: keys.iter().map(key).collect() }
}

pub fn drive(channel: &str, target: DriveTarget) -> Drive {
    Drive { channel: channel.into(), target, ..Drive::default() }
}

pub fn polyline(corners: &[[f64; 2]]) -> Scene {
    Scene::new(points(PointType::Linear, &corners.iter().map(|&[x, y]| [x, y, 0.0]).collect::<Vec<_>>()))
}

/// Twice the area of each triangle, toward its front.
pub fn faces(mesh: &Triangles) -> impl Iterator<Item = DVec3> {
    mesh.corners().map(|corners| corners.map(|corner| mesh.positions[corner])).map(|[a, b, c]| (b - a).cross(c - a))
}

pub fn area(mesh: &Triangles) -> f64 {
    faces(mesh).map(|face| face.length() / 2.0).sum()
}

pub fn has_vertex(mesh: &Triangles, place: DVec3) -> bool {
    mesh.positions.iter().any(|position| position.distance(place) < 0.01)
}

/// The X of each ring, rounded to the centimetre.
pub fn ring_xs(mesh: &Triangles) -> Vec<f64> {
    let mut xs: Vec<_> = mesh.positions.iter().map(|position| position.x.round()).collect();
    xs.sort_by(f64::total_cmp);
    xs.dedup();
    xs
}

/// The height of the highest triangle over a place.
pub fn height_at(mesh: &Triangles, x: f64, y: f64) -> Option<f64> {
    let hit = |corners: [usize; 3]| {
        let [a, b, c] = corners.map(|corner| mesh.positions[corner] - dvec3(x, y, 0.0));
        let weights = dvec3(b.cross(c).z, c.cross(a).z, a.cross(b).z);
        let weights = weights / weights.element_sum();
        weights.cmpge(DVec3::splat(-1e-6)).all().then(|| weights.dot(dvec3(a.z, b.z, c.z)))
    };
    mesh.corners().filter_map(hit).max_by(f64::total_cmp)
}

/// Every edge is matched, bit for bit, by one that runs the other way.
#[track_caller]
pub fn assert_watertight(mesh: &Triangles) {
    let mut edges = HashMap::<_, i32>::new();
    for corners in mesh.corners() {
        let [a, b, c] = corners.map(|corner| (mesh.positions[corner] + 0.0).to_array().map(f64::to_bits));
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *edges.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
        }
    }
    let open: Vec<_> = edges.iter().filter(|edge| *edge.1 != 0).map(|edge| edge.0.0.map(f64::from_bits)).collect();
    assert!(open.is_empty(), "{} edges are open, such as at {:?}", open.len(), open[0]);
}

/// No triangle faces away from the normals of its corners.
#[track_caller]
pub fn assert_faces_its_normals(mesh: &Triangles) {
    for (corners, face) in mesh.corners().zip(faces(mesh)) {
        let normal: DVec3 = corners.into_iter().map(|corner| widen(mesh.normals[corner])).sum();
        assert!(face.dot(normal) > 0.0, "{:?} is inverted", corners.map(|corner| mesh.positions[corner]));
    }
}
