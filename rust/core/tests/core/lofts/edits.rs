//! Edits touch few chunks, and give the bits of a fresh build on any processor.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;

use super::*;
use crate::determinism::add;

/// Renew it only with a change that is meant to alter results.
const PINNED: u64 = 0x55ca_5ab5_2126_c788;

fn winding(count: u32) -> Scene {
    let point = |i: u32| Point {
        id: (i + 1).into(),
        ..Point::at(dvec3(1000.0 * f64::from(i), 150.0 * libm::sin(0.7 * f64::from(i)), 0.0))
    };
    Scene::new((0..count).map(point).collect())
}

/// The geometry after `edit`, with its changes from that before.
fn edited(mut road: Road, edit: impl Fn(&mut Road)) -> Geometry {
    let mut spline = road.spline();
    let before = plan(&rebuild(&mut spline), Contents::Segments, None);
    edit(&mut road);
    road.apply(&mut spline).unwrap();
    plan(&rebuild(&mut spline), Contents::Segments, Some(&before))
}

#[test]
fn moving_a_point_rebuilds_only_the_chunks_that_it_touches() {
    let nudge = |road: &mut Road| road.scene.points[500].position.y += 50.0;
    let geometry = edited(Road::new(winding(1001), flat(400.0)), nudge);
    let (moved, remapped): (Vec<&ChunkChange>, _) = geometry.changes().iter().partition(|change| !change.only_uvs);
    let bounds = |change: &ChunkChange| geometry.chunks()[change.index].bounds;
    assert!(geometry.chunks().len() > 50 && (1..=3).contains(&moved.len()));
    assert!(moved.iter().all(|change| bounds(change).max.x > 498_000.0 && bounds(change).min.x < 502_000.0));
    assert!(remapped.iter().all(|change| bounds(change).min.x > 501_000.0));

    let sections = Sections { restart: Restart::Point, ..Sections::default() };
    let loft = Loft { sections, mapping: Mapping { restart_u: true, ..Mapping::default() }, ..flat(400.0) };
    assert_eq!(edited(Road::new(winding(1001), loft), nudge).changes().len(), 4);
}

#[test]
fn other_edits_are_as_local() {
    let kinds = |geometry: Geometry| geometry.changes().iter().map(|change| change.kind).collect::<Vec<_>>();
    let keys = [[0.0, 1.0], [30_000.0, 1.0], [31_000.0, 1.5], [32_000.0, 1.0]];
    let loft = Loft { drives: vec![drive("width", DriveTarget::ScaleY)], ..flat(400.0) };
    let road = Road { channels: vec![channel("width", &keys)], ..Road::new(winding(100), loft) };
    assert_eq!(kinds(edited(road.clone(), |road| road.lofts[0].name = "road".into())), []);
    assert!((1..=2).contains(&edited(road.clone(), |road| road.channels[0].keys[2].value = 2.0).changes().len()));
    assert!((1..=4).contains(
        &edited(road.clone(), |road| road.lofts[0].hidden = vec![Range::new(60_300.0, 200.0)]).changes().len()
    ));
    for restyle in [|road: &mut Road| road.lofts[0].material = 5, |road: &mut Road| road.lofts[0].draw_order = 2] {
        let geometry = edited(road.clone(), restyle);
        assert_eq!(vec![ChunkChangeKind::Restyled; geometry.chunks().len()], kinds(geometry));
    }
}

fn random_point(random: &mut Rng, index: usize) -> Point {
    let position = dvec3(3000.0 * (index as f64 + random.f64()), 4000.0 * random.f64(), 300.0 * random.f64());
    let kinds = [PointType::Curve, PointType::Smooth, PointType::Smooth, PointType::Linear];
    Point {
        id: random.u64(1..),
        kind: if random.u32(..30) == 0 { PointType::Constant } else { kinds[random.usize(..4)] },
        roll: if random.u32(..5) == 0 { 30.0 * random.f64() } else { 0.0 },
        scale: if random.u32(..8) == 0 { dvec3(1.0, 3.0 * random.f64() - 0.5, 1.0) } else { DVec3::ONE },
        ..Point::at(position)
    }
}

fn random_range(random: &mut Rng, points: &[Point]) -> Range {
    let pinned = Station::Point { id: points[random.usize(..points.len())].id, plus: 500.0 * random.f64() };
    let begin = if random.bool() { pinned } else { Station::FromStart(Extent::Percent(100.0 * random.f64())) };
    Range { begin, ..Range::new(0.0, 6000.0 * random.f64()) }
}

