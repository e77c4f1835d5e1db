//! Standing on the ground, and on what splines have made.

use splinelay_core::geometry::Contents;

use crate::fits::tips;
use crate::support::*;
use crate::terrain::*;
use crate::triangles::*;

fn grounded(tilt: Tilt, layer: Layer) -> Layer {
    Layer { ground: Some(Ground { tilt, ..layer.ground.unwrap_or_default() }), ..layer }
}

/// Without sinking, each piece has one ray.
fn by_its_pivot(layer: Layer) -> Layer {
    Layer { ground: layer.ground.map(|ground| Ground { sink: false, ..ground }), ..layer }
}

fn ramp(x: f64, y: f64) -> f64 {
    0.2 * x - 0.1 * y - 500.0
}

fn diagonal() -> Scene {
    Scene::new(points(PointType::Linear, &[[0.0; 3], [12.0, 16.0, 1.0]]))
}

#[test]
fn the_four_tilts() {
    let (normal, ahead) = (dvec3(-0.2, 0.1, 1.0).normalize(), dvec3(0.6, 0.8, 0.0));
    let uphill = ahead.with_z(0.04).normalize();
    for (tilt, x, z) in [
        (Tilt::None, ahead, DVec3::Z),
        (Tilt::Slope, uphill, DVec3::Z.reject_from(uphill).normalize()),
        (Tilt::Normal, uphill, normal),
        (Tilt::Free, dvec3(1.0, 0.0, 0.2).normalize(), normal),
    ] {
        let terrain = Terrain::new(ramp);
        let layer = by_its_pivot(grounded(tilt, Layer { offset: dvec3(0.0, 150.0, 30.0), ..line(100.0) }));
        let all = instances(&diagonal().with(layer).build_on(&terrain));
        assert_eq!(terrain.take_counts(), [1, all.len()]);
        for piece in all {
            assert_close(piece.position.z, ramp(piece.position.x, piece.position.y) + 30.0, 0.01);
            assert_close(ahead.cross(piece.position).z, 150.0, 0.01);
            assert_near(piece.rotation * DVec3::X, x, 1e-5);
            assert_near(piece.rotation * DVec3::Z, z, 1e-5);
        }
    }
}

#[test]
fn rays_go_down_in_the_world_whatever_the_splines_transform() {
    let mut scene = diagonal().with(grounded(Tilt::Normal, line(100.0)));
    scene.rows.push(ActorRow { class: 1, step: 300.0, ground: scene.layers[0].ground, ..ActorRow::default() });
    let rotation = Rotation { roll: 10.0, pitch: -15.0, yaw: 70.0 }.to_quat();
    let to_world = Transform { position: dvec3(900.0, -400.0, 600.0), rotation, scale: DVec3::splat(2.0) };
    scene.settings.transform = to_world;
    for piece in instances(&scene.build_on(&Terrain::new(ramp))) {
        let at = to_world.apply(piece.position);
        assert_close(at.z, ramp(at.x, at.y), 0.01);
        assert_near(rotation * piece.rotation * DVec3::Z, dvec3(-0.2, 0.1, 1.0).normalize(), 1e-5);
    }
}

#[test]
fn a_long_piece_takes_the_lower_of_its_ends() {
    let layer =
        Layer { ground: Some(Ground { probe: Probe::Ends, ..Ground::default() }), ..fitted(Fit::Drop, line(400.0)) };
    for piece in instances(&straight(20.0).with(by_its_pivot(layer)).build_on(&Terrain::new(ramp))) {
        assert_close(piece.position.z, ramp(piece.position.x - 200.0, 0.0), 0.01);
    }
}

#[test]
fn sloping_chords_touch_each_other_and_the_ground() {
    let layer = grounded(Tilt::Slope, Layer { offset: dvec3(0.0, 80.0, 0.0), ..fitted(Fit::Chord, line(250.0)) });
    let all = instances(&circle(1500.0, DVec3::X, dvec3(0.0, 0.99, 0.1)).with(layer).build_on(&Terrain::new(hills)));
    assert!(all.len() > 30);
    for pair in all.windows(2) {
        let [start, end] = tips(&pair[0], 250.0);
        assert_near(end, tips(&pair[1], 250.0)[0], 0.02);
        assert_close(start.z, hills(start.x, start.y), 0.02);
    }
}

