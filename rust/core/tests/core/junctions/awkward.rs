//! The plain cases against closed forms, and each awkward one that real maps have.

use std::f64::consts::PI;

use super::*;

#[track_caller]
pub(super) fn checked(what: &str, streets: &[Street], wanted: &[[usize; 2]]) -> Town {
    let town = Town::new(streets);
    assert_eq!(census(&town.check(what)), wanted, "{what}");
    assert_eq!(town.warnings(), [""; 0], "{what}");
    town
}

fn main_road() -> Street {
    Street::flat(&[[-120.0, 0.0], [120.0, 0.0]])
}

#[test]
fn a_crossroads_has_its_kerb_radius_and_pavements_all_round() {
    let town = checked("crossroads", &crossroads(), &[[4, 0]]);
    assert_close(town.surface(ASPHALT).area(), 2.0 * 700.0 - 49.0 + 36.0 * (4.0 - PI), 0.3);
    assert_close(town.surface(PAVEMENT).area(), 8.0 * 40.5 * 2.0 + PI * (36.0 - 16.0), 0.5);
    let graph = town.graph();
    assert!(graph.junctions[0].position.length() < 1.0);
    let count = |kind| graph.lanes.iter().filter(|lane| lane.kind == kind).count();
    assert_eq!([LaneKind::Road, LaneKind::Straight, LaneKind::Left, LaneKind::Right].map(count), [8, 4, 4, 4]);
}

#[test]
fn a_side_road_leaves_no_wedge_wherever_it_ends() {
    for (angle, depth) in [(90.0, 0.0), (90.0, 3.5), (90.0, 3.58), (50.0, 3.0), (35.0, 0.0), (140.0, 1.0), (70.0, -1.0)]
    {
        let [x, y] = polar(60.0, angle);
        let town = checked(
            &format!("{angle} {depth}"),
            &[main_road(), Street::flat(&[[x, y + depth], [0.0, depth]])],
            &[[3, 0]],
        );
        let pavement = town.surface(PAVEMENT);
        // The far pavement is unbroken, and the corner that is not sharp is filled.
        assert!((-30..30).all(|x| pavement.covers([x.into(), -5.4])), "{angle} {depth}");
        assert!(town.surface(ASPHALT).covers([x * 0.01, depth.max(3.5) + 0.04]), "{angle} {depth}");
    }
}

#[test]
fn ends_that_meet_are_joined() {
    let spoke = |degrees: f64, width: f64| {
        Street::with_widths(
            PointType::Linear,
            &[[polar(60.0, degrees)[0], polar(60.0, degrees)[1], 0.0], [0.0; 3]],
            width,
            2.0,
        )
    };
    for angle in [180.0, 170.0, 135.0, 90.0, 45.0] {
        let town = checked(&format!("{angle}"), &[spoke(0.0, 7.0), spoke(angle, 7.0)], &[[2, 0]]);
        let outside = |metres| polar(metres, angle / 2.0 + 180.0);
        assert!(town.surface(ASPHALT).covers(outside(3.4)) && town.surface(PAVEMENT).covers(outside(4.5)), "{angle}");
    }
    let taper = checked("taper", &[spoke(0.0, 5.0), spoke(180.0, 9.0)], &[[2, 0]]).surface(ASPHALT);
    assert!(taper.covers([6.0, 3.4]) && !taper.covers([6.0, 3.6]));
    let mut fork = [0.0, 165.0, 195.0].map(|degrees| spoke(degrees, 7.0));
    fork[1..].iter_mut().for_each(|street| street.land.road.as_mut().unwrap().lanes.backward = 0);
    checked("fork", &fork, &[[3, 0]]);
    checked("five", &[0.0, 60.0, 130.0, 200.0, 290.0].map(|degrees| spoke(degrees, 7.0)), &[[5, 0]]);
}

#[test]
fn a_slip_road_forks_with_a_small_nose() {
    let slip = Street::flat(&[[-60.0, 0.0], [0.0, 7.0], [90.0, 35.0]]).road(|road| road.lanes.backward = 0);
    let town = checked("slip", &[main_road(), slip], &[[3, 0]]);
    assert!(!town.surface(ASPHALT).covers([20.0, 5.5]));
}

#[test]
fn dog_legs_merge_only_while_their_cuts_meet() {
    let legs = |apart: f64| {
        [main_road(), Street::flat(&[[0.0, 50.0], [0.0, 0.0]]), Street::flat(&[[apart, -50.0], [apart, 0.0]])]
    };
    for apart in [0.0, 0.3, 3.0, 7.0, 12.0, 19.0] {
        checked(&format!("{apart}"), &legs(apart), &[[4, 0]]);
    }
    checked("far", &legs(25.0), &[[3, 0], [3, 0]]);
}

