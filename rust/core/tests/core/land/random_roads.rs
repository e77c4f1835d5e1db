//! What must hold of any roads on any hills.

use std::f64::consts::TAU;

use fastrand::Rng;

use super::*;
use crate::shape::step;
use crate::terrain::settle;

const SEEDS: u64 = 24;

/// Gives 400 m of hills, whose slopes stay below about 20°.
fn random_hill(rng: &mut Rng) -> Hill {
    let mut wave = |length: f64| (DVec2::from_angle(rng.f64() * TAU) * TAU / length, rng.f64() * TAU, length / 55.0);
    let waves = [40_000.0, 15_000.0, 5000.0].map(&mut wave);
    let cell = [200.0, 250.0, 400.0][rng.usize(..3)];
    let height =
        |x, y| waves.iter().map(|(way, phase, size)| size * libm::sin(way.dot(DVec2::new(x, y)) + phase)).sum();
    Hill::new((40_000.0 / cell) as u32 + 1, cell, height)
}

/// Gives a road that zigzags up the middle of the hills, with hairpins, banks and sometimes sharp corners.
fn random_route(rng: &mut Rng) -> Route {
    let turn = DVec2::from_angle(rng.f64() * TAU);
    let mut corner = |index: u32| {
        let across = (20.0 + 50.0 * rng.f64()) * if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        turn.rotate(DVec2::new(f64::from(index) * 30.0 - 75.0 + 8.0 * rng.f64(), across)).extend(0.0).to_array()
    };
    let corners: Vec<_> = (0..6).map(&mut corner).collect();
    let (kind, steps) = match rng.u32(..4) {
        0 => (PointType::Curve, vec![]),
        1 => (PointType::Curve, vec![step("bank", &[])]),
        2 => (PointType::Linear, vec![]),
        _ => (PointType::Linear, vec![step("round", &[("radius", &[800.0])]), step("bank", &[("max", &[12.0])])]),
    };
    let following = FollowGround {
        max_slope: Some(3.0 + 6.0 * rng.f64()),
        lift: 600.0 * (rng.f64() - 0.5),
        ..FollowGround::default()
    };
    let mut route = Route { steps, ..Route::new(points(kind, &corners)).following(following) };
    route.road.lofts[0] = flat(400.0 + 600.0 * rng.f64());
    route
}

#[test]
fn the_ground_is_nowhere_above_a_road_and_its_grade_holds() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let (hill, routes) = (random_hill(rng), [random_route(rng), random_route(rng)]);
        let (level, routes) = (hill.level(), &routes[..1 + seed as usize % 2]);
        let mut splines: Vec<_> = routes.iter().map(|route| route.join(&level)).collect();
        settle(&mut splines);
        let shaped = heights(&level, hill.whole());
        for (route, spline) in routes.iter().zip(&splines) {
            let most = tangent(route.land.follow_ground.unwrap().max_slope.unwrap());
            assert!(steepest(spline.layout()) <= most * 1.002, "seed {seed}: {} {most}", steepest(spline.layout()));
            let geometry = crate::triangles::plan(spline.layout(), geometry::Contents::Segments, None);
            let surface = crate::lofts::joined(crate::triangles::write_all(&geometry));
            for [a, b, c] in surface.corners().map(|corners| corners.map(|corner| surface.positions[corner])) {
                for at in [a, b, c, a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0] {
                    let above = hill.surface(&shaped, at.truncate()) - at.z;
                    assert!(above <= 0.0, "seed {seed}: the ground is {above} above the road at {at}");
                }
            }
        }
    }
}

#[test]
fn no_bank_is_steeper_than_asked_unless_a_steep_zone_says_so() {
    let mut calm_count = 0;
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let (hill, mut route) = (random_hill(rng), random_route(rng));
        let reach = [6000.0, 800.0][seed as usize % 2];
        route = route.shaping(Earthworks { reach, ..Earthworks::default() });
        if seed % 3 == 0 {
            // Gentle bends leave no excuse for a wall.
            route.road.scene.points =
                points(PointType::Curve, &[[-120.0, -20.0, 0.0], [0.0, 20.0, 0.0], [120.0, -20.0, 0.0]]);
            route.land.follow_ground.as_mut().unwrap().max_slope = Some(12.0);
        }
        let (level, spline) = route.build_on(&hill);
        let (layout, shaped, columns) = (spline.layout(), heights(&level, hill.whole()), hill.grid.columns as usize);
        let steep = [stretches(layout, "steep_left"), stretches(layout, "steep_right")].concat();
        calm_count += usize::from(steep.is_empty());
        let every_metre = |&[from, to]: &[f64; 2]| (from as u32..=to as u32).step_by(100).map(f64::from);
        let walls: Vec<_> = steep.iter().flat_map(every_metre).map(|at| position(layout, at).truncate()).collect();
        for (index, sample) in hill.whole().samples().enumerate().take(shaped.len() - columns) {
            for other in [index + 1, index + columns].into_iter().filter(|_| sample[0] + 1 < hill.grid.columns) {
                let rise = f64::from(shaped[other] - shaped[index]).abs();
                // Beds that meet in a bend differ by a little, which is no bank.
                if rise > tangent(34.0) * hill.cell() + 50.0 {
                    let is_told =
                        walls.iter().any(|wall| wall.distance(hill.place(sample)) < reach + 1200.0 + 3.0 * hill.cell());
                    assert!(is_told, "seed {seed}: a step of {rise} at {}", hill.place(sample));
                }
            }
        }
    }
    assert!(calm_count >= 4, "{calm_count}");
}

