//! Cut and fill against closed forms, and paint.

use std::f64::consts::PI;

use super::*;

/// The bed's half width and half length on cells of 50 cm: the road's, and a cell's diagonal.
const HALF: DVec2 = DVec2::new(5000.0 + 70.710_678, 400.0 + 70.710_678);

fn plain() -> Hill {
    Hill::new(321, 50.0, |_, _| 0.0)
}

/// Gives how far a place is from the bed of [`Route::straight`].
fn off_bed(at: DVec2) -> f64 {
    (at.abs() - HALF).max(DVec2::ZERO).length()
}

#[test]
fn an_embankment_and_a_cutting_have_their_slopes_and_volumes() {
    let hill = plain();
    for (metres_up, slope) in [(4.0, 27.0), (-6.0, 34.0)] {
        let (level, spline) = Route::straight(metres_up).build_on(&hill);
        let bed = metres_up * 100.0 - 5.0;
        for (sample, height) in hill.whole().samples().zip(heights(&level, hill.whole())) {
            let wanted = (bed.abs() - off_bed(hill.place(sample)) * tangent(slope)).max(0.0) * bed.signum();
            assert_close(height.into(), wanted, 0.01);
        }
        // The solid is a box, a wedge along each side, and a quarter of a cone at each corner.
        let (depth, run) = (bed.abs(), bed.abs() / tangent(slope));
        let wanted = depth * (4.0 * HALF.x * HALF.y + 2.0 * HALF.element_sum() * run + PI * run * run / 3.0);
        let Volumes { cut, fill } = level.earthworks(spline.layout()).unwrap();
        assert_close(cut.max(fill) / wanted, 1.0, 0.002);
        assert_eq!(if bed > 0.0 { cut } else { fill }, 0.0);
        assert_eq!((warnings(spline.layout()), stretches(spline.layout(), "steep_left")), (vec![], vec![]));
    }
}

#[test]
fn a_mode_moves_the_ground_one_way() {
    let hill = Hill::new(161, 100.0, |_, y| 0.25 * y);
    let moves = |mode| {
        let (level, _) = &Route::straight(0.0).shaping(Earthworks { mode, ..Earthworks::default() }).build_on(&hill);
        let shaped = heights(level, hill.whole());
        [f32::lt, f32::gt].map(|differs| shaped.iter().zip(hill.base.iter()).any(|(new, old)| differs(new, old)))
    };
    let modes = [EarthworksMode::Both, EarthworksMode::Cut, EarthworksMode::Fill, EarthworksMode::None];
    assert_eq!(modes.map(moves), [[true, true], [true, false], [false, true], [false, false]]);
}

#[test]
fn a_falloff_blends_over_its_width() {
    let (hill, settings) = (plain(), Earthworks { falloff: Some(1000.0), sink: 0.0, ..Earthworks::default() });
    let (level, _) = &Route::straight(3.0).shaping(settings).build_on(&hill);
    let shaped = heights(level, hill.whole());
    for y in (0..40).map(|step| f64::from(step) * 50.0) {
        let near = (1.0 - off_bed(DVec2::Y * y) / 1000.0).max(0.0);
        assert_close(shaped[hill.index(DVec2::Y * y)].into(), 300.0 * near * near * (3.0 - 2.0 * near), 0.01);
    }
}

#[test]
fn the_bed_is_as_wide_as_the_road_is_at_each_place() {
    let (hill, mut route) = (plain(), Route::straight(5.0));
    route.road.channels.push(channel("wider", &[(0.0, 0.0), (10_000.0, 1000.0)]));
    route.road.lofts[0].profile[1].drives.push(drive("wider", DriveTarget::OffsetY, 1.0));
    let edges = |route: &Route, x: f64| {
        let (level, _) = &route.build_on(&hill);
        let shaped = heights(level, hill.whole());
        let across = (-50..50).map(|step| f64::from(step) * 50.0);
        let on_bed: Vec<_> = across.filter(|&y| shaped[hill.index(DVec2::new(x, y))] > 494.9).collect();
        [on_bed[0], on_bed[on_bed.len() - 1]]
    };
    // A channel eases from key to key.
    for (x, right) in [(-3000.0, 504.0), (3000.0, 1296.0)] {
        let [left, found] = edges(&route, x);
        assert!(left == -450.0 && (right + 20.0..=right + 130.0).contains(&found), "{left} {found}");
    }
    let given = route.shaping(Earthworks { width: Some(300.0), ..Earthworks::default() });
    assert_eq!(edges(&given, 3000.0), [-200.0, 200.0]);
}

