//! Segments, run through Unreal's spline-mesh deformation.

use fastrand::Rng;
use glam::DVec2;
use serde_json::Value;
use splinelay_core::geometry::Contents;

use crate::scenes::*;
use crate::support::*;
use crate::triangles::*;

#[derive(Default)]
struct SplineMesh {
    positions: [DVec3; 2],
    tangents: [DVec3; 2],
    rolls: [f64; 2],
    scales: [DVec2; 2],
    offsets: [DVec2; 2],
    up: DVec3,
    is_eased: bool,
}

impl SplineMesh {
    fn of(segment: &Segment) -> Self {
        let ends = [segment.start, segment.end];
        Self {
            positions: ends.map(|end| end.position.into()),
            tangents: ends.map(|end| widen(end.tangent)),
            rolls: ends.map(|end| end.roll.into()),
            scales: ends.map(|end| glam::Vec2::from(end.scale).as_dvec2()),
            up: widen(segment.up),
            ..Self::default()
        }
    }

    fn deform(&self, alpha: f64, across: DVec2) -> DVec3 {
        let ([start, end], [leave, arrive]) = (self.positions, self.tangents);
        let (t, s) = (alpha.clamp(0.0, 1.0), 1.0 - alpha.clamp(0.0, 1.0));
        let ease = t * t * (3.0 - 2.0 * t);
        let slope = (end - start) * (6.0 * t * s) + leave * (s * (1.0 - 3.0 * t)) + arrive * (t * (3.0 * t - 2.0));
        let center = start + (end - start) * ease + (leave * s - arrive * t) * (t * s) + slope * (alpha - t);
        let side = self.up.cross(slope).normalize();
        let above = slope.cross(side).normalize();
        let share = if self.is_eased { ease } else { t };
        let (sin, cos) = (self.rolls[0] + (self.rolls[1] - self.rolls[0]) * share).sin_cos();
        let (offset, across) =
            (self.offsets[0].lerp(self.offsets[1], share), across * self.scales[0].lerp(self.scales[1], share));
        center
            + side * offset.x
            + above * offset.y
            + (side * cos - above * sin) * across.x
            + (above * cos + side * sin) * across.y
    }
}

#[test]
fn the_formula_gives_the_vertices_that_unreal_saved() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/unreal/deformed");
    let Ok(files) = std::fs::read_dir(folder) else {
        return eprintln!("skipped: there is no ../shared");
    };
    let number = |value: &Value| value.as_f64().unwrap();
    let pair = |value: &Value| DVec2::new(number(&value[0]), number(&value[1]));
    let vector = |value: &Value| pair(value).extend(number(&value[2]));
    let mut checked = 0;
    for file in files {
        let data: Value = serde_json::from_slice(&std::fs::read(file.unwrap().path()).unwrap()).unwrap();
        for case in data["cases"].as_array().unwrap() {
            let ends = |name: &str| ["start", "end"].map(|end| &case[format!("{end}_{name}")]);
            let mesh = SplineMesh {
                positions: ends("pos").map(vector),
                tangents: ends("tangent").map(vector),
                rolls: ends("roll").map(number),
                scales: ends("scale").map(pair),
                offsets: ends("offset").map(pair),
                up: vector(&case["up"]),
                is_eased: case["smooth"] == true,
            };
            let (axis, bounds) = ("XYZ".find(case["forward"].as_str().unwrap()).unwrap(), pair(&data["bounds"]));
            for (vertex, saved) in data["vertices"].as_array().unwrap().iter().zip(case["deformed"].as_array().unwrap())
            {
                let v = vector(vertex);
                let across = DVec2::new(v[(axis + 1) % 3], v[(axis + 2) % 3]);
                assert_near(mesh.deform((v[axis] - bounds.x) / (bounds.y - bounds.x), across), vector(saved), 0.03);
                checked += 1;
            }
        }
    }
    assert!(checked > 100);
}

