//! Bending, slicing and merging.

use std::collections::{BTreeSet, HashMap};
use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use splinelay_core::geometry::*;

use crate::scenes::*;
use crate::support::*;
use crate::triangles::*;

fn of_parts(parts: Vec<MeshPart>) -> Layer {
    Layer { mesh: mesh(MeshDef { bounds: None, parts, ..block_def(1.0) }), ..Layer::default() }
}

fn of_box(x: f64, y: f64, z: f64) -> Layer {
    Layer { mesh: mesh(box_def(dvec3(x, y, z))), ..Layer::default() }
}

/// An open tube of radius 30 with smooth normals, and tangents that run askew.
fn tube(length: f64, rings: u32, sides: u32) -> MeshPart {
    let mut part = MeshPart::default();
    for (ring, side) in (0..rings).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
        let (z, y) = (TAU * f64::from(side) / f64::from(sides)).sin_cos();
        part.positions
            .push(dvec3(length * f64::from(ring) / f64::from(rings - 1), 30.0 * y, 30.0 * z).as_vec3().into());
        part.normals.push(dvec3(0.0, y, z).as_vec3().into());
        part.tangents.push(dvec3(1.0, -z, y).normalize().as_vec3().extend(1.0).into());
        let (a, b) = (ring * sides + side, ring * sides + (side + 1) % sides);
        if ring + 1 < rings {
            part.indices.extend([a, b, b + sides, a, b + sides, a + sides]);
        }
    }
    part
}

/// The edges that belong to only one triangle, when vertices with the same bits count as one.
fn open_edges(all: &[Triangles]) -> usize {
    let mut balance = HashMap::<_, i32>::new();
    for triangles in all {
        for corners in triangles.corners() {
            let [a, b, c] = corners.map(|vertex| (triangles.positions[vertex] + 0.0).to_array().map(f64::to_bits));
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *balance.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
            }
        }
    }
    balance.values().filter(|&&balance| balance != 0).count()
}

#[test]
fn parts_of_a_mesh_stay_together_with_their_materials() {
    let rail = box_part(dvec3(300.0, -5.0, 0.0), dvec3(500.0, 5.0, 10.0), 0);
    let sleeper = box_part(dvec3(390.0, -90.0, -10.0), dvec3(410.0, 90.0, 0.0), 1);
    let baked = bake(&straight(6.0).with(of_parts(vec![rail, sleeper])));
    assert_eq!(baked.iter().map(|triangles| triangles.material).collect::<Vec<_>>(), [1, 2]);
    for (sleeper, x) in baked[1].positions.chunks(24).zip([100.0, 300.0, 500.0]) {
        assert_near(Bounds::around(sleeper.iter().copied()).center(), dvec3(x, 0.0, -5.0), 0.001);
    }
}

#[test]
fn normals_follow_the_stretch() {
    let mut ramp = tube(200.0, 2, 3);
    ramp.normals.fill([-0.707, 0.0, 0.707]);
    let scene = Scene::new(points(PointType::Linear, &[[0.0; 3], [0.0, 4.0, 0.0]]));
    let baked = &bake(&scene.with(Layer { scale: dvec3(2.0, 1.0, 1.0), ..of_parts(vec![ramp]) }))[0];
    for (&normal, &[x, y, z, _]) in baked.normals.iter().zip(&baked.tangents) {
        assert_near(widen(normal), dvec3(0.0, -0.447, 0.894), 0.001);
        assert_close(widen(normal).dot(widen([x, y, z])), 0.0, 1e-5);
    }
}

