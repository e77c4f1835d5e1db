//! The settings of single junctions, zones, lanes, attachments, rays and messages.

use splinelay_core::collision::{Against, Ray, RayTarget};

use super::*;
use crate::land::stretches;
use crate::triangles::box_def;

fn with_settings(settings: Junction) -> Town {
    let mut town = Town::new(&crossroads());
    town.level.set_network(Network { junctions: vec![settings], ..Network::default() }).unwrap();
    town.rebuild();
    town
}

#[test]
fn settings_change_the_junction_that_they_are_near() {
    let near = Junction { near: dvec3(500.0, -300.0, 0.0), ..Junction::default() };
    let square = with_settings(Junction { kerb_radius: Some(0.0), ..near.clone() });
    square.check("square");
    assert_close(square.surface(ASPHALT).area(), 2.0 * 700.0 - 49.0, 0.01);
    assert!(with_settings(Junction { material: 7, ..near.clone() }).surface(7).covers([0.0; 2]));
    let off = with_settings(Junction { enabled: false, ..near });
    assert_eq!((off.graph().junctions, off.level.unused_junctions()), (vec![], vec![]));
    let far = with_settings(Junction { near: DVec3::X * 3000.0, enabled: false, ..Junction::default() });
    assert_eq!((far.graph().junctions.len(), far.level.unused_junctions()), (1, vec![0]));
}

#[test]
fn a_mesh_stands_in_with_its_sockets_on_the_arms() {
    let tile =
        mesh(MeshDef { slots: vec![Slot { name: "top".into(), material: 7 }], ..box_def(dvec3(1600.0, 1600.0, 4.0)) });
    let town = with_settings(Junction { mesh: tile.clone(), ..Junction::default() });
    let corners: Vec<_> = town.surface(7).triangles.iter().flat_map(|triangle| triangle.0).collect();
    assert!(
        corners.len() == 36 && corners.iter().all(|at| at.abs().distance(dvec3(800.0, 800.0, 2.0)) < 0.01),
        "{corners:?}"
    );
    assert_close(town.surface(ASPHALT).area(), 4.0 * 42.0 * 7.0, 0.01);
    let sockets = vec![Socket { position: DVec3::X * 800.0 }];
    assert_eq!(
        with_settings(Junction { mesh: tile, sockets, ..Junction::default() }).warnings(),
        ["sockets_unmatched"]
    );
}

#[test]
fn the_higher_priority_takes_a_corner_and_the_other_verge_is_capped() {
    let mut streets = crossroads();
    streets[1].lofts[1..].iter_mut().for_each(|loft| loft.material = 7);
    for (priority, material) in [(1, 7), (-1, PAVEMENT)] {
        streets[1].scene.settings.priority = priority;
        assert!(Town::new(&streets).surface(material).covers([6.0, 6.0]));
    }
}

#[test]
fn the_zone_approach_lies_on_each_arm() {
    let town = Town::new(&crossroads());
    let (layout, graph) = (town.splines[0].layout(), town.graph());
    let cut = |is_incoming| {
        graph.junctions[0]
            .arms
            .iter()
            .find(|arm| arm.spline == town.splines[0].id() && arm.is_incoming == is_incoming)
            .unwrap()
            .distance
    };
    let (before, after) = ([cut(true) - 1000.0, cut(true)], [cut(false), cut(false) + 1000.0]);
    assert_eq!(
        Road::APPROACH_ZONES.map(|zone| stretches(layout, zone)),
        [vec![before, after], vec![before], vec![after]]
    );
    assert!((4000.0..4050.0).contains(&before[1]));
}

#[test]
fn what_keeps_out_of_the_approaches_keeps_off_the_corners() {
    let mut streets = crossroads();
    let mut trees = Layer { offset: DVec3::Y * 450.0, ..line(100.0) };
    trees.sections.zones.except.push("approach".into());
    streets.iter_mut().for_each(|street| street.scene.layers.push(trees.clone()));
    let nearest = Town::new(&streets).pieces().iter().map(|tree| tree.position.abs().max_element()).reduce(f64::min);
    assert!((1950.0..2150.0).contains(&nearest.unwrap()));
}

#[test]
fn traffic_keeps_to_its_side_and_one_way_roads_are_not_entered() {
    let mut streets = crossroads();
    streets[1] = streets[1].clone().road(|road| road.lanes = Lanes { forward: 2, backward: 0 });
    let town = Town::new(&streets);
    for (traffic, side) in [(Traffic::Right, 175.0), (Traffic::Left, -175.0)] {
        town.level.set_network(Network { traffic, ..Network::default() }).unwrap();
        let graph = town.check("one way");
        let eastward = graph.lanes.iter().find(|lane| lane.points[0].x == -5000.0).unwrap();
        assert_near(eastward.points[0], dvec3(-5000.0, side, 5.0), 1e-6);
        let mut kinds: Vec<_> = eastward.next.iter().map(|&next| graph.lanes[next as usize].kind as u8).collect();
        kinds.sort_unstable();
        assert_eq!((eastward.width, kinds), (350.0, vec![LaneKind::Straight as u8, LaneKind::Right as u8]));
    }
}