#[test]
fn a_bank_that_does_not_meet_the_ground_is_a_steep_zone_on_its_side() {
    // A cliff rises on the right of the road's second half.
    let hill = Hill::new(161, 100.0, |x, y| if x > 0.0 { 2.0 * y.max(0.0) } else { 0.0 });
    let mut route = Route::straight(0.0).shaping(Earthworks { reach: 1000.0, ..Earthworks::default() });
    route.road.scene.layers.push(only("steep_right", line(100.0)));
    let (level, spline) = route.build_on(&hill);
    let layout = spline.layout();
    let [[from, to]] = stretches(layout, "steep_right")[..] else { panic!("expected one stretch") };
    assert!((4000.0..=5100.0).contains(&from) && (to - 10_000.0).abs() < 1.0, "{from} {to}");
    assert_eq!(stretches(layout, "steep_left").iter().filter(|stretch| stretch[0] < 9000.0).count(), 0);
    assert!(instances(layout).len() > 45 && instances(layout).iter().all(|wall| wall.distance > from));
    let beyond = hill.index(DVec2::new(2500.0, 1600.0));
    assert_eq!(heights(&level, hill.whole())[beyond], hill.base[beyond]);
}

#[test]
fn paint_has_its_width_and_its_fade() {
    let paint = |name: &str, width, banks| Paint { name: name.into(), width, fade: 200.0, banks };
    let paints = vec![paint("gravel", Some(1000.0), false), paint("earth", None, true)];
    let hill = plain();
    let (level, _) =
        &Route::straight(6.0).shaping(Earthworks { paint: paints, ..Earthworks::default() }).build_on(&hill);
    let (shaped, mut weights) = (level.shaped_terrain(None).unwrap(), vec![9; 3 * hill.base.len()]);
    assert_eq!(shaped.paint_names(), ["earth", "gravel"]);
    let target = TerrainTarget { window: hill.whole(), weights: Some(&mut weights), ..TerrainTarget::default() };
    shaped.shape(vec![target], &["gravel", "earth", "unknown"], &Serial).unwrap();
    let across = [0.0, -500.0, 600.0, 750.0, 1500.0, 1700.0].map(|y| &weights[3 * hill.index(DVec2::Y * y)..][..3]);
    assert_eq!(across, [[255, 255, 0], [255, 255, 0], [128, 255, 0], [0, 255, 0], [0, 255, 0], [0, 0, 0]]);
}

#[test]
fn pieces_stand_on_the_shaped_ground_and_paths_follow_the_base() {
    let hill = plain();
    let (level, mut road) = Route::straight(4.0).build_on(&hill);
    let mut crossing = Route::default().following(FollowGround::default());
    let post = Layer { ground: Some(Ground { sink: false, ..Ground::default() }), ..line(100.0) };
    crossing.road.scene = Scene::new(points(PointType::Linear, &[[0.0, -30.0, 9.0], [0.0, 30.0, 9.0]])).with(post);
    let mut crossing = crossing.join(&level);
    let top = |layout: &Layout| instances(layout).iter().map(|post| post.position.z).fold(0.0, f64::max);
    assert_close(top(&rebuild(&mut crossing)), 395.0, 0.01);
    assert_close(position(crossing.layout(), 3000.0).z, 0.0, 0.01);

    Route::straight(2.0).apply(&mut road).unwrap();
    rebuild(&mut road);
    assert!(crossing.is_stale());
    assert_close(top(&rebuild(&mut crossing)), 195.0, 0.01);
    drop(road);
    assert!(crossing.is_stale());
    assert_close(top(&rebuild(&mut crossing)), 0.0, 0.01);
}

#[test]
fn a_hole_in_the_base_stays_one() {
    let hill = Hill::new(161, 100.0, |x, y| if libm::hypot(x, y) < 250.0 { f64::NAN } else { 0.0 });
    let (level, _) = &Route::straight(2.0).build_on(&hill);
    let shaped = heights(level, hill.whole());
    assert!(shaped.iter().zip(hill.base.iter()).all(|(new, old)| new.is_nan() == old.is_nan()));
    assert_eq!(shaped[hill.index(DVec2::X * 300.0)], 195.0);
}

#[test]
fn a_road_says_where_it_has_no_terrain_to_shape() {
    let (_, spline) = Route::straight(1.0).build_on(&Hill::new(61, 100.0, |_, _| 0.0));
    let messages: Vec<_> = spline.layout().warnings().map(|warning| warning.message).collect();
    assert_eq!(warnings(spline.layout()), ["off_heightmap"]);
    assert!(messages[0].contains("0.0 m"), "{messages:?}");
    assert_eq!(
        warnings(&rebuild(&mut Route::straight(1.0).join(&Level::new(&World::default(), None)))),
        ["no_heightmap"]
    );
}

#[test]
fn the_bed_lies_under_a_camber_and_not_under_a_ditch() {
    let (hill, mut route) = (Hill::new(81, 200.0, |_, _| 0.0), Route::straight(0.0));
    let profile = [[-500.0, -80.0], [-350.0, -10.0], [0.0, 0.0], [350.0, -10.0], [500.0, -80.0]];
    route.road = Road::new(route.road.scene, crate::lofts::outline(&profile));
    let level = hill.level();
    let mut spline = route.join(&level);
    rebuild(&mut spline);
    assert_close(hill.surface(&heights(&level, hill.whole()), DVec2::new(0.0, 350.0)), -15.0, 0.01);
}