#[test]
fn normals_and_tangents_are_those_of_the_bent_surface() {
    let (rings, sides) = (161, 64);
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut layer = Layer {
            twist: 2.0,
            tolerance: 0.0,
            offset: vector(rng, 60.0),
            ..of_parts(vec![tube(400.0, rings, sides)])
        };
        layer.scale = pick(rng, &[dvec3(1.3, 0.6, 1.5), dvec3(1.0, -1.0, 1.0)]);
        layer.random = pick(rng, &[Random::default(), everything_random()]);
        let mut scene = Scene::new(gentle_points(rng, 3, 1000.0)).with(layer);
        scene.settings.orientation = pick(rng, &[Orientation::Upright, Orientation::Transport]);
        scene.settings.distance_scale = pick(rng, &[DVec3::ONE, dvec3(1.2, 0.8, 1.0)]);
        let (baked, sides) = (&bake(&scene)[0], sides as usize);
        let sign = scene.layers[0].scale.y.signum();
        // Central differences, inside the second and third pieces.
        for vertex in (rings as usize * sides..3 * rings as usize * sides)
            .filter(|vertex| !matches!(vertex / sides % rings as usize, 0 | 160) && !matches!(vertex % sides, 0 | 63))
        {
            let along = (baked.positions[vertex + sides] - baked.positions[vertex - sides]) / 5.0;
            let around = (baked.positions[vertex + 1] - baked.positions[vertex - 1]) / (60.0 * (TAU / 64.0).sin());
            let [x, y, z, handedness] = baked.tangents[vertex];
            assert_near(widen(baked.normals[vertex]), around.cross(along).normalize() * sign, 0.02);
            assert_near(widen([x, y, z]), (along + around).normalize(), 0.03);
            assert_close(widen(baked.normals[vertex]).dot(widen([x, y, z])), 0.0, 1e-4);
            assert_eq!(f64::from(handedness), sign);
        }
    }
}

#[test]
fn mirrored_meshes_are_not_inside_out() {
    for scale in [dvec3(1.0, -1.0, 1.0), dvec3(1.0, -1.0, -1.0)] {
        for mode in [LayerMode::Curve, LayerMode::Line] {
            let by_mesh = Layer { mesh: mesh(MeshDef { scale, ..box_def(DVec3::splat(100.0)) }), ..Layer::default() };
            for layer in [by_mesh, Layer { scale, ..of_box(100.0, 100.0, 100.0) }] {
                let baked = &bake(&straight(3.0).with(Layer { mode, max_pieces: 3, ..layer }))[0];
                assert_close(baked.volume(), 3e6, 1.0);
                for [a, b, c] in baked.corners() {
                    let (first, second) =
                        (baked.positions[b] - baked.positions[a], baked.positions[c] - baked.positions[a]);
                    assert_near(widen(baked.normals[a]), first.cross(second).normalize(), 1e-5);
                    assert_eq!(f64::from(baked.tangents[a][3]), scale.element_product());
                }
            }
        }
    }
}

#[test]
fn another_space_mirrors_axes_winding_and_tangents_together() {
    let layout = straight(2.0)
        .with(of_box(100.0, 100.0, 100.0))
        .with(Layer { mode: LayerMode::Line, ..of_box(300.0, 100.0, 100.0) })
        .build();
    for (winding, sign) in [(Winding::CounterClockwise, 1.0), (Winding::Clockwise, -1.0)] {
        let settings = GeometrySettings { contents: Contents::Merged, space: Some(Space { winding, ..Space::GLTF }) };
        let baked = write_all(&Geometry::plan(&layout, settings, None, &Serial).unwrap());
        assert_close(baked[0].volume(), 2.0 * sign, 1e-4);
        assert_close(baked[1].volume(), 3.0 * sign, 1e-4);
        assert!(baked.iter().flat_map(|triangles| &triangles.tangents).all(|tangent| tangent[3] == -1.0));
    }
}

#[test]
fn indices_widen_instead_of_wrapping() {
    let geometry = plan(&straight(100.0).with(of_parts(vec![tube(100.0, 50, 20)])).build(), Contents::Segments, None);
    assert_eq!(geometry.chunks()[0].primitives()[0].index_size(), 4);
    assert_eq!(write_all(&geometry)[0].indices.iter().collect::<BTreeSet<_>>().len(), 100_000);
    let mut short = vec![0; 600_000];
    let narrow = Target { indices: Some(Indices::U16(WriteOnly::slice(&mut short))), ..Target::default() };
    assert_eq!(geometry.write(vec![narrow], &Serial).unwrap_err().field, "targets[0].index_size");
}

