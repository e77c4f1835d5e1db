//! Meshes, groups, sections, ranges, and the host's space.

use PointType::*;
use fastrand::Rng;

use crate::scenes::*;
use crate::support::*;

const AXES: [Axis; 6] = [Axis::X, Axis::Y, Axis::Z, Axis::NegativeX, Axis::NegativeY, Axis::NegativeZ];

fn transform_of(piece: &Placed) -> Transform {
    Transform { position: piece.position, rotation: piece.rotation, scale: piece.scale }
}

fn indices(layout: &Layout) -> Vec<u32> {
    instances(layout).iter().map(|piece| piece.index).collect()
}

#[test]
fn forward_turns_that_axis_onto_x_by_yaw_or_pitch() {
    for (forward, axis) in AXES.into_iter().zip(DVec3::AXES.into_iter().chain(DVec3::AXES.map(|axis| -axis))) {
        let turn = mesh(MeshDef { forward, ..block_def(200.0) }).unwrap().to_piece().rotation;
        assert_near(turn * axis, DVec3::X, 1e-12);
        let kept = if axis.z == 0.0 { DVec3::Z } else { DVec3::Y };
        assert_near(turn * kept, kept, 1e-12);
    }
}

#[test]
fn instances_include_the_mesh_scale_forward_axis_and_pivot() {
    let bounds = Bounds { min: dvec3(10.0, -30.0, 5.0), max: dvec3(110.0, 50.0, 65.0) };
    let points = gentle_points(&mut Rng::with_seed(3), 4, 900.0);
    for forward in AXES {
        for pivot in [Pivot::Mesh, Pivot::Center, Pivot::Base] {
            let def = MeshDef { bounds: Some(bounds), scale: dvec3(2.0, -3.0, 0.5), forward, pivot, ..block_def(1.0) };
            let mesh = mesh(def).unwrap();
            let (to_piece, piece_bounds) = (mesh.to_piece(), mesh.piece_bounds());
            let moved = Bounds::around([bounds.min, bounds.max].map(|corner| to_piece.apply(corner)));
            assert_near(moved.min, piece_bounds.min, 1e-9);
            assert_near(moved.max, piece_bounds.max, 1e-9);
            match pivot {
                Pivot::Mesh => assert_eq!(to_piece.position, DVec3::ZERO),
                Pivot::Center => assert_near(moved.center().with_z(to_piece.position.z), DVec3::ZERO, 1e-9),
                Pivot::Base => assert_near(moved.center().with_z(moved.min.z), DVec3::ZERO, 1e-9),
            }

            let plain =
                Layer { scale: dvec3(1.0, 2.0, 3.0), random: everything_random(), ..line(piece_bounds.size().x) };
            let [plain, whole] = [plain.clone(), Layer { mesh: Some(mesh), ..plain }]
                .map(|layer| instances(&Scene::new(points.clone()).with(layer).build()));
            assert_eq!(plain.len(), whole.len());
            for (plain, whole) in plain.iter().zip(&whole) {
                let wanted = transform_of(plain).apply(to_piece.apply(bounds.max));
                assert_near(transform_of(whole).apply(bounds.max), wanted, 0.005);
            }
        }
    }
}

#[test]
fn any_host_space_gives_the_same_pieces() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let mut order = [0, 1, 2];
        rng.shuffle(&mut order);
        let [forward, right, up] = order.map(|axis| AXES[axis + 3 * rng.usize(..2)]);
        let space = Space { forward, right, up, centimetres_per_unit: pick(rng, &[100.0, 2.54]), ..Space::NATIVE };
        let points = gentle_points(rng, 4, 900.0);
        let build = |space: Space| {
            let world = World::new(WorldSettings { space, ..WorldSettings::default() }).unwrap();
            let bounds = space.bounds_to_host(&Bounds { min: dvec3(5.0, -80.0, 0.0), max: dvec3(45.0, 20.0, 9.0) });
            let def = MeshDef { bounds: Some(bounds), forward: Axis::Y, pivot: Pivot::Base, ..MeshDef::default() };
            let layer = Layer { mesh: Mesh::new(&world, def).ok(), offset: dvec3(5.0, 60.0, 7.0), ..Layer::default() };
            let in_host = |point: &Point| Point {
                position: space.position_to_host(point.position),
                up: point.up.map(|up| space.direction_to_host(up)),
                scale: space.scale_to_host(point.scale),
                ..*point
            };
            let scene = Scene { world, ..Scene::new(points.iter().map(in_host).collect()) };
            scene.with(Layer { mode: LayerMode::Line, ..layer.clone() }).with(layer).build()
        };
        let (ours, hosts) = (build(Space::NATIVE), build(space));

        let vertex = dvec3(45.0, -80.0, 9.0);
        assert_eq!(indices(&ours), indices(&hosts));
        for (ours, hosts) in instances(&ours).iter().zip(&instances(&hosts)) {
            let in_ours = space.position_from_host(transform_of(hosts).apply(space.position_to_host(vertex)));
            assert_near(in_ours, transform_of(ours).apply(vertex), 0.005);
            assert_close(space.length_from_host(hosts.distance), ours.distance, 0.005);
        }
        for (ours, hosts) in segments(&ours).iter().zip(&segments(&hosts)) {
            assert_near(space.position_from_host(hosts.end.position.into()), ours.end.position.into(), 1e-6);
            assert_near(space.position_from_host(widen(hosts.end.tangent)), widen(ours.end.tangent), 1e-3);
            assert_near(space.direction_from_host(widen(hosts.up)), widen(ours.up), 1e-5);
        }
        let query = space.transform_from_host(&hosts.transform_at(space.length_to_host(700.0)).unwrap());
        assert_near(query.apply(vertex), ours.transform_at(700.0).unwrap().apply(vertex), 1e-6);
    }
}