#[test]
fn no_order_window_or_instruction_set_changes_a_bit() {
    for seed in 0..SEEDS / 3 {
        let rng = &mut Rng::with_seed(seed);
        let (hill, mut routes) = (random_hill(rng), [0; 3].map(|_| random_route(rng)));
        routes[2].land.terrain = Some(Earthworks { falloff: Some(1500.0), ..Earthworks::default() });
        let build = |order: [usize; 3], simd| {
            let world = World::new(WorldSettings { simd, ..WorldSettings::default() }).unwrap();
            let level = hill.level_in(&world);
            let join = |index: usize| {
                let mut route = routes[index].clone();
                route.road.scene.world = world.clone();
                route.join(&level)
            };
            let mut splines = order.map(join);
            settle(&mut splines);
            (level, splines)
        };
        let (level, _) = &build([0, 1, 2], SimdLevel::Best);
        let whole = bits(&heights(level, hill.whole()));
        for (order, simd) in [([2, 1, 0], SimdLevel::Scalar), ([1, 2, 0], SimdLevel::Baseline)] {
            let (other, _) = &build(order, simd);
            assert!(bits(&heights(other, hill.whole())) == whole, "seed {seed}");
        }
        for window in hill.whole().split([rng.u32(5..90), rng.u32(5..90)]) {
            let wanted = window.samples().map(|[column, row]| whole[(row * hill.grid.columns + column) as usize]);
            assert!(bits(&heights(level, window)).into_iter().eq(wanted), "seed {seed}: {window:?}");
        }
    }
}

#[test]
fn dirty_tiles_keep_an_edited_level_as_a_fresh_one_and_restore_the_base() {
    for seed in 0..SEEDS / 3 {
        let rng = &mut Rng::with_seed(seed);
        let (hill, mut routes) = (random_hill(rng), [0; 2].map(|_| random_route(rng)));
        let post = Layer { ground: Some(Ground::default()), offset: DVec3::Y * 900.0, ..line(700.0) };
        routes[0].road.scene.layers.push(post);
        let (level, mut shown) = (hill.level(), hill.base.to_vec());
        let show = |shown: &mut Vec<f32>| {
            for tile in level.take_dirty_tiles(usize::MAX) {
                for ([column, row], height) in tile.samples().zip(heights(&level, tile)) {
                    shown[(row * hill.grid.columns + column) as usize] = height;
                }
            }
        };
        let mut splines = routes.each_ref().map(|route| route.join(&level));
        for edit in 0..6 {
            let (edited, point) = (rng.usize(..2), rng.usize(..6));
            let route = &mut routes[edited];
            match rng.u32(..4) {
                0 => route.land.terrain.as_mut().unwrap().reach = 500.0 + 5000.0 * rng.f64(),
                1 => route.road.lofts[0] = flat(400.0 + 600.0 * rng.f64()),
                _ => route.road.scene.points[point].position += (dvec3(rng.f64(), rng.f64(), 0.5) - 0.5) * 2000.0,
            }
            route.apply(&mut splines[edited]).unwrap();
            rebuild(&mut splines[edited]);
            settle(&mut splines);
            show(&mut shown);

            let fresh_level = hill.level();
            let mut fresh = routes.each_ref().map(|route| route.join(&fresh_level));
            settle(&mut fresh);
            assert!(bits(&shown) == bits(&heights(&fresh_level, hill.whole())), "seed {seed}, edit {edit}");
            for (edited, fresh) in splines.iter().map(Spline::layout).zip(fresh.iter().map(Spline::layout)) {
                assert!(instances(edited) == instances(fresh), "seed {seed}, edit {edit}");
                for zone in Earthworks::STEEP_ZONES {
                    assert_eq!(stretches(edited, zone), stretches(fresh, zone), "seed {seed}, edit {edit}");
                }
            }
        }
        drop(splines);
        show(&mut shown);
        assert!(bits(&shown) == bits(&hill.base), "seed {seed}");
    }
}

#[test]
fn a_drag_makes_only_the_tiles_near_it_dirty() {
    let hill = Hill::new(1025, 200.0, crate::terrain::hills);
    let wander = |index: u32| [f64::from(index) * 50.0 - 1000.0, f64::from(index % 2) * 10.0, 0.0];
    let following = FollowGround { max_slope: Some(6.0), ..FollowGround::default() };
    let mut route = Route::new(points(PointType::Curve, &(0..40).map(wander).collect::<Vec<_>>())).following(following);
    route.steps.push(step("bank", &[]));
    let (level, mut spline) = route.build_on(&hill);
    assert!(level.take_dirty_tiles(usize::MAX).len() >= 32);
    route.road.scene.points[20].position.y += 500.0;
    spline.set_points(&route.road.scene.points).unwrap();
    rebuild(&mut spline);
    let dirty = level.take_dirty_tiles(usize::MAX);
    assert!(!dirty.is_empty() && dirty.iter().all(|tile| (320..=640).contains(&tile.column)), "{dirty:?}");
}
