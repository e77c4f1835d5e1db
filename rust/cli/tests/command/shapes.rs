//! A spline's `shape`, `copy_of` and `align_end`.

use std::f64::consts::TAU;
use std::fs;
use std::path::Path;

use serde_json::Value;
use splinelay_core::shape::KINDS;

use crate::{Project, column};

/// The steps start on line 3.
fn with_steps(steps: &str) -> Project {
    Project::new(format!("[[splines]]\nshape = [\n{steps}\n]\nactors = [{{ class = 'Post', step = '10m' }}]"))
}

fn actors(report: &Value, spline: usize, pointer: &str) -> Vec<f64> {
    column(&report["splines"][spline]["actors"], pointer)
}

#[test]
fn steps_take_units_and_one_value_for_two_and_can_be_off() {
    let steps = "{ kind = 'ellipse', radius = '10m', clockwise = true },\n{ kind = 'spiral', enabled = false }";
    let report = with_steps(steps).report();
    assert!((report["splines"][0]["length"].as_f64().unwrap() - TAU * 1000.0).abs() < 0.01);
    assert_eq!(actors(&report, 0, "/position/1")[..2], [0.0, 841.47]);
    assert_eq!(report["warnings"], Value::Array(Vec::new()));
}

#[test]
fn a_modifier_edits_written_points_and_asks_the_ground_of_the_scene() {
    let project = Project::new(
        "[ground]\nfile = 'slope.obj'\n[[splines]]\npoints = [[0, 0, 0], [2000, 0, 0]]\n\
         actors = [{ class = 'Post', step = '15m' }]\n[[splines.shape]]\nkind = 'ground'\nabove = '20m'\nlift = 5",
    );
    project.write("slope.obj", "v -4 -3 -9\nv -4 -3 9\nv 40 30 0\nf 1 2 3");
    assert_eq!(actors(&project.report(), 0, "/position/2"), [5.0, 905.0]);
}

#[test]
fn an_error_names_the_line_the_step_and_the_parameter() {
    let cases = [
        (
            "{ kind = 'ellipse', radius = [5, -5] }",
            "[1].radius: ellipse: expected a number from 1 to 10000000, found -5",
        ),
        ("{ kind = 'ellipse', points = 2 }", "[1].points: ellipse: expected a number from 3 to 100000, found 2"),
        ("{ kind = 'spiral', turns = 20 }", "[1]: spiral: `points`: expected 81 or more for this shape, found 48"),
        ("{ kind = 'loop_track', radius = '1km' }", "[1].radius: loop_track: the loop does not fit on side 1"),
        ("{ kind = 'elipse' }", "[1].kind: unknown value `elipse`; did you mean `ellipse`?"),
        ("{ kind = 'tilt', rol = 1 }", "[1].rol: unknown key; did you mean `roll`?"),
        ("{ kind = 'tilt', progressive = 1 }", "[1].progressive: expected true or false"),
        ("{ roll = 1 }", "[1]: expected a `kind`"),
    ];
    for (step, wanted) in cases {
        let found = with_steps(&format!("{{ kind = 'line' }},\n{step}")).error();
        assert!(found.starts_with(&format!("scene.toml:4: splines[0].shape{wanted}")), "{found}");
    }
}

#[test]
fn a_warning_names_the_line_and_the_step() {
    let project = with_steps("{ kind = 'ellipse' },\n{ kind = 'line' },\n{ kind = 'insert_loops', at = [0.9, 1] }");
    let (report, said) = (project.report(), project.run("layout scene.toml", 0).1);
    assert_eq!([0, 1].map(|i| report["warnings"][i]["code"].as_str().unwrap()), ["step_overwritten", "loop_skipped"]);
    assert!(said.contains("scene.toml:3: splines[0].shape[0]: step 0 (ellipse): step 1 (line) replaces"), "{said}");
    assert!(said.contains("scene.toml:5: splines[0].shape[2]: step 2 (insert_loops): the loop at 1 does"), "{said}");
}

#[test]
fn a_spline_copies_one_above_it_and_ends_on_any() {
    let scene = "[[splines]]\nname = 'ramp'\npoints = [[0, 0, 0], [500, 0, 0]]\nalign_end = 'copy'\n\
        actors = [{ class = 'Post', offset = ['1km', 0, 0] }]\n\
        [[splines]]\nname = 'ring'\nshape = [{ kind = 'ellipse' }]\n\
        [[splines]]\nname = 'copy'\ncopy_of = 'ring'\ntransform = { position = [0, 0, 700] }\n\
        shape = [{ kind = 'tilt' }]\nactors = [{ class = 'Post' }]";
    let report = Project::new(scene).report();
    assert_eq!(report["splines"][2]["length"], report["splines"][1]["length"]);
    assert_eq!([0, 1, 2].map(|axis| actors(&report, 0, &format!("/position/{axis}"))[0]), [2600.0, 0.0, 700.0]);
    for part in ["/rotation/0", "/rotation/1", "/rotation/2"] {
        assert_eq!(actors(&report, 0, part), actors(&report, 2, part));
    }

    let error = |from: &str, to: &str| Project::new(scene.replace(from, to)).error();
    assert!(error("copy_of = 'ring'", "copy_of = 'rign'").ends_with("no spline is named `rign`; did you mean `ring`?"));
    assert!(error("copy_of = 'ring'", "copy_of = 'copy'").ends_with("expected the name of a spline above this one"));
    assert_eq!(
        error("'ramp'", "'ramp'\nclosed = true"),
        "scene.toml:5: splines[0].align_end: a closed spline has no end to align"
    );
}

#[test]
fn the_manual_has_every_parameter_with_its_default_and_the_gallery_every_generator() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let manual = fs::read_to_string(root.join("docs/shapes.md")).unwrap();
    for kind in KINDS {
        let section =
            manual.split("\n#").find(|section| section.starts_with(&format!("## `{}`", kind.name()))).unwrap();
        for parameter in kind.parameters {
            let default = match (parameter.unit, parameter.default) {
                (splinelay_core::shape::Unit::Flag, [flag]) => (*flag != 0.0).to_string(),
                (_, values) => values.iter().map(f64::to_string).collect::<Vec<_>>().join(", "),
            };
            let row = format!("| `{}` | {default} |", parameter.name());
            assert!(section.contains(&row), "{} lacks {row}", kind.name());
        }
        if kind.is_generator {
            let scene = root.join(format!("examples/shapes/{}.toml", kind.name()));
            let output = Project::new("").command("layout").arg(scene).output().unwrap();
            assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
        }
    }
}