#[test]
fn a_miss_stays_on_the_spline_and_says_why() {
    let mut scene = diagonal().with(grounded(Tilt::Normal, line(100.0)));
    scene.layers[0].ground.as_mut().unwrap().rays = Rays { above: 900.0, below: 9000.0, ..Rays::default() };
    let aloft = instances(&diagonal().with(line(100.0)).build());
    let [too_deep, too_high, not_loaded] =
        [-20_000.0, 1200.0, f64::NAN].map(|height| scene.build_on(&Terrain::new(move |_, _| height)));
    for (layout, wanted) in [
        (too_deep, ["ground_missed"]),
        (too_high, ["ground_missed"]),
        (not_loaded, ["ground_not_loaded"]),
        (scene.build(), ["no_ground"]),
    ] {
        assert_eq!(warnings(&layout), wanted);
        for (piece, aloft) in instances(&layout).iter().zip(&aloft) {
            assert_near(piece.position, aloft.position, 1e-3);
            assert_same_rotation(piece.rotation, aloft.rotation, 1e-5);
        }
    }
}

fn wall() -> Layer {
    Layer {
        mesh: mesh(MeshDef { pivot: Pivot::Base, ..box_def(dvec3(400.0, 1.0, 150.0)) }),
        tolerance: 0.2,
        ..Layer::default()
    }
}

#[test]
fn a_draped_wall_follows_the_ground_with_upright_sides() {
    let layer = Layer { ground: Some(Ground { drape: true, drape_step: 25.0, ..Ground::default() }), ..wall() };
    let layout = diagonal().with(layer).build_on(&Terrain::new(hills));
    assert!(segments(&layout).iter().all(|segment| segment.needs_baking == 1));
    let [baked] = &write_all(&plan(&layout, Contents::Flagged, None))[..] else { panic!() };
    assert!(baked.positions.len() > 200);
    for (at, normal) in baked.positions.iter().zip(&baked.normals) {
        assert_close(
            (at.z - hills(at.x, at.y) - 75.0).abs(),
            if normal[2].abs() > 0.1 { 75.0 } else { 37.5 },
            if normal[2].abs() > 0.1 { 0.2 } else { 37.7 },
        );
    }
    let edges = |x: f64| baked.positions.iter().filter(move |at| (at.x * 0.6 + at.y * 0.8 - x).abs() < 1e-2);
    assert_close(Bounds::around(edges(0.0).copied()).size().z, 150.0, 0.01);
}

#[test]
fn bent_pieces_step_or_lean_on_the_ground() {
    let stepping = Layer { ground: Some(Ground { follow_slope: false, ..Ground::default() }), ..wall() };
    let on_hills = |tilt| segments(&diagonal().with(grounded(tilt, stepping.clone())).build_on(&Terrain::new(hills)));
    let height = |[x, y, _]: [f64; 3]| hills(x, y);
    for Segment { start, end, .. } in on_hills(Tilt::None) {
        assert_close(start.position[2], height(start.position).min(height(end.position)), 1e-6);
        assert_eq!((start.position[2], start.tangent[2]), (end.position[2], 0.0));
    }
    for pair in [Tilt::Slope, Tilt::Normal].map(on_hills).iter().flat_map(|all| all.windows(2)) {
        assert_close(pair[0].end.position[2], height(pair[0].end.position), 1e-6);
        assert_eq!(pair[0].end.position, pair[1].start.position);
        assert_near(widen(pair[0].end.tangent).normalize(), widen(pair[1].start.tangent).normalize(), 1e-5);
    }
}

