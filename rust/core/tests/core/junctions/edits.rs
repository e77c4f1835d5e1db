//! Random networks, through edits and in any order.

use fastrand::Rng;

use super::*;
use crate::edits::Mirror;
use crate::land::{Hill, heights};
use crate::terrain::settle;

/// Gives a road across a square of 160 m, on a plane that slopes. Some end in its middle.
fn random_street(rng: &mut Rng) -> Street {
    let mut place = |metres: f64, degrees: f64| {
        DVec2::from(polar(metres, degrees)) + DVec2::new(rng.f64() - 0.5, rng.f64() - 0.5) * 40.0
    };
    let middle = place(0.0, 0.0) * 2.0;
    let degrees = middle.x * 1e4;
    let places = [middle + place(70.0, degrees), middle, middle + place(-70.0, degrees)]
        .map(|at| [at.x, at.y, 0.04 * at.x - 0.02 * at.y]);
    let kind = if rng.u32(..4) == 0 { PointType::Linear } else { PointType::Smooth };
    let mut street = Street::with_widths(
        kind,
        &places[..2 + rng.usize(..2)],
        4.0 + f64::from(rng.u32(..6)),
        f64::from(rng.u32(..3)),
    );
    street.scene.layers.push(Layer { offset: DVec3::Y * 700.0, spacing: 400.0, ..fitted(Fit::Auto, line(50.0)) });
    street.road(|road| road.kerb_radius = 200.0 + 600.0 * rng.f64())
}

#[test]
fn random_networks_are_whole_in_any_order() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let mut streets: Vec<_> = (0..2 + seed % 5).map(|_| random_street(rng)).collect();
        let town = Town::new(&streets);
        town.check(&format!("seed {seed}"));
        let asphalt = town.surface(ASPHALT);
        assert!(town.pieces().iter().all(|piece| asphalt.heights(piece.position).count() == 0), "seed {seed}");
        rng.shuffle(&mut streets);
        assert!(Town::new(&streets).fingerprint() == town.fingerprint(), "seed {seed}");
    }
}

#[test]
fn edits_that_merge_and_split_junctions_give_what_a_fresh_build_does() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let hill = Hill::new(101, 400.0, |x, y| 300.0 * libm::sin(x / 4000.0) + 200.0 * libm::cos(y / 3000.0));
        let is_on_land = seed % 3 == 0;
        let random_street = |rng: &mut Rng| {
            let mut street = random_street(rng);
            (street.land.follow_ground, street.land.terrain) = is_on_land.then(Default::default).unzip();
            street
        };
        let mut streets: Vec<_> = (0..4).map(|_| random_street(rng)).collect();
        let (mut town, mut mirrors) = (Town::within(hill.level(), &streets), HashMap::<u64, Mirror>::new());
        town.splines.iter().for_each(|spline| mirrors.entry(spline.id()).or_default().apply(spline.layout()));
        for edit in 0..10 {
            let index = rng.usize(..streets.len());
            match rng.u32(..8) {
                0 => {
                    streets.push(random_street(rng));
                    town.add(&streets[streets.len() - 1]);
                }
                1 if streets.len() > 2 => drop((streets.remove(index), town.splines.remove(index))),
                2 => streets[index].scene.settings.priority = rng.i32(0..2),
                4 => streets[index].name.push('x'),
                3 => streets[index] = streets[index].clone().road(|road| road.join = rng.u32(..4) > 0),
                _ => {
                    streets[index].scene.points[rng.usize(..2)].position +=
                        dvec3(rng.f64() - 0.5, rng.f64() - 0.5, 0.0) * 3000.0
                }
            }
            streets.iter().zip(&mut town.splines).for_each(|(street, spline)| street.apply(spline));
            // A host may also rebuild one spline at a time.
            if seed % 2 == 0 {
                town.rebuild()
                    .into_iter()
                    .for_each(|(id, layout)| mirrors.entry(id).or_default().apply(&layout.unwrap()));
            } else {
                town.splines.iter_mut().for_each(|spline| drop(rebuild(spline)));
                settle(&mut town.splines);
            }
            let (fresh, what) = (Town::within(hill.level(), &streets), format!("seed {seed}, edit {edit}"));
            assert!(town.fingerprint() == fresh.fingerprint(), "{what}");
            assert!(heights(&town.level, hill.whole()) == heights(&fresh.level, hill.whole()), "{what}");
            for (spline, fresh) in town.splines.iter().zip(&fresh.splines).filter(|_| seed % 2 == 0) {
                let mut whole = Mirror::default();
                whole.apply(fresh.layout());
                mirrors[&spline.id()].assert_is(&whole, &what);
            }
        }
    }
}