#[test]
fn crossing_dual_carriageways_keep_their_medians_and_their_island() {
    let one_way =
        |from: [f64; 2], to| Street::flat(&[from, to]).road(|road| road.lanes = Lanes { forward: 2, backward: 0 });
    let streets = [
        one_way([-70.0, 7.0], [70.0, 7.0]),
        one_way([70.0, -7.0], [-70.0, -7.0]),
        one_way([-7.0, -70.0], [-7.0, 70.0]),
        one_way([7.0, 70.0], [7.0, -70.0]),
    ];
    let town = checked("dual", &streets, &[[8, 1]]);
    let (asphalt, pavement) = (town.surface(ASPHALT), town.surface(PAVEMENT));
    assert!(!asphalt.covers([0.0; 2]) && !asphalt.covers([16.0, 0.0]) && pavement.covers([2.5, 0.0]));
}

#[test]
fn a_triangle_and_a_tiny_roundabout_keep_their_islands() {
    let side = |degrees: f64| {
        let (middle, along) = (DVec2::from(polar(7.0, degrees)), DVec2::from(polar(70.0, degrees + 90.0)));
        Street::flat(&[(middle - along).into(), (middle + along).into()])
    };
    assert!(!checked("triangle", &[0.0, 120.0, 240.0].map(side), &[[6, 1]]).surface(ASPHALT).covers([0.0; 2]));

    for (radius, wanted) in [(6.0, &[[4, 1]][..]), (7.5, &[[6, 0]]), (30.0, &[[3, 0]; 4])] {
        let spokes =
            [0.0, 90.0, 170.0, 260.0].map(|degrees| Street::flat(&[polar(80.0, degrees), polar(radius, degrees)]));
        let town = checked(&format!("ring {radius}"), &[&[Street::ring(radius)], &spokes[..]].concat(), wanted);
        assert!(!town.surface(ASPHALT).covers([0.0; 2]) && town.surface(PAVEMENT).covers(polar(radius - 4.5, 20.0)));
        // No lane goes round the wrong way.
        for [from, to] in town.graph().lanes.iter().flat_map(|lane| lane.points.array_windows()) {
            assert!(from.truncate().length() > radius * 100.0 || from.cross(*to).z < 1.0, "ring {radius}: {from}");
        }
    }
}

#[test]
fn a_road_may_cross_itself_or_meet_one_neighbour_twice() {
    let looped = Street::flat(&[[-60.0, 0.0], [20.0, 0.0], [50.0, 25.0], [25.0, 50.0], [0.0, 20.0], [0.0, -60.0]]);
    checked("loop", std::slice::from_ref(&looped), &[[4, 0]]);
    let mut alone = Spline::new(&World::default());
    looped.apply(&mut alone);
    assert_eq!(
        plan(&rebuild(&mut alone), Contents::Flagged, None)
            .chunks()
            .iter()
            .filter(|chunk| chunk.part == Part::Junction)
            .count(),
        1
    );
    let crescent = Street::flat(&[[-40.0, 0.0], [-30.0, 30.0], [30.0, 30.0], [40.0, 0.0]]);
    let graph = checked("crescent", &[main_road(), crescent], &[[3, 0]; 2]).graph();
    assert_ne!(graph.junctions[0].id, graph.junctions[1].id);
}

#[test]
fn an_arm_that_is_shorter_than_its_cut_is_taken_in() {
    let town = checked("stub", &[main_road(), Street::flat(&[[0.0, -50.0], [0.0, 7.0]])], &[[3, 0]]);
    assert!(town.surface(ASPHALT).covers([0.0, 6.8]) && town.surface(PAVEMENT).covers([0.0, 8.0]));
}

#[test]
fn a_pavement_that_is_wider_than_the_kerb_radius_fills_its_corner() {
    let wide = |ends: [[f64; 3]; 2]| {
        Street::with_widths(PointType::Linear, &ends, 7.0, 5.0).road(|road| road.kerb_radius = 150.0)
    };
    let town = checked(
        "wide",
        &[wide([[-50.0, 0.0, 0.0], [50.0, 0.0, 0.0]]), wide([[0.0, -50.0, 0.0], [0.0, 50.0, 0.0]])],
        &[[4, 0]],
    );
    assert_close(town.surface(PAVEMENT).area(), 4.0 * (2.0 * 46.5 * 5.0 - 25.0) - 2.25 * (4.0 - PI), 2.0);
}

