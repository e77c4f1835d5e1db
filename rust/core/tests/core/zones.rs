//! Zones, and the sections that they make.

use crate::support::*;

fn stretched(layer: Layer) -> Layer {
    fitted(Fit::Stretch, layer)
}

fn ends(layout: &Layout) -> Vec<[f64; 2]> {
    segments(layout).iter().map(|segment| [segment.start.distance, segment.end.distance]).collect()
}

#[test]
fn panels_fit_exactly_up_to_a_gate() {
    let gate = Range { begin: Station::Near(dvec3(1000.0, 70.0, 0.0)), end: RangeEnd::Length(Extent::Distance(400.0)) };
    let mut scene = straight(30.0).with(except("gate", stretched(curve(300.0))));
    scene.zones.push(zone("gate", &[gate]));
    let found = ends(&scene.build());
    assert_eq!(found.len(), 3 + 5);
    for (at, wanted) in [(found[0][0], 0.0), (found[2][1], 1000.0), (found[3][0], 1400.0), (found[7][1], 3000.0)] {
        assert_close(at, wanted, 1e-6);
    }
    scene.layers = vec![only("gate", stretched(curve(300.0)))];
    let [[from, to]] = ends(&scene.build())[..] else { panic!() };
    assert_close(from + to, 2400.0, 1e-6);
}

#[test]
fn a_zone_that_the_spline_lacks_is_empty() {
    let layout = straight(10.0).with(only("tunnel", line(100.0))).with(except("tunnel", curve(100.0))).build();
    assert_eq!(
        (instances(&layout).len(), segments(&layout).len(), warnings(&layout)),
        (0, 10, vec!["unknown_zone"; 2])
    );
}

#[test]
fn each_interval_has_its_own_padding_and_ends() {
    let mut layer = except("a", stretched(Layer { pieces: vec![cap(Role::First), cap(Role::Last)], ..curve(100.0) }));
    (layer.sections.start_padding, layer.sections.end_padding) = (30.0, 20.0);
    let mut scene = straight(10.0).with(layer);
    scene.zones.push(zone("a", &[Range::new(350.0, 100.0), Range::new(400.0, 200.0)]));
    let layout = scene.build();
    let posts: Vec<_> = instances(&layout).iter().map(|post| (post.role, post.position.x.round())).collect();
    assert_eq!(posts, [(Role::First, 0.0), (Role::Last, 350.0), (Role::First, 600.0), (Role::Last, 1000.0)]);
    let found = ends(&layout);
    assert_eq!([found[0][0], found[2][1], found[3][0], found[6][1]].map(f64::round), [30.0, 330.0, 630.0, 980.0]);
}

#[test]
fn an_interval_across_the_seam_is_one_section() {
    let mut scene = circle(1000.0, DVec3::X, DVec3::Y).with(except("gate", stretched(line(300.0))));
    scene.layers[0].pieces = vec![cap(Role::First), cap(Role::Last)];
    scene.zones.push(zone("gate", &[Range::new(1000.0, 400.0)]));
    let layout = scene.build();
    let (all, length) = (instances(&layout), layout.length());
    assert_eq!((all.len(), all.iter().filter(|piece| piece.section == all[0].section).count()), (22, 22));
    for (i, panel) in all.iter().filter(|piece| piece.role == Role::Ordinary).enumerate() {
        let at = 1400.0 + (i as f64 + 0.5) * (length - 400.0) / 20.0;
        assert_near(panel.position, layout.transform_at(at % length).unwrap().position, 0.01);
    }

    // Ranges find pieces on both sides of the seam, and a zone's length goes across it.
    scene.layers[0].hidden = vec![Range::new(0.0, 600.0)];
    assert_eq!(instances(&scene.build()).len(), 20);
    scene.layers = vec![only("gate", stretched(curve(100.0)))];
    scene.zones[0].ranges = vec![Range::new(length - 100.0, 400.0)];
    let layout = scene.build();
    assert_near(segments(&layout)[3].end.position.into(), layout.transform_at(300.0).unwrap().position, 1e-6);
}

/// Straight, a quarter circle of 50 m to the right, straight, one of 200 m to the left, and a climb of 1 in 5.
#[test]
fn a_pinned_range_with_a_length_crosses_the_seam() {
    let mut scene = circle(1000.0, DVec3::X, DVec3::Y).with(stretched(line(100.0)));
    scene.points[0].id = 77;
    let whole = instances(&scene.build()).len();
    for begin in [Station::Point { id: 77, plus: -900.0 }, Station::FromEnd(900.0)] {
        scene.layers[0].hidden = vec![Range { begin, ..Range::new(0.0, 1800.0) }];
        assert_eq!(instances(&scene.build()).len(), whole - 18);
    }
}