fn random_channel(random: &mut Rng, points: &[Point]) -> Channel {
    let key = |_| ChannelKey { at: random_range(random, points).begin, value: 0.5 + random.f64() };
    Channel { name: "width".into(), keys: (0..4).map(key).collect() }
}

/// Each feature is on in a quarter of them.
fn random_loft(random: &mut Rng, points: &[Point]) -> Loft {
    let ranges = vec![random_range(random, points)];
    let seat = [Seat::Ground, Seat::FirstGround, Seat::HighestGround, Seat::LowestPoint][random.usize(..4)];
    let mode = [RingMode::Tolerance, RingMode::Count, RingMode::Angle][random.usize(..3)];
    let restart = [Restart::Never, Restart::Corner, Restart::Point][random.usize(..3)];
    let is_plain = random.bool();
    let mut on = || random.u32(..4) == 0;
    let mut loft = shouldered(if !is_plain && on() { seat } else { Seat::Spline });
    loft.rings = Rings { mode, tolerance: 10.0, max_angle: 6.0, probe_step: 400.0, ..Rings::default() };
    (loft.closed, loft.caps, loft.mapping.restart_u, loft.sections.restart) = (on(), on(), on(), restart);
    loft.profile[1].smooth = on();
    loft.sections.zones.except.extend(on().then(|| "gate".into()));
    loft.sections.start_padding = if on() { 700.0 } else { 0.0 };
    loft.max_rings = if on() && on() { 40 } else { loft.max_rings };
    loft.hidden.extend(on().then_some(ranges[0]));
    loft.material_ranges.extend(on().then(|| MaterialRange { materials: vec![2], ranges, ..MaterialRange::default() }));
    if !is_plain {
        (loft.ground.follow_hills, loft.ground.follow_hollows, loft.ground.road) = (on(), on(), on());
        (loft.ground.road_slope, loft.ground.rays.on.layers, loft.vertical_align) = (4.0, on(), on());
        loft.drives.extend(on().then(|| drive("width", DriveTarget::ScaleY)));
        loft.profile[3].drives.extend(on().then(|| drive("width", DriveTarget::Scale)));
        if on() {
            loft.opacity = Opacity {
                channel: "width".into(),
                fade: 4000.0,
                along: Interval::new(0.5, 1.0),
                across: Interval::new(0.8, 1.0),
            };
        }
    }
    loft
}

/// The ground has one mound, whose X is in `mound`.
fn random_road(random: &mut Rng, world: World, mound: Arc<AtomicU64>) -> Road {
    let points: Vec<_> = (0..14).map(|index| random_point(random, index)).collect();
    let road = Road {
        lofts: (0..2).map(|_| random_loft(random, &points)).collect(),
        zones: vec![Zone { name: "gate".into(), ranges: vec![random_range(random, &points)], ..Zone::default() }],
        channels: vec![random_channel(random, &points)],
        scene: Scene {
            world,
            settings: SplineSettings { closed: random.bool(), ..SplineSettings::default() },
            ..Scene::new(points)
        },
        level: None,
    };
    road.on(move |x, y| {
        200.0 * libm::sin((x + y) / 1500.0) + (500.0 - (x - mound.load(Ordering::Relaxed) as f64).abs()).max(0.0)
    })
}

fn edit(road: &mut Road, random: &mut Rng, mound: &AtomicU64) {
    let points = &mut road.scene.points;
    let index = random.usize(..points.len());
    match random.u32(..12) {
        0..3 => points[index].position += dvec3(random.f64(), random.f64(), random.f64() - 0.5) * 300.0,
        3 => points.insert(index, random_point(random, index)),
        4 if points.len() > 3 => drop(points.remove(index)),
        5 => road.lofts[index % 2] = random_loft(random, points),
        6 => road.zones[0].ranges[0] = random_range(random, points),
        7 => *random.choice(&mut road.channels[0].keys).unwrap() = random_channel(random, points).keys[0],
        8 => road.lofts[index % 2].material = random.u64(..3),
        9 => road.scene.settings.transform.position.z += 20.0,
        10 if random.bool() => road.scene.settings.closed ^= true,
        _ => {
            let to = random.u64(..40_000);
            for x in [mound.swap(to, Ordering::Relaxed), to] {
                let (middle, half) = (DVec3::X * x as f64, dvec3(500.0, 1e6, 1e6));
                road.level
                    .as_ref()
                    .unwrap()
                    .ground_changed(Some(Bounds { min: middle - half, max: middle + half }))
                    .unwrap();
            }
        }
    }
}