#[test]
fn steep_and_banked_arms_keep_their_grades() {
    let mut streets =
        [Street::new(&[[-50.0, 0.0, -6.0], [50.0, 0.0, 6.0]]), Street::new(&[[0.0, -50.0, 4.5], [0.0, 50.0, -3.5]])];
    streets[1].scene.points.iter_mut().for_each(|point| point.roll = 7.0);
    let asphalt = checked("steep", &streets, &[[4, 0]]).surface(ASPHALT);
    let height = |x: f64, y: f64| asphalt.heights(dvec3(x, y, 0.0)).next().unwrap();
    assert!((0.09..0.15).contains(&((height(600.0, 1.0) - height(-600.0, 1.0)) / 1200.0)));
    let slope = |&([a, b, c], _): &([DVec3; 3], Part)| (b - a).cross(c - a).angle_between(DVec3::Z).to_degrees();
    assert!(asphalt.triangles.iter().filter(|it| is_plump(&it.0)).map(slope).all(|slope| slope < 20.0));
}

#[test]
fn a_road_far_above_is_a_bridge() {
    let mut streets = crossroads();
    streets.push(Street::new(&[[-50.0, -50.0, 5.5], [50.0, 50.0, 5.5]]));
    let town = checked("bridge", &streets, &[[4, 0]]);
    assert_eq!(town.splines[2].layout().lofts().count(), 3);
    streets[1] = streets[1].clone().road(|road| road.join = false);
    assert_eq!(Town::new(&streets).graph().junctions, []);
}

#[test]
fn verges_keep_off_a_road_that_runs_close_by() {
    let town = checked("beside", &[main_road(), Street::flat(&[[-30.0, 8.0], [30.0, 8.0]])], &[]);
    assert!(town.surface(PAVEMENT).covers([50.0, 4.5]) && town.surface(PAVEMENT).covers([0.0, 12.5]));
}

#[test]
fn posts_and_bent_meshes_carry_on_round_the_corners() {
    let solid = |size, material| {
        mesh(MeshDef { slots: vec![Slot { name: "top".into(), material }], ..crate::triangles::box_def(size) })
    };
    let (deck, kerb) = (solid(dvec3(300.0, 700.0, 10.0), ASPHALT), solid(dvec3(150.0, 200.0, 28.0), PAVEMENT));
    let (post, mut streets) = (solid(DVec3::splat(10.0), 3), crossroads());
    for street in &mut streets {
        let bent = |mesh: &Option<Arc<Mesh>>, side: f64| {
            fitted(Fit::Auto, Layer { mesh: mesh.clone(), offset: DVec3::Y * side, ..Layer::default() })
        };
        let posts = |side| Layer {
            mode: LayerMode::Line,
            fitting: Fitting { fit: Fit::Auto, step: Some(200.0), ..Fitting::default() },
            ..bent(&post, side)
        };
        (street.lofts, street.scene.layers) =
            (Vec::new(), vec![bent(&deck, 0.0), bent(&kerb, 450.0), bent(&kerb, -450.0), posts(400.0), posts(-400.0)]);
    }
    let town = Town::new(&streets);
    let tops = |material| town.surface(material).triangles.iter().map(|it| area(&it.0).max(0.0)).sum::<f64>() / 1e4;
    assert_close(tops(ASPHALT), 2.0 * 700.0 - 49.0 + 36.0 * (4.0 - PI), 0.3);
    assert_close(tops(PAVEMENT), 8.0 * 40.5 * 2.0 + PI * (36.0 - 16.0), 1.0);
    let (posts, asphalt) = (town.pieces(), town.surface(ASPHALT));
    for post in posts.iter().filter(|post| post.position.length() < 4000.0) {
        let mut apart: Vec<_> = posts.iter().map(|other| other.position.distance(post.position)).collect();
        apart.sort_by(f64::total_cmp);
        assert!(
            apart[1] > 140.0 && apart[2] < 260.0 && asphalt.heights(post.position).count() == 0,
            "{}: {:?}",
            post.position,
            &apart[..3]
        );
    }
}

#[test]
fn one_profile_may_hold_the_carriageway_and_both_pavements() {
    let mut whole = outline(&[
        [-550.0, 14.0],
        [-350.0, 14.0],
        [-350.0, 2.0],
        [0.0, 8.0],
        [350.0, 2.0],
        [350.0, 14.0],
        [550.0, 14.0],
    ]);
    whole.groups.push(ProfileGroup { name: "side".into(), material: PAVEMENT, ..ProfileGroup::default() });
    [0, 1, 5, 6].into_iter().for_each(|point| whole.profile[point].group = "side".into());
    let with_whole = |street| {
        Street { lofts: vec![whole.clone()], ..street }
            .road(|road| (road.left, road.right) = (Some(-350.0), Some(350.0)))
    };
    let town = checked("whole", &crossroads().into_iter().map(with_whole).collect::<Vec<_>>(), &[[4, 0]]);
    assert_close(town.surface(PAVEMENT).area(), 8.0 * 40.5 * 2.0 + PI * (36.0 - 16.0), 0.5);
}

