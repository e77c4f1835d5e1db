//! Roads that meet, as a scene gives them.

use serde_json::{Value, json};

use super::{items, number, vector};
use crate::Project;

const CROSSROADS: &str = r#"[[splines]]
name = "main"
points = [["-150m", 0, 0], ["150m", 0, 0]]
road = true
lofts = [{ profile = [["-3m", 5], ["3m", 5]] }, { profile = [["3m", 20], ["5m", 20]] }]
[[splines]]
name = "side"
points = [[0, "-150m", 0], [0, "150m", 0]]
road = true
lofts = [{ profile = [["-2m", 5], ["2m", 5]] }]
"#;

fn arm_counts(report: &Value) -> Vec<usize> {
    let mut counts: Vec<_> = items(&report["junctions"]).map(|junction| items(&junction["arms"]).count()).collect();
    counts.sort_unstable();
    counts
}

#[test]
fn the_report_has_the_junctions_and_their_lanes() {
    let report = Project::new(format!("traffic = 'left'\n{CROSSROADS}")).report();
    let junction = &report["junctions"][0];
    assert!(arm_counts(&report) == [4] && vector(&junction["position"]).length() < 1.0);
    for arm in items(&junction["arms"]) {
        let other_half = if arm["spline"] == "main" { 200.0 } else { 300.0 };
        assert!((600.0..640.0).contains(&((number(&arm["distance"]) - 15_000.0).abs() - other_half)), "{arm}");
    }
    let first = items(&report["lanes"]).find(|lane| lane["points"][0] == json!([-15_000.0, -150.0, 5.0])).unwrap();
    let turns = items(&report["lanes"]).filter(|lane| items(&first["next"]).any(|id| *id == lane["id"]));
    assert_eq!(turns.filter(|lane| lane["junction"] == junction["id"]).count(), 3);
}

#[test]
fn mistakes_are_named_with_their_lines() {
    let warning = |scene: String| Project::new(scene).run("layout scene.toml", 0).1;
    let far = warning(format!("{CROSSROADS}[[junctions]]\nnear = ['40m', 0, 0]"));
    assert!(far.contains("scene.toml:12: junctions[0].near: no roads meet within 8 m"), "{far}");
    let doubled = warning(CROSSROADS.replace(r#"[0, "-150m", 0], [0, "150m", 0]"#, "[-9000, 0, 0], [9000, 0, 0]"));
    assert!(doubled.contains("scene.toml:4") && doubled.contains("two roads lie on top of each other"), "{doubled}");
    let narrow = Project::new(CROSSROADS.replacen("road = true", "road = { left = 0, right = 0 }", 1)).error();
    assert!(narrow.starts_with("scene.toml:4: splines[0].road.right: ") && narrow.contains("0 cm wide"), "{narrow}");
    let lost = Project::new(format!("{CROSSROADS}start_on = {{ spline = 'mian' }}")).error();
    assert!(lost.starts_with("scene.toml:11: splines[1].start_on.spline") && lost.contains("main"), "{lost}");
}

#[test]
fn exports_and_bakes_have_the_junction() {
    let project = Project::new(CROSSROADS);
    let has_junction = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains("main_junction");
    project.run("build scene.toml -o a.glb", 0);
    project.run("bake scene.toml --out cells", 0);
    let mut cells = std::fs::read_dir(project.path("cells")).unwrap();
    assert!(has_junction(project.read("a.glb")));
    assert!(cells.any(|file| std::fs::read(file.unwrap().path()).is_ok_and(has_junction)));
}

#[test]
fn the_village_and_the_circuit_have_their_junctions() {
    let project = Project::new("").with_examples();
    for (name, wanted) in [("village", &[3, 3, 3, 3, 4][..]), ("circuit", &[3, 3])] {
        project.write("scene.toml", project.read(&format!("{name}.toml")));
        let report = project.report();
        assert_eq!((&arm_counts(&report)[..], &report["warnings"]), (wanted, &json!([])));
        assert_eq!(items(&report["splines"][0]["zones"]).any(|zone| zone["name"] == "bridge"), name == "village");
    }
}