/// Returns how many segments it checked.
fn check_against_the_bent_mesh(scene: &Scene) -> usize {
    let layout = scene.build();
    let baked: Vec<_> =
        write_all(&plan(&layout, Contents::Segments, None)).into_iter().flat_map(|t| t.positions).collect();
    let expressible = segments(&layout).into_iter().filter(|segment| segment.needs_baking == 0);
    let check = |segment: &Segment| {
        for alpha in [0.0, 1.0] {
            for corner in [[-40.0, -25.0], [-40.0, 25.0], [40.0, -25.0], [40.0, 25.0]] {
                let unreals = SplineMesh::of(segment).deform(alpha, corner.into());
                assert!(baked.iter().any(|ours| ours.distance(unreals) < 0.01), "{segment:?}");
            }
        }
    };
    expressible.inspect(check).count()
}

#[test]
fn a_spline_mesh_ends_in_the_same_cross_sections_as_the_bent_mesh() {
    let plain = Layer { mesh: mesh(box_def(dvec3(150.0, 80.0, 50.0))), tolerance: 0.0, ..Layer::default() };
    assert_eq!(check_against_the_bent_mesh(&circle(500.0, DVec3::X, DVec3::Z).with(plain.clone())), 21);
    let mut checked = 0;
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let random = pick(rng, &[Random::default(), everything_random()]);
        let layer = Layer { twist: pick(rng, &[0.0, 9.0, 90.0]), offset: vector(rng, 80.0), random, ..plain.clone() };
        let mut scene = Scene { layers: vec![layer], ..wild_scene(rng, 6, false) };
        // Only baked pieces are mitred, so the path has no corners.
        scene.points.dedup_by_key(|point| point.position);
        for point in &mut scene.points {
            (point.kind, point.arrive) = (PointType::Curve, None);
            point.leave.take_if(|leave| *leave == DVec3::ZERO);
        }
        checked += check_against_the_bent_mesh(&scene);
    }
    assert!(checked > 1500, "{checked}");
}

#[test]
fn a_spline_mesh_does_not_flip_between_its_ends_on_a_loop() {
    for length in [100.0, 700.0, 1500.0] {
        for segment in segments(&circle(500.0, DVec3::X, DVec3::Z).with(curve(length)).build()) {
            // One cubic cannot follow half a circle.
            assert_eq!(segment.needs_baking == 1, segment.end.distance - segment.start.distance > 1000.0);
            for alpha in (0..=20).map(|step| f64::from(step) / 20.0) {
                assert_close(SplineMesh::of(&segment).deform(alpha, DVec2::X).y, 1.0, 1e-4);
            }
        }
    }
}

#[test]
fn what_no_spline_mesh_can_express_is_flagged_and_can_be_baked_alone() {
    let flags = |scene: Scene| segments(&scene.build()).iter().map(|segment| segment.needs_baking).collect::<Vec<_>>();
    let layer = Layer { mesh: mesh(box_def(DVec3::splat(100.0))), tolerance: 0.0, ..Layer::default() };
    let there_and_back = Scene::new(along_x(PointType::Linear, &[0.0, 1.6, 0.2])).with(layer.clone());
    assert_eq!(flags(there_and_back.clone()), [0, 1, 0]);
    let flagged =
        Bounds::around(write_all(&plan(&there_and_back.build(), Contents::Flagged, None))[0].positions.clone());
    assert_close(flagged.min.x, 100.0, 0.01);

    assert_eq!(flags(straight(1.0).with(Layer { scale: dvec3(1.0, -1.0, 1.0), ..layer.clone() })), [1]);
    let standing = mesh(MeshDef { pivot: Pivot::Base, ..box_def(DVec3::splat(100.0)) });
    for (twist, flag) in [(0.01, 0), (0.25, 1)] {
        assert_eq!(flags(straight(1.0).with(Layer { mesh: standing.clone(), twist, ..layer.clone() })), [flag]);
    }
}