/// Writes what changed into a host's copy.
fn follow(geometry: &Geometry, held: &mut HashMap<u64, Vec<Triangles>>) {
    for change in geometry.changes() {
        if change.kind == ChunkChangeKind::Removed {
            assert!(held.remove(&change.id).is_some());
            continue;
        }
        let written = write_chunk(geometry, change.index);
        if change.kind == ChunkChangeKind::Restyled || change.only_uvs {
            for (old, new) in held.get_mut(&change.id).unwrap().iter_mut().zip(written) {
                if change.only_uvs { old.uvs = new.uvs } else { old.material = new.material }
            }
        } else {
            assert_eq!(held.insert(change.id, written).is_none(), change.kind == ChunkChangeKind::Added);
        }
    }
}

#[test]
fn a_key_keeps_its_ring_where_the_channel_is_flat() {
    let loft = Loft { drives: vec![drive("width", DriveTarget::ScaleY)], ..flat(400.0) };
    let scene = Scene::new(along_x(PointType::Linear, &[0.0, 10.0, 20.0, 30.0, 40.0]));
    let mut road = Road { channels: vec![channel("width", &[[2500.0, 1.5]])], ..Road::new(scene, loft) };
    let mut spline = road.spline();
    let mut rings_inside_the_third_span = |road: &Road| {
        road.apply(&mut spline).unwrap();
        let surface = joined(write_all(&plan(&rebuild(&mut spline), Contents::Segments, None)));
        let right_side = surface.positions.into_iter().filter(|position| position.y > 0.0);
        right_side.map(|position| position.x.round()).filter(|x| (2001.0..3000.0).contains(x)).collect::<Vec<_>>()
    };
    assert_eq!(rings_inside_the_third_span(&road), [2500.0]);
    road.scene.points[0].position.x -= 300.0;
    assert_eq!(rings_inside_the_third_span(&road), [2200.0]);
}

/// Drives the first loft by a channel whose curve hides where its keys are: it has one, or stretches of equal ones.
fn drive_by_a_flat_channel(road: &mut Road, random: &mut Rng) {
    let key = |_| {
        let at = Station::FromStart(Extent::Distance(40_000.0 * random.f64()));
        ChannelKey { at, value: if random.u32(..5) == 0 { 1.5 } else { 1.0 } }
    };
    road.channels[0].keys = (0..road.scene.points.len() / 2).map(key).collect();
    road.channels[0].keys.truncate(random.usize(1..8));
    match random.u32(..3) {
        0 => road.lofts[0].drives.push(drive("width", DriveTarget::OffsetZ)),
        1 => road.lofts[0].profile[0].drives.push(drive("width", DriveTarget::ScaleY)),
        _ => road.lofts[0].opacity.channel = "width".into(),
    }
}

#[test]
fn following_the_changes_gives_the_bits_of_a_fresh_build() {
    for seed in 0..90 {
        let (random, mound) = (&mut Rng::with_seed(seed), Arc::new(AtomicU64::new(9000)));
        let mut road = random_road(random, World::default(), mound.clone());
        if seed >= 60 {
            drive_by_a_flat_channel(&mut road, random);
        }
        let (mut spline, mut last, mut held) = (road.spline(), None, HashMap::new());
        for step in 0..12 {
            let geometry = plan(&rebuild(&mut spline), Contents::Segments, last.as_ref());
            follow(&geometry, &mut held);
            let fresh = plan(&road.build(), Contents::Segments, None);
            assert_eq!((held.len(), warnings(geometry.layout())), (fresh.chunks().len(), warnings(fresh.layout())));
            for (index, chunk) in fresh.chunks().iter().enumerate() {
                assert!(held[&chunk.id] == write_chunk(&fresh, index), "seed {seed}, step {step}, chunk {index}");
            }
            last = Some(geometry);
            edit(&mut road, random, &mound);
            road.apply(&mut spline).unwrap();
        }
    }
}

fn hash_of(simd: SimdLevel, executor: &dyn Executor) -> u64 {
    let hash = &mut 0xcbf2_9ce4_8422_2325;
    let world = World::new(WorldSettings { simd, ..WorldSettings::default() }).unwrap();
    let mut long = Road::new(
        Scene { world: world.clone(), ..winding(200) },
        Loft { offset: dvec2(20.0, 9.0), roll: 7.0, ..tube(40.0, 5) },
    );
    for point in long.scene.points.iter_mut().step_by(7) {
        (point.roll, point.scale, point.up) = (10.0, dvec3(1.0, 1.2, 0.8), Some(dvec3(0.0, 0.1, 1.0)));
    }
    let varied = (0..10).map(|seed| random_road(&mut Rng::with_seed(seed), world.clone(), Arc::default()));
    for road in varied.chain([long]) {
        let settings = GeometrySettings { contents: Contents::Segments, space: Some(Space::GLTF) };
        let mesh = joined(write_all(
            &Geometry::plan(&road.spline().rebuild(executor).unwrap(), settings, None, executor).unwrap(),
        ));
        mesh.positions.iter().for_each(|position| add(hash, &position.to_array()));
        [&mesh.tangents, &mesh.colors].into_iter().for_each(|values| add(hash, values));
        add(hash, &mesh.normals);
        add(hash, &mesh.uvs[0]);
        add(hash, &mesh.indices);
    }
    *hash
}