#[test]
fn a_street_with_many_drives_has_turns_in_proportion_and_all_can_be_reached() {
    let drive = |at: i32| Street::flat(&[[f64::from(at) * 11.0, 0.0], [f64::from(at) * 11.0, 40.0]]);
    let streets: Vec<_> = [main_road()].into_iter().chain((-9..=9).map(drive)).collect();
    let lanes = checked("comb", &streets, &[[21, 0]]).graph().lanes;
    assert_eq!(lanes.len(), 2 * 21 + 6 * 19);
    let mut reached = vec![lanes.iter().position(|lane| lane.points[0].x == -12_000.0).unwrap() as u32];
    let mut ends = 0;
    while let Some(lane) = reached.pop() {
        ends += usize::from(lanes[lane as usize].next.is_empty());
        reached.extend(&lanes[lane as usize].next);
    }
    assert_eq!(ends, 20);
}

#[test]
fn a_ramp_that_climbs_over_its_road_leaves_both_as_they_are() {
    let ramp = Street::new(&[[-100.0, 0.0, 0.0], [-60.0, 1.0, 0.5], [0.0, 5.0, 5.0], [60.0, 20.0, 7.0]]);
    let town = Town::new(&[main_road(), ramp]);
    let asphalt = town.surface(ASPHALT);
    assert_eq!(town.warnings(), ["plain_junction"]);
    for layout in town.splines.iter().map(Spline::layout) {
        for at in stations(layout, 300).skip(1).take(298).map(|at| layout.transform_at(at).unwrap().position) {
            assert!(asphalt.heights(at + DVec3::Y * 0.3).any(|height| (height - at.z - 8.0).abs() < 2.5), "{at}");
        }
    }
    for [from, to] in town
        .graph()
        .lanes
        .iter()
        .filter(|lane| lane.kind == LaneKind::Straight)
        .flat_map(|lane| lane.points.array_windows())
    {
        assert!((to.z - from.z).abs() < 20.0, "{from} {to}");
    }
}

#[test]
fn a_mirrored_road_has_its_verges_on_the_other_sides() {
    let mut streets = [Street::new(&[[-50.0, 0.0, -2.0], [50.0, 0.0, 2.0]]), crossroads().remove(1)];
    streets[0].lofts.pop();
    (streets[0].scene.settings.priority, streets[0].scene.settings.transform.scale.y) = (1, -1.0);
    let pavement = checked("mirrored", &streets, &[[4, 0]]).surface(PAVEMENT);
    // The triangles are local to their spline, so the corner must be on the same side as the road's own pavement.
    assert!(pavement.covers([6.0, -6.0]) && pavement.covers([20.0, -4.5]) && !pavement.covers([6.0, 6.0]));
}

#[test]
fn a_driven_edge_and_a_moved_spline_meet_their_junction() {
    let mut streets = crossroads();
    let wider = || vec![drive("wider", DriveTarget::OffsetY, 1.0)];
    streets[0].scene.channels.push(channel("wider", &[(0.0, 0.0), (10_000.0, 300.0)]));
    (streets[0].lofts[0].profile[2].drives, streets[0].lofts[2].drives) = (wider(), wider());
    streets[0] = streets[0].clone().road(|road| road.right_drives = wider());
    let pavement = checked("driven", &streets, &[[4, 0]]).surface(PAVEMENT);
    assert!([[-9.0, 5.7], [-11.0, 5.7], [9.0, 6.4], [11.0, 6.4]].into_iter().all(|at| pavement.covers(at)));

    let (plain, mut moved) = (Town::new(&crossroads()).graph(), crossroads());
    let transform =
        Transform { position: dvec3(900.0, 70.0, 30.0), rotation: DQuat::from_rotation_z(1.0), scale: DVec3::ONE };
    for street in &mut moved {
        street.scene.settings.transform = transform;
        street
            .scene
            .points
            .iter_mut()
            .for_each(|point| point.position = transform.rotation.inverse() * (point.position - transform.position));
    }
    let town = Town::new(&moved);
    assert_close(town.surface(PAVEMENT).area(), 8.0 * 40.5 * 2.0 + PI * (36.0 - 16.0), 0.5);
    assert_near(town.graph().junctions[0].position, plain.junctions[0].position, 0.01);
}
