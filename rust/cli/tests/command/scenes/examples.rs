//! The examples do what their comments say.

use glam::DVec3;
use serde_json::Value;

use super::{instances, items, number, rotation, segments, vector, words};
use crate::{Project, column};

/// An example as `scene.toml`, with one piece of its text replaced.
fn edited(name: &str, old: &str, new: &str) -> Project {
    let project = Project::new("").with_examples();
    let text = String::from_utf8(project.read(name)).unwrap();
    assert!(text.contains(old), "{old}");
    project.write("scene.toml", text.replacen(old, new, 1));
    project
}

fn example(name: &str) -> Project {
    edited(name, "", "")
}

fn stretches(spline: &Value, zone: &str) -> Vec<(f64, f64)> {
    items(&spline["zones"]).filter(|at| at["name"] == zone).map(|at| (number(&at["from"]), number(&at["to"]))).collect()
}

fn assert_same_places(before: &Value, after: &Value, pointer: &str) {
    let places = |pieces| items(pieces).map(|piece| vector(piece.pointer(pointer).unwrap())).collect::<Vec<_>>();
    let (before, after) = (places(before), places(after));
    assert!(!before.is_empty() && before.len() == after.len(), "{before:?} {after:?}");
    assert!(before.iter().zip(&after).all(|(a, b)| a.distance(*b) < 0.02), "{before:?} {after:?}");
}

#[test]
fn moving_an_early_point_of_the_mountain_road_leaves_what_is_pinned() {
    let before = example("mountain_road.toml").spline();
    let after = edited("mountain_road.toml", "[\"330m\", \"1165m\"", "[\"330m\", \"1225m\"").spline();
    assert!((1.2e6..1.25e6).contains(&number(&before["length"])));
    let growth = number(&after["length"]) - number(&before["length"]);
    assert!(growth > 2000.0);
    // The road now crosses a valley there, and bridges it.
    assert_eq!(stretches(&after, "bridge").len(), stretches(&before, "bridge").len() + 1);

    for layer in ["portals", "benches"] {
        assert_same_places(&instances(&before, layer), &instances(&after, layer), "/position");
    }
    let in_the_layby = |spline: &Value| -> Value {
        let (from, to) = stretches(spline, "layby")[0];
        let rails = segments(spline, "right rail");
        items(&rails).filter(|rail| (from..to).contains(&number(&rail["end"]["distance"]))).cloned().collect()
    };
    assert_same_places(&in_the_layby(&before), &in_the_layby(&after), "/start/position");

    // The point is now the tip of a left bend, with a right bend on each side.
    // The bridge's parapet takes the place of its rail.
    let (_, end) = stretches(&after, "bridge")[0];
    let is_railed_at = |spline: &Value, at: f64| {
        items(&segments(spline, "right rail")).any(|rail| (number(&rail["start"]["distance"]) - at).abs() < 500.0)
    };
    let is_bend =
        |spline: &Value| stretches(spline, "left_bends").iter().any(|bend| bend.0 < 38_000.0 && bend.1 > 33_000.0);
    assert!(!is_bend(&before) && is_bend(&after) && !is_railed_at(&after, end - 1500.0));
    for spline in [&before, &after] {
        let bends = stretches(spline, "right_bends");
        for rail in items(&segments(spline, "left rail")) {
            let middle = (number(&rail["start"]["distance"]) + number(&rail["end"]["distance"])) / 2.0;
            assert!(bends.iter().any(|(from, to)| (*from..*to).contains(&middle)));
        }
        let expected: Vec<_> = (0..=12).map(|kilometres| f64::from(kilometres) * 1e5).collect();
        assert_eq!(column(&instances(spline, "kilometre posts"), "/distance"), expected);
    }

    let nudged = |spline: &Value| {
        let markers = instances(spline, "left markers");
        vector(&items(&markers).find(|marker| marker["section"] == "30" && marker["ordinal"] == 1).unwrap()["position"])
    };
    assert_eq!(nudged(&before), nudged(&after));
    let plain = edited("mountain_road.toml", "[0, \"-80cm\", 0]", "[0, 0, 0]").spline();
    assert!((nudged(&plain).distance(nudged(&after)) - 80.0).abs() < 0.02);
}

#[test]
fn the_railways_wires_hang_from_its_masts() {
    let spline = example("railway.toml").spline();
    let (masts, wires) = (instances(&spline, "masts"), segments(&spline, "carrier"));
    assert_eq!(items(&masts).count(), items(&wires).count() + 1);
    for (mast, wire) in items(&masts).zip(items(&wires)) {
        let socket = vector(&mast["position"]) + rotation(mast) * DVec3::new(0.0, 300.0, 710.0);
        assert!(socket.distance(vector(&wire["start"]["position"])) < 0.02);
    }
    assert_eq!(words(&instances(&spline, "train"), "/mesh"), "tanker van locomotive");
}

#[test]
fn the_paddock_is_closed_all_round_but_for_its_gate() {
    let spline = example("paddock.toml").spline();
    let fence = segments(&spline, "fence");
    let covered: f64 =
        items(&fence).map(|piece| number(&piece["end"]["distance"]) - number(&piece["start"]["distance"])).sum();
    assert!((number(&spline["length"]) - covered - 400.0).abs() < 0.02);
    assert!(words(&fence, "/role").contains("filler"));
    assert_eq!(words(&instances(&spline, "fence"), "/role").matches("corner").count(), 6);
}

#[test]
fn the_side_road_opens_the_avenue() {
    let piers = |project: &Project| items(&instances(&project.spline(), "left hedge")).count();
    let avenue = example("avenue.toml");
    assert_eq!((piers(&avenue), piers(&edited("avenue.toml", "priority = 1", "priority = 0"))), (4, 2));
    assert_eq!([0, 2].map(|n| avenue.report()["scatter"][n]["cleared"].clone()), [true, false]);
}

#[test]
fn each_preset_of_the_library_makes_something_without_a_warning() {
    let report = example("presets.toml").report();
    assert_eq!((items(&report["splines"]).count(), items(&report["warnings"]).count()), (6, 0));
    assert!(items(&report["splines"]).all(|spline| items(&spline["groups"]).count() > 0));
}

#[test]
fn the_hill_road_gives_the_same_bytes_on_any_threads() {
    let project = example("hill_road.toml");
    let heights = column(&instances(&project.spline(), "left markers"), "/position/2");
    assert!(heights.iter().any(|&height| height > 400.0), "{heights:?}");
    assert!(project.glb("--threads 1 --simd scalar").binary == project.glb("--threads 3").binary);
}