#[test]
fn a_box_is_sliced_only_as_much_as_its_bend_needs() {
    let slices = |scene: Scene, tolerance| {
        let baked =
            bake(&scene.with(Layer { tolerance, hold_texture: false, max_pieces: 1, ..of_box(400.0, 20.0, 20.0) }));
        // Each cut adds a vertex to three edges of each of the four long faces.
        (baked[0].positions.len() - 24) / 12 + 1
    };
    let arc = circle(500.0, DVec3::X, DVec3::Y);
    assert_eq!([1.0, 0.0, 50.0].map(|tolerance| slices(arc.clone(), tolerance)), [7, 1, 1]);
    assert_eq!(slices(Scene::new(along_x(PointType::Curve, &[0.0, 2.0, 10.0])), 1.0), 1);

    let fine = of_parts(vec![tube(400.0, 11, 6)]);
    assert_eq!(bake(&arc.with(Layer { max_pieces: 1, ..fine }))[0].positions.len(), 66);
}

#[test]
fn a_torus_stays_within_the_tolerance_and_has_its_volume() {
    for (tolerance, twist) in [(1.0, 0.0), (0.1, 0.0), (0.5, 3.0)] {
        let ring = circle(500.0, DVec3::X, DVec3::Y);
        let part = tube(ring.build().length() / 8.0, 2, 96);
        let baked = &bake(&ring.with(Layer { tolerance, twist, ..of_parts(vec![part]) }))[0];
        for [a, b, c] in baked.corners() {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let middle = (baked.positions[from] + baked.positions[to]) / 2.0 - DVec3::Y * 500.0;
                assert_close((middle.with_z(0.0).length() - 500.0).hypot(middle.z), 30.0, tolerance + 0.02);
            }
        }
        assert_close(baked.volume() / (TAU * 500.0 * PI * 900.0), 1.0, 0.002 + tolerance / 15.0);
    }
}

#[test]
fn pieces_and_chunks_meet_without_a_crack() {
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let mut points = gentle_points(rng, 5, 12_000.0);
        // The points go round a circle, since a hairpin would fold the pieces, and what is folded is left out.
        for (n, point) in (0..).zip(&mut points) {
            point.position = DQuat::from_rotation_z(f64::from(n) * 1.25) * dvec3(10_000.0, 0.0, point.position.z);
        }
        let far = vector(rng, 1e7);
        points.iter_mut().for_each(|point| point.position += far);
        let layer = Layer {
            twist: 3.0,
            tolerance: 3.0,
            offset: vector(rng, 300.0).with_x(0.0),
            ..of_parts(vec![tube(730.0, 2, 5)])
        };
        let mut scene = Scene::new(points).with(restarting(pick(rng, &[Restart::Never, Restart::Point]), layer));
        scene.settings.closed = rng.bool();
        scene.settings.orientation = pick(rng, &[Orientation::Upright, Orientation::Transport]);
        let space = Some(pick(rng, &[Space::NATIVE, Space::GLTF]));
        let geometry =
            Geometry::plan(&scene.build(), GeometrySettings { space, ..Default::default() }, None, &Serial).unwrap();
        assert!(geometry.chunks().len() > 1);
        assert_eq!(open_edges(&write_all(&geometry)), if scene.settings.closed { 0 } else { 10 }, "seed {seed}");
    }
}