#[test]
fn rays_hit_a_junction_and_its_corners_and_other_splines_land_on_them() {
    let mut town = Town::new(&crossroads());
    let layouts: Vec<_> = town.splines.iter().map(|spline| spline.layout().clone()).collect();
    let rays = [0.0, 600.0].map(|at| Ray { from: dvec3(at, at, 500.0), to: dvec3(at, at, -500.0) });
    let mut heights = Vec::new();
    let target = RayTarget::new(&World::default(), &layouts, None, &Serial).unwrap();
    target.cast(Against::Collision, &rays, |_, hit| heights.push(hit.unwrap().position.z)).unwrap();
    assert!((2.0..8.0).contains(&heights[0]) && (heights[1] - 14.0).abs() < 0.01, "{heights:?}");

    let mut ground = Ground { sink: false, ..Ground::default() };
    ground.rays.on = Surfaces { terrain: false, props: false, layers: false, splines: true };
    let mut scene = Scene::new(points(PointType::Linear, &[[-0.5, 0.0, 3.0], [0.5, 0.0, 3.0]]))
        .with(Layer { ground: Some(ground), ..line(100.0) });
    scene.settings.order = 1;
    town.splines.push(scene.spline_in(&town.level));
    town.rebuild();
    assert_close(town.pieces()[0].position.z, heights[0], 0.01);
}

#[test]
fn roads_on_top_of_each_other_are_covered_once_and_say_so() {
    let mut twins = [
        Street::flat(&[[-50.0, 0.0], [0.0, 9.0], [50.0, 0.0]]),
        Street::flat(&[[50.0, 0.0], [0.0, 9.0], [-50.0, 0.0]]),
    ];
    (twins[0].name, twins[1].name) = ("one".into(), "other".into());
    let town = Town::new(&twins);
    town.check("twins");
    assert_eq!(town.warnings(), ["roads_overlap"]);
    let mut spline = Spline::new(&World::default());
    let refusal = spline.set_land(Land {
        road: Some(Road { left: Some(5.0), right: Some(5.0), ..Road::default() }),
        ..Land::default()
    });
    assert!(refusal.unwrap_err().to_string().starts_with("road.right: the road is 0 cm wide"));
}

#[test]
fn an_attached_end_follows_its_target_and_a_cycle_is_refused() {
    let mut streets = [
        Street::flat(&[[-100.0, 0.0], [0.0, 10.0], [100.0, 0.0]]),
        Street::flat(&[[-70.0, 9.0], [0.0, 30.0], [70.0, 9.0]]),
    ];
    streets[0].scene.points[1].roll = 6.0;
    let mut town = Town::new(&streets);
    let on = |spline: &Spline, at| Some(Attachment { spline: spline.id(), at, offset: DVec3::Y * 200.0 });
    let ends = [
        on(&town.splines[0], Station::FromStart(Extent::Distance(3000.0))),
        on(&town.splines[0], Station::FromEnd(3000.0)),
    ];
    town.splines[1].set_attachments(ends).unwrap();
    for _ in 0..2 {
        assert!(town.rebuild().len() == 2 && census(&town.check("pit lane")) == [[3, 0]; 2]);
        let [main, lane] = [0, 1].map(|index| town.splines[index].layout());
        for (on_main, on_lane) in [(3000.0, 0.0), (main.length() - 3000.0, lane.length())] {
            let (wanted, found) = (main.transform_at(on_main).unwrap(), lane.transform_at(on_lane).unwrap());
            assert_near(found.position, wanted.position + wanted.rotation * DVec3::Y * 200.0, 1e-3);
            assert_same_rotation(found.rotation, wanted.rotation, 1e-6);
        }
        streets[0].scene.points[1].position += dvec3(0.0, -500.0, 40.0);
        streets[0].apply(&mut town.splines[0]);
    }

    let back = on(&town.splines[1], Station::default());
    town.splines[0].set_attachments([back, None]).unwrap();
    assert!(
        town.rebuild().iter().any(|(_, outcome)| outcome.as_ref().is_err_and(|error| error.message.contains("cycle")))
    );
    town.splines.remove(0);
    town.rebuild();
    assert_eq!(town.warnings(), ["attachment_missing"; 2]);
}