#[test]
fn only_the_sections_over_changed_ground_are_traced_again() {
    let terrain = Terrain::new(|x, _| if x > 5000.0 { f64::NAN } else { -100.0 });
    let (level, xs) = (terrain.level(), (0..=10).map(|i| 10.0 * f64::from(i)).collect::<Vec<_>>());
    let layer = restarting(Restart::Point, by_its_pivot(grounded(Tilt::None, line(100.0))));
    let mut spline =
        Scene::new(along_x(PointType::Linear, &xs)).with(Layer { name: "posts".into(), ..layer }).spline_in(&level);
    let message = rebuild(&mut spline).warnings().next().unwrap().message.to_owned();
    assert_eq!(message, "layer \"posts\": the ground is not loaded at 50.5 m, so it stays on the spline");
    assert_eq!((terrain.take_counts(), spline.is_stale()), ([1, 101], false));
    assert_eq!((rebuild(&mut spline).changes().len(), terrain.take_counts()), (0, [0, 0]));

    terrain.reshape(|_, _| -100.0);
    level.ground_changed(Some(Bounds { min: dvec3(5000.0, -10.0, -200.0), max: dvec3(2e4, 10.0, 0.0) })).unwrap();
    assert!(spline.is_stale());
    let layout = rebuild(&mut spline);
    assert_eq!((layout.changes().len(), terrain.take_counts(), warnings(&layout).len()), (5, [1, 51], 0));
    assert!(instances(&layout).iter().all(|post| post.position.z == -100.0));
}

fn landing(on: Surfaces) -> Layer {
    let ground =
        Ground { rays: Rays { on: Surfaces { terrain: false, ..on }, ..Rays::default() }, ..Ground::default() };
    Layer { ground: Some(ground), fitting: Fitting { step: Some(500.0), ..Fitting::default() }, ..line(10.0) }
}

fn deck(height: f64) -> Layer {
    Layer { mesh: mesh(box_def(dvec3(200.0, 300.0, 20.0))), offset: DVec3::Z * (height - 10.0), ..Layer::default() }
}

fn heights(layout: &Layout) -> Vec<f64> {
    instances(layout).iter().map(|piece| (piece.position.z * 100.0).round() / 100.0).collect()
}

#[test]
fn a_layer_lands_on_earlier_layers_only() {
    let ghost = Layer { collision: Collision::None, ..deck(300.0) };
    let posts = landing(Surfaces { layers: true, ..Surfaces::default() });
    let mut scene =
        straight(20.0).with(deck(-50.0)).with(only("high", deck(70.0))).with(ghost).with(posts).with(deck(200.0));
    scene.zones.push(zone("high", &[Range::new(800.0, 400.0)]));
    let mut spline = scene.spline();
    assert_eq!(heights(&rebuild(&mut spline)), [-50.0, -50.0, 70.0, -50.0, -50.0]);
    scene.layers[0].offset.z += 5.0;
    scene.apply(&mut spline).unwrap();
    assert_eq!(heights(&rebuild(&mut spline)), [-45.0, -45.0, 70.0, -45.0, -45.0]);
}

#[test]
fn a_layer_lands_on_earlier_splines_only() {
    let level = Level::new(&World::default(), None);
    let crossing = |order, x: f64, height| {
        let mut scene = Scene::new(points(PointType::Linear, &[[0.0, -5.0, 0.0], [0.0, 5.0, 0.0]])).with(deck(height));
        (scene.settings.order, scene.settings.transform.position.x) = (order, x);
        scene.spline_in(&level)
    };
    let mut scene = straight(10.0).with(landing(Surfaces { splines: true, ..Surfaces::default() }));
    scene.settings.order = 1;
    let mut splines = vec![scene.spline_in(&level), crossing(2, 0.0, 90.0), crossing(0, 500.0, 40.0)];
    settle(&mut splines);
    assert_eq!(heights(splines[0].layout()), [0.0, 40.0, 0.0]);
    splines.insert(1, crossing(0, 90_000.0, 40.0));
    assert_eq!(settle(&mut splines), 1, "a spline that is far away is not read");
    splines.pop();
    assert_eq!((settle(&mut splines), heights(splines[0].layout())), (1, vec![0.0; 3]));
}
