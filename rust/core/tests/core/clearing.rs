//! Corridors: for the host's scatter, and gaps in other splines.

use crate::support::*;
use crate::terrain::settle;

fn avenue() -> Scene {
    let kerb = |side: f64| Layer { offset: DVec3::Y * side, ..fitted(Fit::Stretch, curve(300.0)) };
    straight(100.0).with(kerb(400.0)).with(kerb(-400.0))
}

/// It joins the avenue's middle from the right, at 40 m.
fn side_road(height: f64) -> Scene {
    let mut scene = Scene::new(points(PointType::Linear, &[[0.0; 3], [0.0, 30.0, 0.0]]));
    (scene.settings.priority, scene.settings.transform.position) = (1, dvec3(4000.0, 0.0, height));
    Scene { clearing: Clearing { generated_width: 600.0, ..Clearing::default() }, ..scene }
}

/// Where each layer's pieces stop and go on.
fn gaps(layout: &Layout) -> Vec<[f64; 2]> {
    let all = segments(layout);
    let open =
        all.windows(2).map(|pair| [pair[0].end.distance, pair[1].start.distance]).filter(|[from, to]| to - from > 1.0);
    open.map(|ends| ends.map(|end| (end * 1000.0).round() / 1000.0)).collect()
}

#[test]
fn a_side_road_opens_the_near_kerb_whichever_is_built_first() {
    for is_reversed in [false, true] {
        let level = Level::new(&World::default(), None);
        let mut splines = vec![avenue().spline_in(&level), side_road(0.0).spline_in(&level)];
        splines.rotate_left(is_reversed.into());
        assert_eq!(settle(&mut splines), if is_reversed { 2 } else { 3 });
        splines.rotate_left(is_reversed.into());
        assert_eq!(gaps(splines[0].layout()), [[3700.0, 4300.0]]);

        let revision = level.revision();
        rebuild(&mut splines[1]);
        assert_eq!((splines[0].is_stale(), level.revision()), (false, revision));
        splines.pop();
        assert_eq!((settle(&mut splines), gaps(splines[0].layout())), (1, vec![]));
    }
}

#[test]
fn a_bridge_an_equal_priority_or_a_layer_that_declines_keeps_its_pieces() {
    let (mut equal, mut declining) = (side_road(0.0), avenue());
    equal.settings.priority = 0;
    declining.layers[0].sections.cleared_by = ClearedBy::None;
    for scenes in
        [[avenue(), side_road(600.0)], [avenue(), side_road(-600.0)], [avenue(), equal], [declining, side_road(0.0)]]
    {
        let level = Level::new(&World::default(), None);
        let mut splines = scenes.map(|scene| scene.spline_in(&level));
        settle(&mut splines);
        assert_eq!((segments(splines[0].layout()).len(), gaps(splines[0].layout())), (66, vec![]));
    }
}

#[test]
fn a_spline_clears_those_of_its_own_layers_that_ask() {
    let mut scene = Scene::new(points(PointType::Linear, &[[0.0; 3], [20.0, 0.0, 0.0], [20.0, 20.0, 0.0]]));
    scene = scene.with(Layer { offset: DVec3::Y * 400.0, ..fitted(Fit::Stretch, curve(100.0)) });
    scene.clearing.generated_width = 600.0;
    assert!(gaps(&scene.build()).is_empty());
    scene.layers[0].sections.cleared_by = ClearedBy::All;
    assert_eq!(gaps(&scene.build()), [[1700.0, 2300.0]]);
}

#[test]
fn scatter_is_cleared_within_the_width_and_raggedly_in_the_fuzz() {
    let mut scene = circle(5000.0, DVec3::X, DVec3::Y);
    let zones = ZoneFilter { except: vec!["tunnel".into()], ..ZoneFilter::default() };
    scene.clearing = Clearing { width: 1000.0, fuzz: 300.0, height: 800.0, zones, ..Clearing::default() };
    scene.zones.push(zone("tunnel", &[Range::new(10_000.0, 5000.0)]));
    let ask = |aside: f64, z: f64, distances: std::ops::Range<u32>| {
        let level = Level::new(&World::default(), None);
        let mut spline = scene.spline_in(&level);
        rebuild(&mut spline);
        let at =
            |angle: f64| dvec3((5000.0 + aside) * libm::sin(angle), 5000.0 - (5000.0 + aside) * libm::cos(angle), z);
        level
            .cleared(&distances.step_by(20).map(|distance| at(f64::from(distance) / 5000.0)).collect::<Vec<_>>())
            .unwrap()
    };
    let share = |aside, z, distances| {
        let answers = ask(aside, z, distances);
        answers.iter().filter(|&&is_cleared| is_cleared).count() as f64 / answers.len() as f64
    };
    let open = || 15_010..41_400;
    assert_eq!([499.0, -499.0, 801.0, -801.0].map(|aside| share(aside, 0.0, open())), [1.0, 1.0, 0.0, 0.0]);
    assert_close(share(650.0, 0.0, open()), 0.5, 0.15);
    assert_eq!(ask(650.0, 0.0, open()), ask(650.0, 0.0, open()));
    assert_eq!([790.0, 810.0, -510.0].map(|z| share(0.0, z, open())), [1.0, 0.0, 0.0]);
    assert_eq!(share(0.0, 0.0, 10_010..14_990), 0.0);
}