#[test]
fn a_drag_changes_only_the_junctions_and_the_stretches_that_it_reaches() {
    let line = |at: f64, flip: bool| {
        Street::flat(
            &(-1..12)
                .map(|n| f64::from(n) * 60.0)
                .map(|along| if flip { [at, along] } else { [along, at] })
                .collect::<Vec<_>>(),
        )
    };
    let mut streets: Vec<_> = (0..12).map(|n| line(f64::from(n / 2) * 120.0, n % 2 == 1)).collect();
    let mut town = Town::new(&streets);
    let (before, ids) = (
        town.splines.iter().map(|spline| plan(spline.layout(), Contents::Flagged, None)).collect::<Vec<_>>(),
        town.graph().junctions,
    );
    streets[4].scene.points[5].position.y += 300.0;
    streets[4].apply(&mut town.splines[4]);
    assert!(town.rebuild().len() <= 4);
    let mut count = 0;
    for (spline, before) in town.splines.iter().zip(&before) {
        let after = plan(spline.layout(), Contents::Flagged, Some(before));
        for change in after
            .changes()
            .iter()
            .filter(|change| change.kind != geometry::ChunkChangeKind::Removed && !change.only_uvs)
        {
            assert!(after.chunks()[change.index].bounds.center().distance(dvec3(24_000.0, 24_000.0, 0.0)) < 20_000.0);
            count += 1;
        }
    }
    assert!(
        count > 0 && town.graph().junctions.iter().map(|it| it.id).eq(ids.iter().map(|it| it.id)) && ids.len() == 36
    );
}

#[test]
fn a_road_in_a_cutting_is_joined_by_those_that_cross_it_or_end_on_it() {
    for (ridge, end) in [(500.0, -70.0), (1500.0, 0.0)] {
        let hill = Hill::new(101, 200.0, |x, _| ridge * libm::exp(-x * x / 1e6));
        let mut streets = [Street::flat(&[[-70.0, 0.0], [70.0, 0.0]]), Street::flat(&[[0.0, 70.0], [0.0, end]])];
        for (street, mode) in streets.iter_mut().zip([EarthworksMode::None, EarthworksMode::Both]) {
            street.land.follow_ground = Some(FollowGround { max_slope: Some(3.0), ..FollowGround::default() });
            street.land.terrain = Some(Earthworks { mode, ..Earthworks::default() });
        }
        streets[0].scene.settings.priority = 1;
        let town = Town::within(hill.level(), &streets);
        let middle = town.check("cutting").junctions[0].position;
        assert!(
            middle.z < ridge - 200.0 && hill.surface(&heights(&town.level, hill.whole()), middle.truncate()) < middle.z
        );
    }
}

#[test]
fn roads_that_follow_the_ground_agree_on_their_height_and_keep_it_under_their_junction() {
    for seed in 0..10 {
        let rng = &mut Rng::with_seed(seed);
        let hill =
            Hill::new(201, 200.0, |x, y| 500.0 * libm::sin(x / 3000.0 + seed as f64) + 300.0 * libm::cos(y / 2000.0));
        let mut streets = [crossroads(), vec![Street::flat(&[[30.0, 60.0], [30.0, 0.0]])]].concat();
        for street in &mut streets {
            let following = FollowGround {
                max_slope: (seed % 2 == 0).then(|| 6.0 + 3.0 * rng.f64()),
                smooth: 2000.0 + 3000.0 * rng.f64(),
                lift: 0.0,
            };
            (street.land.follow_ground, street.land.terrain) = (Some(following), Some(Earthworks::default()));
        }
        let town = Town::within(hill.level(), &streets);
        assert_eq!(census(&town.check(&format!("seed {seed}"))), [[3, 0], [4, 0]], "seed {seed}");
        let height = |spline: usize, x: f64| {
            let layout = town.splines[spline].layout();
            stations(layout, 2000)
                .map(|at| layout.transform_at(at).unwrap().position)
                .min_by_key(|at| at.truncate().distance(DVec2::X * x).to_bits())
                .unwrap()
                .z
        };
        // A road keeps its `max_slope` between two junctions, which then take the difference.
        let leeway = if seed % 2 == 0 { 50.0 } else { 10.0 };
        assert_close(height(0, 0.0), height(1, 0.0), leeway);
        assert_close(height(0, 3000.0), height(2, 3000.0), leeway);
        // An arm is level across, and a junction tilts with the hill. The lower of their planes counts as far as a cell's
        // diagonal and one pad reach.
        let deepest = 20.0 + (283.0 + 250.0) * libm::hypot(500.0 / 3000.0, 300.0 / 2000.0);
        let shaped = heights(&town.level, hill.whole());
        for (corners, _) in [ASPHALT, PAVEMENT].into_iter().flat_map(|material| town.surface(material).triangles) {
            for at in corners.into_iter().chain([middle(&corners)]) {
                let depth = at.z - hill.surface(&shaped, at.truncate());
                assert!((0.0..deepest).contains(&depth), "seed {seed}: the ground is {depth} under {at}");
            }
        }
    }
}