#[test]
fn two_meshes_with_one_handle_keep_their_own_materials() {
    let other = MeshDef { slots: vec![Slot { name: "sides".into(), material: 9 }], ..block_def(100.0) };
    let rule = SlotMaterial {
        slot: "sides".into(),
        material: 5,
        ranges: vec![Range::new(0.0, 100.0)],
        every: 1,
        ..Default::default()
    };
    let layer = Layer { slot_materials: vec![rule], ..line(100.0) };
    let layout = straight(2.5).with(layer.clone()).with(Layer { mesh: mesh(other), ..layer }).build();
    let groups: Vec<_> = layout.groups().map(|group| (group.materials.to_vec(), group.piece_count)).collect();
    assert_eq!(groups, [(vec![1, 5], 1), (vec![1, 2], 2), (vec![5], 1), (vec![9], 2)]);
}

#[test]
fn material_rules_agree_with_a_plain_reading_of_them() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let list = |rng: &mut Rng| (0..rng.usize(..4)).map(|_| rng.u64(..5)).collect::<Vec<_>>();
        let span = |rng: &mut Rng| (f64::from(rng.u32(..300)) * 100.0 + 50.0, f64::from(rng.u32(..200)) * 100.0);
        let (hidden, spans) = (span(rng), [(); 4].map(|()| span(rng)));
        let ranges = |(begin, length)| vec![Range::new(begin, length)];
        let mut layer = Layer { materials: list(rng), every: rng.u32(1..4), hidden: ranges(hidden), ..line(100.0) };
        for i in 0..2 {
            let every = pick(rng, &[1, 2, 7, 250]);
            layer.material_ranges.push(MaterialRange {
                materials: list(rng),
                ranges: ranges(spans[i]),
                every,
                ..Default::default()
            });
            let (slot, every) = (pick(rng, &["top", "sides"]).into(), rng.u32(1..6));
            layer.slot_materials.push(SlotMaterial {
                zones: ZoneFilter::default(),
                slot,
                material: rng.u64(1..5),
                ranges: ranges(spans[2 + i]),
                every,
            });
        }
        let layout = straight(449.9).with(layer.clone()).build();

        let wanted = (0..450).filter_map(|index: u32| {
            let inside = |(begin, length): (f64, f64)| {
                length > 0.0 && (begin..=begin + length).contains(&(f64::from(index) * 100.0 + 50.0))
            };
            let matches = |every: u32, span| (index + 1).is_multiple_of(every) && inside(span);
            let by_range = layer.material_ranges.iter().zip(spans).find(|(rule, span)| matches(rule.every, *span));
            let own = Some(&layer.materials).filter(|_| (index + 1).is_multiple_of(layer.every));
            let list = by_range.map(|(rule, _)| &rule.materials).filter(|list| !list.is_empty()).or(own);
            let mut materials = vec![1, 2];
            materials
                .iter_mut()
                .zip(list.into_iter().flatten())
                .filter(|pair| *pair.1 != 0)
                .for_each(|(slot, new)| *slot = *new);
            for (rule, _) in
                layer.slot_materials.iter().zip(&spans[2..]).filter(|(rule, span)| matches(rule.every, **span))
            {
                materials[usize::from(rule.slot == "sides")] = rule.material;
            }
            (!inside(hidden)).then_some((index, materials))
        });
        assert!(instances(&layout).into_iter().map(|piece| (piece.index, piece.materials)).eq(wanted), "seed {seed}");
        let distinct: std::collections::HashSet<_> = layout.groups().map(|group| group.materials).collect();
        assert_eq!(distinct.len(), layout.groups().len());
        assert!((0..distinct.len()).map(|group| layout.run(group, 0).unwrap().instances[0].ordinal).is_sorted());
    }
}