#[test]
fn every_simd_level_and_thread_count_gives_the_same_bits() {
    let levels = [SimdLevel::Best, SimdLevel::Baseline, SimdLevel::Scalar].map(|level| hash_of(level, &Serial));
    let threads = [2, 7].map(|count| hash_of(SimdLevel::Best, &Threads(count)));
    assert_eq!((levels, threads), ([PINNED; 3], [PINNED; 2]));
}

/// Writing a chunk checks that all of it is finite, of unit length and within its bounds.
#[test]
fn awkward_paths_and_extreme_settings_give_sound_vertices() {
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let mut road = random_road(random, World::default(), Arc::default());
        let mut pick = |values: &[f64]| values[random.usize(..values.len())];
        let size = pick(&[1e-4, 0.02, 300.0, 300.0]);
        road.scene.points.truncate(5);
        for point in &mut road.scene.points {
            point.position = dvec3(pick(&[0.0, 1.0]), pick(&[0.0, 0.0, 1.0]), pick(&[0.0, 1.0])) * size;
            (point.roll, point.scale.y) = (pick(&[0.0, 0.0, 720.0]), pick(&[1.0, 1.0, 0.0, -1.0]));
            point.leave = (pick(&[0.0, 1.0, 1.0]) == 0.0).then_some(DVec3::ZERO);
        }
        for loft in &mut road.lofts {
            loft.scale = dvec2(pick(&[1.0, 1e-3, 0.0, -10.0]), pick(&[1.0, 0.0, 100.0]));
            (loft.rings.min_step, loft.max_rings) = (pick(&[2.0, 1e9]), pick(&[0.0, 1.0, 2.0, 1e4, 1e4, 1e4]) as u32);
            (loft.ground.road_slope, loft.ground.tolerance) = (pick(&[0.0, 90.0]), pick(&[0.0, 10.0]));
            loft.profile[2].position.x = pick(&[300.0, -300.0, 900.0]);
        }
        assert!(road.surface().positions.iter().all(|position| position.is_finite()), "seed {seed}");
    }
}

#[test]
fn a_cancelled_rebuild_keeps_the_last_layout() {
    struct CancelledAfter(AtomicU64);
    impl Executor for CancelledAfter {
        fn for_each(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
            (0..count).for_each(job);
        }

        fn is_cancelled(&self) -> bool {
            self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1)).is_err()
        }
    }

    let road = Road::new(winding(100), shouldered(Seat::Ground)).on(|x, _| libm::sin(x / 300.0) * 50.0);
    let mut spline = road.spline();
    let rebuilt = |checks: &u64| match spline.rebuild(&CancelledAfter(AtomicU64::new(*checks))) {
        Ok(_) => true,
        Err(error) => error.kind != ErrorKind::Cancelled || spline.layout().revision() != 0,
    };
    assert!((0..1000).find(rebuilt).unwrap() > 20);
    assert_eq!(write_all(&plan(spline.layout(), Contents::Segments, None)), road.primitives());
}

#[test]
fn another_material_in_a_rule_leaves_every_triangle_alone() {
    let rule = |material| MaterialRange {
        materials: vec![material],
        ranges: vec![Range::new(500.0, 900.0)],
        ..MaterialRange::default()
    };
    let loft = |material| Loft { material_ranges: vec![rule(material)], ..flat(400.0) };
    let layer = |material| Layer {
        mesh: mesh(box_def(dvec3(200.0, 10.0, 10.0))),
        material_ranges: vec![rule(material)],
        ..Layer::default()
    };
    let (mut spline, first) = (straight(900.0).spline(), layer(5));
    let mut build = |material, previous| {
        spline.set_lofts(vec![loft(material)]).unwrap();
        spline.set_layers(vec![Layer { mesh: first.mesh.clone(), ..layer(material) }]).unwrap();
        plan(&rebuild(&mut spline), Contents::Segments, previous)
    };
    let before = build(5, None);
    let after = build(6, Some(&before));
    assert!(after.chunks().len() >= 10 && (1..=2).contains(&after.changes().len()), "{:?}", after.changes());
}
