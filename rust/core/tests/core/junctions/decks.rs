//! Which loft or mesh is a road's surface, and that its junctions meet that one.

use super::awkward::checked;
use super::*;
use crate::triangles::box_def;

fn styled(change: impl Fn(&mut Street)) -> Vec<Street> {
    let mut streets = crossroads();
    streets.iter_mut().for_each(change);
    streets
}

#[test]
fn asphalt_wins_over_its_base_its_markings_and_its_roof() {
    let other = |half: f64, height: f64| Loft { material: 7, ..outline(&[[-half, height], [half, height]]) };
    for other in [other(450.0, -20.0), other(6.0, 9.0), other(600.0, 500.0)] {
        let town = checked("other", &styled(|street| street.lofts.insert(0, other.clone())), &[[4, 0]]);
        assert!(town.surface(ASPHALT).covers([0.0; 2]) && town.graph().lanes.iter().all(|lane| lane.width == 350.0));
    }
}

#[test]
fn two_halves_are_one_surface() {
    let halves = [outline(&[[0.0, 8.0], [350.0, 2.0]]), outline(&[[-350.0, 2.0], [0.0, 8.0]])];
    let town = checked("halves", &styled(|street| drop(street.lofts.splice(..1, halves.clone()))), &[[4, 0]]);
    assert_close(town.surface(ASPHALT).area(), Town::new(&crossroads()).surface(ASPHALT).area(), 0.01);
}

#[test]
fn a_loft_meets_its_junction_with_its_own_roll_level_and_drives() {
    checked("rolled", &styled(|street| street.lofts = vec![Loft { roll: 5.0, ..street.lofts[0].clone() }]), &[[4, 0]]);
    let levelled = |street: &mut Street| {
        street.scene.points.iter_mut().for_each(|point| point.roll = 8.0);
        street.lofts.iter_mut().for_each(|loft| loft.vertical_align = true);
    };
    checked("levelled", &styled(levelled), &[[4, 0]]);
    let driven = |street: &mut Street| {
        street.scene.channels.push(channel("wider", &[(0.0, 200.0)]));
        street.lofts.truncate(1);
        street.lofts[0].profile[2].drives = vec![drive("wider", DriveTarget::OffsetY, 1.0)];
    };
    assert!(
        checked("driven", &styled(driven), &[[4, 0]])
            .graph()
            .lanes
            .iter()
            .all(|lane| (lane.width - 450.0).abs() < 0.01)
    );
}

#[test]
fn any_road_may_give_the_material() {
    for index in 0..2 {
        let mut streets = crossroads();
        streets[index] = streets[index].clone().road(|road| road.material = 7);
        assert!(Town::new(&streets).surface(7).covers([0.0; 2]));
    }
}

#[test]
fn a_mesh_with_its_own_kerbs_leaves_no_crack_and_no_bulge() {
    // Each box has its width, its height and its middle: a deck, two kerbs, and a marking that stands on the deck.
    let boxes = [[600.0, 4.0, 0.0], [50.0, 24.0, -325.0], [50.0, 24.0, 325.0], [20.0, 7.0, 0.0]];
    let part = |[width, height, side]: [f64; 3]| {
        let mut part = box_def(dvec3(300.0, width, height)).parts.remove(0);
        part.positions.iter_mut().for_each(|position| position[1] += side as f32);
        part
    };
    let slots = vec![Slot { name: "top".into(), material: ASPHALT }];
    let mesh = mesh(MeshDef { slots, parts: boxes.map(part).into(), ..MeshDef::default() });
    let layer = fitted(Fit::Auto, Layer { mesh, ..Layer::default() });
    let town = Town::new(&styled(|street| (street.lofts, street.scene.layers) = (Vec::new(), vec![layer.clone()])));
    let ring = &town.graph().junctions[0].rings[0];
    let cut = ring.iter().map(|at| at.x).fold(0.0, f64::max);
    let mut line: Vec<_> = ring.iter().filter(|at| at.x > cut - 0.1).map(|at| [at.y.round(), at.z.round()]).collect();
    line.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert_eq!(line, [[-350.0, 12.0], [-300.0, 2.0], [-300.0, 12.0], [300.0, 2.0], [300.0, 12.0], [350.0, 12.0]]);
    assert_close(town.surface(ASPHALT).heights(dvec3(0.1, 0.3, 0.0)).next().unwrap(), 2.0, 1.0);
}

#[test]
fn a_surface_that_the_ground_moves_forms_no_junction_and_says_so() {
    let town = Town::new(&styled(|street| street.lofts[0].ground.follow_hills = true));
    assert!(town.graph().junctions.is_empty() && town.warnings().contains(&"setting_ignored"));
}