#[test]
fn mirrored_instances_get_their_own_group() {
    let mut points = along_x(Linear, &[0.0, 10.0]);
    points[1].scale.y = -1.0;
    let layout = Scene::new(points).with(line(100.0)).build();
    assert_eq!(
        layout.groups().map(|group| (group.mirrored, group.piece_count)).collect::<Vec<_>>(),
        [(false, 5), (true, 6)]
    );
}

#[test]
fn cells_are_the_worlds() {
    let mut scene = straight(9.9).with(Layer { cell_size: Some(400.0), ..line(100.0) });
    scene.settings.transform.position = dvec3(-100.0, -500.0, 0.0);
    scene.settings.transform.rotation = Rotation { yaw: 90.0, ..Rotation::default() }.to_quat();
    let cells: Vec<_> = scene.build().groups().map(|group| (group.cell.unwrap(), group.piece_count)).collect();
    assert_eq!(cells, [([-1, -2], 1), ([-1, -1], 4), ([-1, 0], 4), ([-1, 1], 1)]);
}

#[test]
fn the_budget_counts_the_runs_that_small_cells_make() {
    let world = World::new(WorldSettings { memory_budget: 1 << 20, ..WorldSettings::default() }).unwrap();
    let fits = |cell_size| {
        Scene { world: world.clone(), ..straight(5000.0) }
            .with(Layer { cell_size, ..line(100.0) })
            .spline()
            .rebuild(&Serial)
            .is_ok()
    };
    assert_eq!([None, Some(6400.0), Some(100.0)].map(fits), [true, true, false]);
}

#[test]
fn sections_are_each_laid_from_their_own_start() {
    let corners = points(Linear, &[[0.0; 3], [1.5, 0.0, 0.0], [3.0, 0.0, 0.0], [3.0, 0.0, 0.0], [3.0, 2.0, 0.0]]);
    let distances = |restart| {
        let layout = Scene::new(corners.clone()).with(restarting(restart, line(100.0))).build();
        instances(&layout).iter().map(|piece| piece.distance).collect::<Vec<_>>()
    };
    assert_eq!(distances(Restart::Never), [50.0, 150.0, 250.0, 350.0, 450.0, 500.0]);
    assert_eq!(distances(Restart::Corner), [50.0, 150.0, 250.0, 350.0, 450.0, 500.0]);
    assert_eq!(distances(Restart::Point), [50.0, 150.0, 200.0, 300.0, 350.0, 450.0, 500.0]);

    let sections = Sections { restart: Restart::Corner, start_padding: 30.0, end_padding: 60.0, ..Sections::default() };
    let layout = Scene::new(corners).with(Layer { sections, ..curve(100.0) }).build();
    let ends: Vec<_> = segments(&layout).iter().map(|piece| [piece.start.distance, piece.end.distance]).collect();
    assert_eq!(ends, [[30.0, 130.0], [130.0, 230.0], [230.0, 300.0], [300.0, 400.0], [400.0, 440.0]]);
}

#[test]
fn ranges_take_any_station() {
    let mut ring = points(Linear, &[[0.0; 3], [3.0, 0.0, 0.0], [3.0, 2.0, 0.0], [0.0, 2.0, 0.0]]);
    ring[2].id = 7;
    let visible = |begin, to, closed| {
        let mut scene = Scene::new(ring.clone());
        scene.settings.closed = closed;
        let layout = scene.with(Layer { hidden: vec![Range { begin, end: RangeEnd::To(to) }], ..line(100.0) }).build();
        (indices(&layout), warnings(&layout))
    };
    let (past_seven, near) = (Station::Point { id: 7, plus: 100.0 }, Station::Near(dvec3(200.0, -80.0, 30.0)));
    assert_eq!(visible(near, past_seven, true).0, [0, 1, 6, 7, 8, 9, 10]);
    assert_eq!(visible(past_seven, near, true).0, [2, 3, 4, 5]);
    assert_eq!(visible(past_seven, near, false).0, [0, 1, 6, 7, 8]);
    assert_eq!(visible(Station::FromEnd(700.0), Station::FromEnd(100.0), false).0, [0, 7, 8]);
    assert_eq!(visible(Station::Point { id: 8, plus: 0.0 }, near, false), ((0..9).collect(), vec!["unknown_point"]));
}