fn bends() -> Scene {
    let arc = |center: DVec3, radius: f64, from: DVec3, toward: DVec3| {
        sampled(9, std::f64::consts::PI / 16.0, move |a| {
            center + (from * libm::cos(a) + toward * libm::sin(a)) * radius
        })
    };
    let mut points = vec![Point { kind: PointType::Linear, ..Point::at(dvec3(-10_000.0, 0.0, 0.0)) }];
    points.extend(arc(dvec3(0.0, 5000.0, 0.0), 5000.0, DVec3::NEG_Y, DVec3::X));
    points.last_mut().unwrap().kind = PointType::Linear;
    points.extend(arc(dvec3(25_000.0, 15_000.0, 0.0), 20_000.0, DVec3::NEG_X, DVec3::Y));
    points.last_mut().unwrap().kind = PointType::Linear;
    points.push(Point::at(dvec3(35_000.0, 35_000.0, 2000.0)));
    Scene::new(points)
}

#[test]
fn rules_find_bends_and_slopes() {
    let quarter = std::f64::consts::FRAC_PI_2;
    let [right, left] =
        [[10_000.0, 10_000.0 + 5000.0 * quarter], [20_000.0 + 5000.0 * quarter, 20_000.0 + 25_000.0 * quarter]];
    let climb = [left[1], left[1] + 10_000_f64.hypot(2000.0)];
    let rule = ZoneRule::default();
    for (rule, grow, wanted) in [
        (ZoneRule { radius_below: Some(10_000.0), ..rule }, 0.0, vec![right]),
        (ZoneRule { radius_below: Some(30_000.0), ..rule }, 500.0, vec![right, left]),
        (ZoneRule { turn: Turn::Left, ..rule }, 0.0, vec![left]),
        (ZoneRule { turn: Turn::Left, radius_below: Some(10_000.0), ..rule }, 0.0, vec![]),
        (ZoneRule { slope_above: Some(11.0), ..rule }, 0.0, vec![climb]),
        (ZoneRule { slope_above: Some(12.0), ..rule }, 0.0, vec![]),
        (ZoneRule { slope_below: Some(11.0), ..rule }, 0.0, vec![[0.0, climb[0]]]),
    ] {
        let mut scene = bends();
        scene.zones.push(Zone { rule, grow, ..zone("z", &[]) });
        let found: Vec<_> = scene.build().zones().collect();
        assert_eq!(found.len(), wanted.len(), "{rule:?}");
        for (found, [from, to]) in found.iter().zip(wanted) {
            assert_close(found.from, from - grow, 0.01);
            assert_close(found.to, to + grow, 0.01);
        }
    }
}

#[test]
fn a_corner_is_a_bend_once_it_has_grown() {
    let mut scene = Scene::new(points(PointType::Linear, &[[0.0; 3], [10.0, 0.0, 0.0], [10.0, 10.0, 0.0]]));
    for (turn, count) in [(Turn::Right, 1), (Turn::Left, 0)] {
        scene.zones = vec![Zone { rule: ZoneRule { turn, ..ZoneRule::default() }, grow: 200.0, ..zone("z", &[]) }];
        assert_eq!(
            scene.build().zones().map(|found| (found.from, found.to)).collect::<Vec<_>>(),
            [(800.0, 1200.0)][..count]
        );
    }
}

#[test]
fn material_rules_take_zones() {
    let zones = ZoneFilter { only: vec!["mud".into()], except: vec!["bridge".into()] };
    let rule = MaterialRange { materials: vec![9], zones, ..MaterialRange::default() };
    let mut scene = straight(10.0).with(Layer { material_ranges: vec![rule], ..fitted(Fit::Drop, line(100.0)) });
    scene.zones = vec![zone("mud", &[Range::new(200.0, 500.0)]), zone("bridge", &[Range::new(400.0, 100.0)])];
    let muddy: Vec<_> =
        instances(&scene.build()).iter().filter(|piece| piece.materials[0] == 9).map(|p| p.index).collect();
    assert_eq!(muddy, [2, 3, 5, 6]);
}

#[test]
fn a_deleted_anchor_turns_its_range_off_and_is_named() {
    let mut scene = straight(10.0).with(except("tunnel", curve(100.0)));
    scene.zones.push(zone("tunnel", &[between_points(12, 15)]));
    let layout = scene.build();
    let [warning] = layout.warnings().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(
        (warning.code, warning.source, segments(&layout).len()),
        (WarningCode::UnknownPoint, Source::Zone(0), 10)
    );
    assert!(warning.message.contains("\"tunnel\"") && warning.message.contains("12"), "{}", warning.message);

    scene.zones.push(scene.zones[0].clone());
    assert_eq!(scene.apply(&mut Spline::new(&scene.world)).unwrap_err().field, "zones[1].name");
}