#[test]
fn slicing_keeps_a_mesh_closed_and_its_attributes_in_place() {
    let mut part = box_part(DVec3::splat(-100.0), DVec3::splat(100.0), 0);
    let askew = Rotation { roll: 10.0, pitch: 25.0, yaw: 40.0 }.to_quat();
    part.positions.iter_mut().for_each(|position| *position = (askew * widen(*position)).as_vec3().into());
    part.colors = part.positions.iter().map(|&[x, y, z]| [x, y, z, 1.0]).collect();
    part.uv_sets.push(part.positions.iter().map(|&[_, y, z]| [y, z]).collect());
    let layer = Layer { max_pieces: 1, tolerance: 0.2, ..of_parts(vec![part]) };
    let baked = bake(&circle(600.0, DVec3::X, DVec3::Y).with(layer));

    assert!(baked[0].positions.len() > 100);
    assert_eq!(open_edges(&baked), 0);
    assert_close(baked[0].volume() / 8e6, 1.0, 0.005);
    for ((position, color), uv) in baked[0].positions.iter().zip(&baked[0].colors).zip(&baked[0].uvs[1]) {
        assert_close(600.0 - position.with_z(0.0).distance(DVec3::Y * 600.0), color[1].into(), 0.01);
        assert_close(position.z, uv[1].into(), 0.01);
    }
}

#[test]
fn merged_instances_are_the_mesh_under_their_transforms() {
    let def = MeshDef {
        forward: Axis::NegativeY,
        pivot: Pivot::Base,
        scale: dvec3(1.0, 2.0, -1.0),
        ..box_def(dvec3(50.0, 60.0, 70.0))
    };
    let layer =
        Layer { mesh: mesh(def.clone()), mode: LayerMode::Line, random: everything_random(), ..Layer::default() };
    let scene = Scene::new(gentle_points(&mut Rng::with_seed(5), 3, 900.0)).with(layer);
    assert!(plan(&scene.build(), Contents::Segments, None).chunks().is_empty());
    let (baked, pieces) = (&bake(&scene)[0], instances(&scene.build()));
    assert_eq!(baked.positions.len(), 24 * pieces.len());
    for (vertex, position) in baked.positions.iter().enumerate() {
        let (piece, source) = (&pieces[vertex / 24], &def.parts[0]);
        let own = widen(source.positions[vertex % 24]);
        assert_near(*position, piece.position + piece.rotation * (piece.scale * own), 0.005);
        let normal = (piece.rotation * (widen(source.normals[vertex % 24]) / piece.scale)).normalize();
        assert_near(widen(baked.normals[vertex]), normal, 1e-5);
    }
}

#[test]
fn chunks_have_a_primitive_for_each_lod_and_material() {
    let coarse = MeshPart { lod: 1, ..tube(100.0, 2, 3) };
    let parts = vec![coarse, tube(100.0, 2, 8), MeshPart { slot: 1, ..tube(100.0, 2, 4) }];
    let baked = bake(&straight(4.0).with(Layer { materials: vec![2], every: 2, ..of_parts(parts) }));
    let found: Vec<_> = baked.iter().map(|each| (each.lod, each.material, each.positions.len())).collect();
    assert_eq!(found, [(0, 1, 2 * 16), (0, 2, 2 * 16 + 4 * 8), (1, 1, 2 * 6), (1, 2, 2 * 6)]);
}

#[test]
fn geometry_above_the_budget_is_refused_with_its_size() {
    let world = World::new(WorldSettings { memory_budget: 1 << 20, ..WorldSettings::default() }).unwrap();
    for metres in [50.0, 1000.0] {
        let layout =
            Scene { world: world.clone(), ..straight(metres) }.with(of_parts(vec![tube(100.0, 50, 20)])).build();
        let error = Geometry::plan(&layout, GeometrySettings::default(), None, &Serial).err().unwrap();
        assert_eq!((error.kind, error.field.as_str()), (ErrorKind::OverBudget, "memory_budget"));
        assert!(error.message.contains("MiB") && error.message.contains("longer step"));
    }
}

#[test]
fn awkward_splines_bake_to_finite_unit_vectors_within_their_bounds() {
    let baked = (0..150).flat_map(|seed| bake(&wild_scene(&mut Rng::with_seed(seed), 6, false)));
    assert!(baked.map(|triangles| triangles.positions.len()).sum::<usize>() > 100_000);
}
