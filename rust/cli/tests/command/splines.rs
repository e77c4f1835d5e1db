//! `import` of splines: Unreal's clipboard text, and OBJ polylines.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{Project, column};

/// 3 m and 4 m at a right angle, on a component that hangs from a turned and scaled root.
const FENCE: &str = r#"Begin Map
   Begin Level
      Begin Actor Class=/Game/BP_Fence.BP_Fence_C Name=Fence_1
         Begin Object Class=/Script/Engine.SceneComponent Name="Root"
         End Object
         Begin Object Class=/Script/Engine.SplineComponent Name="Path"
         End Object
         Begin Object Name="Path" ExportPath="/Script/Engine.SplineComponent'/Game/M.M:PersistentLevel.Fence_1.Path'"
            SplineCurves=(Position=(Points=((),(InVal=1.000000,OutVal=(X=300.000000,Y=0.000000,Z=-0.000000)),(InVal=2.000000,OutVal=(X=300.000000,Y=400.000000,Z=0.000000)))),Rotation=(Points=((OutVal=(X=-0.707107,Y=0.000000,Z=0.000000,W=0.707107)),(InVal=1.000000),(InVal=2.000000))),ReparamTable=(Points=((),(InVal=700.000000,OutVal=2.000000))))
            Spline=(Opaque=((("
            AttachParent="Root"
            RelativeLocation=(X=10.000000,Y=0.000000,Z=0.000000)
         End Object
         Begin Object Name="Root"
            RelativeLocation=(X=1000.000000,Y=0.000000,Z=5.000000)
            RelativeRotation=(Pitch=0.000000,Yaw=90.000000,Roll=0.000000)
            RelativeScale3D=(X=2.000000,Y=2.000000,Z=2.000000)
         End Object
         Begin Play Delay=2.000000
         ActorLabel="Zaun \"Süd\""
      End Actor
   End Level
Begin Surface
End Surface
End Map
"#;

/// The scene that `import` prints, and its report, with an actor each 2 m on the last spline.
fn import(name: &str, bytes: impl AsRef<[u8]>, options: &str) -> (String, Value) {
    let project = Project::new("");
    project.write(name, bytes);
    let scene = project.run(format!("import {name} {options}").trim(), 0).0;
    project.write("scene.toml", format!("{scene}[[splines.actors]]\nclass = 'Post'\nstep = 200"));
    (scene, project.report())
}

fn lengths(name: &str, bytes: impl AsRef<[u8]>) -> Vec<f64> {
    column(&import(name, bytes, "").1["splines"], "/length")
}

fn said(name: &str, bytes: impl AsRef<[u8]>, status: i32) -> String {
    let project = Project::new("");
    project.write(name, bytes);
    let (out, err) = project.run(&format!("import {name}"), status);
    assert_eq!(out.is_empty(), status != 0);
    err.lines().next().unwrap().split_once(": ").unwrap().1.to_owned()
}

#[test]
fn a_pasted_actor_keeps_its_name_its_place_and_its_ups() {
    let (scene, report) = import("a.txt", FENCE, "");
    assert_eq!(
        (&report["splines"][0]["name"], column(&report["splines"], "/length")),
        (&"Zaun \"Süd\"".into(), vec![1400.0])
    );
    assert!(
        scene.contains("transform = { position = [1000, 20, 5], rotation = { yaw = 90 }, scale = [2, 2, 2] }"),
        "{scene}"
    );
    assert_eq!(column(&report["splines"][0]["actors"], "/rotation/0")[0], -0.71);

    let tilted = FENCE.replace("Pitch=0.000000", "Pitch=20").replace("Roll=0.000000", "Roll=-35");
    assert!(import("a.txt", tilted, "").0.contains("rotation = { yaw = 90, pitch = 20, roll = -35 }"));
    for parent in
        [r#"SceneComponent'"Root"'"#, r#""/Script/Engine.SceneComponent'/Game/M.M:PersistentLevel.Fence_1.Root'""#]
    {
        assert_eq!(import("a.txt", FENCE.replace(r#"Parent="Root""#, &format!("Parent={parent}")), "").0, scene);
    }
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_scene() {
    let (scene, windows) = (import("a.txt", FENCE, "").0, format!("\u{feff}{}\0", FENCE.replace('\n', "\r\n")));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in
        [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), windows.clone().into(), FENCE.replace("   ", "\t").into()]
    {
        assert_eq!(import("a.t3d", bytes, "").0, scene);
    }
}

#[test]
fn a_spline_is_closed_by_either_flag_or_by_its_table() {
    let flags = [
        ("OutVal=2.000000))))", "OutVal=3.000000))))"),
        ("Position=(", "Position=(bIsLooped=True,"),
        ("Spline=(", "bClosedLoop=True\nX=("),
    ];
    for (from, to) in flags {
        assert_eq!(lengths("a.txt", FENCE.replace(from, to)), [2400.0], "{to}");
    }
}

#[test]
fn several_actors_and_bare_components_each_give_a_spline() {
    let (_, report) = import("a.txt", FENCE.repeat(2), "");
    assert_eq!(report["splines"][1]["name"], "Zaun \"Süd\"_2");
    let bare = FENCE.lines().skip(5).take(8).collect::<Vec<_>>().join("\n");
    assert_eq!(lengths("a.txt", format!("{bare}\n{bare}")), [700.0, 700.0]);
    assert!(said("a.txt", bare, 0).starts_with("a.txt:6: the parent is not in the text"));
}

#[test]
fn broken_text_is_refused_at_its_line() {
    let cases = [
        ("X=300.000000,Y=400", "X=3,00,Y=400", "a.txt:9: OutVal: expected (X=…,Y=…,Z=…), found `(X=3,00,"),
        ("Y=400.000000", "Y=nan", "a.txt:9: Y: expected a finite number, found `nan`"),
        ("Y=400.000000", "Y=1e30", "a.txt:9: SplineCurves: points[2].position: expected a number from"),
        (",Rotation=(", ",\nRotation=(", "a.txt:9: SplineCurves: its brackets do not match"),
        ("(InVal=1.000000,OutVal", "(InterpMode=CIM_Wavy,OutVal", "a.txt:9: InterpMode: expected CIM_Linear"),
        ("Position=", "Other=", "a.txt:9: SplineCurves: has no points under `Position`"),
        ("SplineCurves=", "Other=", "a.txt:6: this spline has no `SplineCurves`"),
        ("Parent=\"Root\"", "Parent=\"Path\"", "a.txt:11: AttachParent: the parents form a circle"),
        ("Y=2.000000", "Y=0", "a.txt:6: its scale in the world is zero"),
        ("End Actor", "", "a.txt:3: has no `End Actor`"),
        ("Spline", "Light", "a.txt:1: holds no spline"),
    ];
    for (from, to, wanted) in cases {
        let found = said("a.txt", FENCE.replace(from, to), 1);
        assert!(found.starts_with(wanted), "{found}");
    }
    assert!(said("a.txt", "", 1).contains("holds no spline"));
    assert!(said("a.txt", "Begin Object\n".repeat(100), 1).starts_with("a.txt:65: expected at most"));
    assert!(said("a.txt", FENCE.replace("((),", &"(".repeat(1_000_000)), 1).contains("brackets do not match"));
}

#[test]
fn text_that_is_cut_anywhere_never_gives_another_spline() {
    let parse = |text: &[u8]| splinelay_formats::clipboard::parse(Path::new("a"), text).map(|pasted| pasted.to_toml());
    let whole = parse(FENCE.as_bytes()).unwrap();
    for length in 0..FENCE.len() {
        assert!(parse(&FENCE.as_bytes()[..length]).ok().is_none_or(|scene| scene == whole), "cut at {length}");
    }
}

/// As Unreal writes it: six decimals, no zero vectors, and neither flag of a closed spline.
fn as_clipboard_text(spline: &Value) -> String {
    let member = |name: &str, vector: &Value| {
        let parts = vector.as_array().filter(|parts| parts.iter().any(|part| part != 0.0))?;
        let parts = "XYZW".chars().zip(parts).map(|(axis, part)| format!("{axis}={:.6}", part.as_f64().unwrap()));
        Some(format!("{name}=({})", parts.collect::<Vec<_>>().join(",")))
    };
    let curve = |members: &[(&str, &str)]| {
        let key = |(i, point): (usize, &Value)| {
            let mode =
                (point["mode"] != "Linear").then(|| format!("InterpMode=CIM_{}", point["mode"].as_str().unwrap()));
            let vectors = members.iter().filter_map(|(name, field)| member(name, &point[field]));
            let all = (i > 0).then(|| format!("InVal={i}.000000")).into_iter().chain(vectors).chain(mode);
            format!("({})", all.collect::<Vec<_>>().join(","))
        };
        spline["points"].as_array().unwrap().iter().enumerate().map(key).collect::<Vec<_>>().join(",")
    };
    let rows = spline["reparam"].as_array().unwrap().iter().map(|row| format!("(InVal={},OutVal={})", row[0], row[1]));
    format!(
        "Begin Object Name=\"Spline\"\nSplineCurves=(Position=(Points=({})),Rotation=(Points=({})),ReparamTable=(Points=({})))\n{}\nEnd Object",
        curve(&[("OutVal", "position"), ("ArriveTangent", "arrive"), ("LeaveTangent", "leave")]),
        curve(&[("OutVal", "rotation")]),
        rows.collect::<Vec<_>>().join(","),
        member("RelativeScale3D", &spline["component_scale"]).unwrap(),
    )
}

#[test]
fn splines_that_unreal_saved_import_to_the_lengths_that_it_saved() {
    let Ok(files) = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/unreal/splines").read_dir() else {
        return eprintln!("skipped: ../shared is not there");
    };
    let mut errors = Vec::new();
    for path in files.map(|entry| entry.unwrap().path()) {
        let spline: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let saved = spline["reparam"].as_array().unwrap().last().unwrap()[0].as_f64().unwrap();
        let (scene, report) = import("a.txt", as_clipboard_text(&spline), "");
        assert!(scene.contains(&format!("closed = {}", spline["closed"])), "{}", path.display());
        errors.push((report["splines"][0]["length"].as_f64().unwrap() / saved - 1.0).abs());
    }
    eprintln!("{} splines, worst {:e}", errors.len(), errors.iter().copied().fold(0.0, f64::max));
    assert!(!errors.is_empty() && errors.iter().all(|&error| error < 1e-6), "{errors:?}");
}

#[test]
fn polylines_are_joined_in_any_order_and_converted_from_metres_with_y_up() {
    let obj = "o ring\nv 0 0 0\nv 3 0 0\nv 3 0 4\nl 1 2\nl 3 1\nl 2 3\n\
        o far path\nv 100000.001 1 2\nv 100002.001 1 2\nv 100002.001 3 2\nv 100002.001 3 4\nl 5 6\nl -1 -2\nl 4 5\n";
    let (scene, report) = import("a.obj", obj, "");
    assert_eq!(column(&report["splines"], "/length"), [1200.0, 600.0]);
    assert!(
        scene.contains("name = \"far path\"\nclosed = false\npoints = [\n  { position = [10000000.1, 200, 100],"),
        "{scene}"
    );
    assert_eq!(column(&import("a.obj", obj, "--node ring").1["splines"], "/length"), [1200.0]);
}

#[test]
fn a_fork_splits_and_a_line_that_crosses_itself_does_not() {
    let points = "v 0 0 0\nv 1 0 0\nv 0 0 2\nv -3 0 0\nv 0 0 -4\n";
    assert_eq!(lengths("a.obj", format!("{points}l 1 2\nl 1 3\nl 1 4")), [100.0, 200.0, 300.0]);
    assert_eq!(lengths("a.obj", format!("{points}l 2 1 4 5 1 3")), [1500.0]);
    assert!(said("a.obj", format!("{points}l 1 6"), 1).starts_with("a.obj:6: l: expected one of the 5 vertices"));
    assert!(said("a.obj", format!("{points}curv 0 1 1 2 3"), 1).starts_with("a.obj:6: curv: NURBS are not read"));
}

#[test]
fn one_upright_polyline_is_a_profile_unless_the_flag_says_otherwise() {
    let (project, cable) = (Project::new(""), "v 0 4 0\nv 4 1 0\nv 8 4 0\nl 1 2 3");
    project.write("a.obj", cable);
    assert!(project.run("import a.obj", 0).0.contains("[[lofts]]"));
    assert_eq!(column(&import("a.obj", cable, "--as splines").1["splines"], "/length"), [1000.0]);
    project.write("a.obj", cable.replace('l', "f"));
    assert!(project.run("import a.obj --as splines", 1).1.contains("holds no spline"));
}
