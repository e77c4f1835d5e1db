//! `splinelay import` of GPX, GeoJSON, SVG and CSV.

use std::f64::consts::{PI, TAU};
use std::path::Path;

use fastrand::Rng;
use glam::{DVec2, DVec3};
use serde_json::{Value, json};

use crate::Project;

const WALK: &str = include_str!("../../../../fuzz/seeds/route/walk.gpx");
const PARK: &str = include_str!("../../../../fuzz/seeds/route/park.geojson");
const SHAPES: &str = include_str!("../../../../fuzz/seeds/route/shapes.svg");
const LAPS: &str = include_str!("../../../../fuzz/seeds/route/laps.csv");

/// `line` is the file's name and any flags.
fn import(line: &str, bytes: impl AsRef<[u8]>, status: i32) -> (String, String) {
    let project = Project::new("");
    project.write(line.split(' ').next().unwrap(), bytes);
    project.run(&format!("import {line}"), status)
}

/// An imported scene, which has laid out with no warning.
struct Laid {
    project: Project,
    scene: String,
    splines: Vec<Value>,
}

fn laid(line: &str, bytes: impl AsRef<[u8]>) -> Laid {
    let scene = import(line, bytes, 0).0;
    let project = Project::new(&scene);
    let report = project.report();
    assert_eq!(report["warnings"], json!([]), "{scene}");
    Laid { project, scene, splines: report["splines"].as_array().unwrap().clone() }
}

impl Laid {
    fn names(&self) -> Vec<&str> {
        self.splines.iter().map(|spline| spline["name"].as_str().unwrap()).collect()
    }

    #[track_caller]
    fn assert_length(&self, index: usize, metres: f64, share: f64) {
        let own = self.splines[index]["length"].as_f64().unwrap() / 100.0;
        assert!((own / metres - 1.0).abs() < share, "{own} m, and not {metres} m");
    }

    fn circuits(&self) -> usize {
        self.scene.matches("closed = true").count()
    }

    /// The points of all splines, in metres.
    fn points(&self) -> Vec<DVec3> {
        let lists =
            self.scene.lines().filter_map(|line| line.strip_prefix("  { position = ")?.split_inclusive(']').next());
        lists.map(|list| DVec3::from(serde_json::from_str::<[f64; 3]>(list).unwrap()) / 100.0).collect()
    }

    /// The height of the road at a place in the scene, in metres.
    fn road_at(&self, x: f64, y: f64) -> Option<f64> {
        let hit = self.project.run(&format!("raycast --from {x}m,{y}m,1km --to {x}m,{y}m,-1km"), 0).0;
        serde_json::from_str::<Value>(&hit).unwrap()["position"][2].as_f64().map(|height| height.round() / 100.0)
    }
}

fn table(points: impl IntoIterator<Item = DVec2>) -> String {
    points.into_iter().fold("x_m,y_m\n".to_owned(), |text, point| format!("{text}{},{}\n", point.x, point.y))
}

fn line_string(places: &[[f64; 2]]) -> String {
    json!({ "type": "LineString", "coordinates": places }).to_string()
}

#[test]
fn routes_on_the_earth_have_their_geodesic_length() {
    // These are a degree of the equator, a degree of the meridian from it, and a short arc of the 60th parallel.
    laid("a.geojson", line_string(&[[179.5, 0.0], [-179.5, 0.0]])).assert_length(0, 111_319.49, 1e-4);
    laid("a.geojson", line_string(&[[-70.0, 0.0], [-70.0, -1.0]])).assert_length(0, 110_574.39, 1e-4);
    laid("a.geojson", line_string(&[[10.0, 60.0], [10.01, 60.0]])).assert_length(0, 558.0, 1e-4);
}

#[test]
fn no_format_is_mirrored() {
    // Each goes east and then north, which is a turn to the left, toward -Y.
    let gpx = "<gpx><rte><rtept lat='0' lon='0'/><rtept lat='0' lon='.001'/><rtept lat='.001' lon='.001'/></rte></gpx>";
    for (name, text) in [
        ("a.gpx", gpx),
        ("a.geojson", &line_string(&[[0.0, 0.0], [0.001, 0.0], [0.001, 0.001]])),
        ("a.csv", "lat,lon\n0,0\n0,0.001\n0.001,0.001"),
        ("a.csv", "x,y\n0,0\n111,0\n111,111"),
        ("a.csv", "x,y\n500000,5500000\n500111,5500000\n500111,5500111"),
        ("a.svg", "<svg><path d='M0 111h111V0'/></svg>"),
    ] {
        let [a, b, c] = laid(name, text).points()[..] else { panic!("{text}") };
        assert!((b - a).distance(DVec3::X * 111.0) < 1.0 && (c - b).distance(DVec3::Y * -111.0) < 1.0, "{text}");
        assert!(a.length() < 200.0);
    }
}

#[test]
fn tracks_and_features_become_splines_with_their_names_heights_and_widths() {
    let walk = laid("a.gpx", WALK);
    assert_eq!(walk.names(), ["Up & \"down\"", "Up & \"down\" (2)", "a"]);
    assert_eq!(walk.points()[..3].iter().map(|point| point.z).collect::<Vec<_>>(), [100.0, 110.0, 140.0]);

    let park = laid("a.geojson", PARK);
    assert_eq!((park.names(), park.circuits()), (vec!["drive", "a"], 1));
    let middle = park.points()[0].midpoint(park.points()[1]);
    assert_eq!([3.7, 3.8].map(|side| park.road_at(middle.x, middle.y + side)), [Some(11.0), None]);

    let hostile = "\"\n[[splines]]\\ '''#";
    let feature = json!({ "type": "Feature", "id": hostile, "geometry": { "type": "LineString", "coordinates": [[0, 0], [0, 0.01]] } });
    assert_eq!(laid("a.json", feature.to_string()).names(), [hostile.replace('\n', " ")]);
}

#[test]
fn a_garmin_route_follows_its_roads() {
    let road =
        "<gpxx:rpt lat='0' lon='.001'><gpxx:Subclass>0</gpxx:Subclass></gpxx:rpt><gpxx:rpt lat='.001' lon='.001'/>";
    let extensions = format!("<extensions><gpxx:RoutePointExtension>{road}</gpxx:RoutePointExtension></extensions>");
    let points = format!(
        "<rtept lat='0' lon='0'><ele>10</ele>{extensions}</rtept><rtept lat='.001' lon='0'><ele>13</ele></rtept>"
    );
    let route = laid("a.gpx", format!("<gpx><rte>{points}</rte></gpx>"));
    route.assert_length(0, 2.0 * 111.32 + 110.57, 0.005);
    assert_eq!(route.points().iter().map(|point| point.z.round()).collect::<Vec<_>>(), [10.0, 11.0, 12.0, 13.0]);
}

#[test]
fn a_table_may_hold_degrees_headings_and_numbered_tracks() {
    let route = laid("a.csv", "X (deg),Y (deg),Track (deg)\n10,60,90\n10.01,60,91");
    route.assert_length(0, 558.0, 1e-4);
    assert_eq!(laid("a.csv", "track,x,y\n1,0,0\n,9,0\n2,0,9\n2,9,9").names(), ["1", "2"]);
    laid("a.csv", "0,5 100,5\n30,5 140,5").assert_length(0, 50.0, 1e-4);
    laid("a.csv", "x;y\n10.125;10.125\n40.125;50.125").assert_length(0, 50.0, 1e-4);
}

#[test]
fn shapes_that_styles_hide_or_move_are_left_out() {
    let drawing =
        "<svg><defs><style><![CDATA[ /* layers */ .st0,.st2 { fill:red; display: none; } .st1{display:inline} ]]>
        </style></defs><g class='st0'><path id='a' class='st1' d='M0 0h9'/></g><path id='b' class='st1 st2' d='M0 0h9'/>
        <path id='c' style='visibility:hidden' d='M0 0h9'/><path id='d' style='transform:scale(2)' d='M0 0h9'/>
        <path id='e' transform='rotate(9)' transform-origin='center' d='M0 0h9'/>
        <path id='seen' class='st1' style='text-transform:none' d='M0 0h9'/></svg>";
    assert_eq!(laid("a.svg", drawing).names(), ["seen"]);
    assert!(import("a.svg", drawing, 0).1.contains("shapes with a CSS transform"));
    // Arcs that draw something may follow each other without end.
    laid("a.svg", format!("<svg><path d='M0 0{}'/></svg>", "a20 20 0 0 1 40 0a20 20 0 0 0 40 0".repeat(60)))
        .assert_length(0, 2400.0 * PI, 1e-3);
}

#[test]
fn each_side_of_a_road_has_its_own_width() {
    let road = laid("a.csv", "# x_m,y_m,w_tr_right_m,w_tr_left_m\n0,0,5,1\n50,0,5,1\n100,0,2,3\n150,0,2,3");
    assert_eq!([-1.1, -0.9, 4.9, 5.1].map(|y| road.road_at(20.0, y).is_some()), [false, true, true, false]);
    assert_eq!([-3.1, -2.9, 1.9, 2.1].map(|y| road.road_at(120.0, y).is_some()), [false, true, true, false]);
    assert_eq!(laid("a.csv", LAPS).names(), ["outer", "inner"]);
    assert_eq!(laid("a.csv", "name,x,y\nA,0,0\nA,9,0\nB,0,9\nB,9,9").names(), ["A", "B"]);
    assert_eq!(laid("a.csv", "name,x,y\nP1,0,0\nP2,9,0\nP3,9,9").names(), ["a"]);
}

#[test]
fn a_preset_styles_the_routes() {
    let project = Project::new("").with_examples();
    project.write("a.csv", include_str!("../../../../examples/routes/circuit.csv"));
    project.write("scene.toml", project.run("import a.csv --preset styles/street.toml", 0).0);
    let (report, warnings) = project.run("layout", 0);
    assert!(warnings.is_empty() && report.contains("lamp"), "{warnings}");
}

#[test]
fn shapes_keep_their_exact_lengths() {
    let shapes = laid("a.svg", SHAPES);
    assert_eq!((shapes.names(), shapes.circuits()), (vec!["ring", "yard", "field", "arch", "parts", "down"], 4));
    let parabola = 25.0 * (2.0 * 5f64.sqrt() + 2f64.asinh());
    for (index, length) in [100.0 * PI, 240.0 + 20.0 * PI, 120.0, parabola, 400.0, 96.0].into_iter().enumerate() {
        shapes.assert_length(index, length, 5e-4);
    }
    assert_eq!(shapes.points()[0], DVec3::X * 150.0);
    laid("a.svg --length 2km", SHAPES).assert_length(4, 2000.0, 1e-4);
    laid("a.svg --unit 50cm", SHAPES).assert_length(2, 60.0, 1e-4);
}

#[test]
fn loops_and_cusps_lay_out() {
    let drop = laid("a.svg", "<svg><path d='M0 0C200 100 200 -100 0 0Z'/></svg>");
    assert_eq!((drop.circuits(), drop.points()), (1, vec![DVec3::ZERO, DVec3::X * 150.0]));
    let mut rng = Rng::with_seed(1);
    let mut number = || format!("{} ", rng.i32(-9..=9) * [0, 1, 1, 9][rng.usize(..4)]);
    let paths: String =
        (0..50).map(|_| format!("<path d='M0 0c{}'/>", (0..24).map(|_| number()).collect::<String>())).collect();
    assert_eq!(laid("a.svg", format!("<svg>{paths}</svg>")).splines.len(), 50);
}

#[test]
fn circuits_close_and_other_routes_do_not() {
    let arc = |steps: u32| table((0..steps).map(|step| DVec2::from_angle(f64::from(step) * TAU / 90.0) * 100.0));
    for (flags, steps, circuits) in [("", 91, 1), ("", 90, 1), ("", 88, 0), (" --closed", 60, 1), (" --open", 91, 0)] {
        assert_eq!(laid(&format!("a.csv{flags}"), arc(steps)).circuits(), circuits, "{flags} {steps}");
    }
    laid("a.csv", arc(90)).assert_length(0, 100.0 * TAU, 0.003);
    assert_eq!(laid("a.csv", "0,0\n9,0\n9,9\n0,9").circuits(), 0);
}

#[test]
fn jitter_halts_and_steps_back_do_not_double_back() {
    let mut rng = Rng::with_seed(1);
    for noise in [0.1, 0.5, 1.0, 2.0, 3.0] {
        let along = (0..150).chain([150; 100]).chain(150..=300);
        let mut off = || (rng.f64() * 2.0 - 1.0) * noise;
        let road = laid("a.csv", table(along.map(|x| DVec2::new(f64::from(x) + off(), off()))));
        road.assert_length(0, 300.0, 0.005 + 0.02 * noise);
        assert!(road.points().array_windows().all(|[a, b]| b.x > a.x), "{}", road.scene);
    }
    let uneven = "x,y\n0,0\n0,0\n100,0\n97,0\n100.3,0.1\n100.31,0.1\n200,0\n199.8,0";
    laid("a.csv", uneven).assert_length(0, 200.0, 0.002);
    laid("a.csv --jitter 0", uneven).assert_length(0, 206.2, 0.002);
    let notch = "x,y\n0,0\n100,0\n100,0.3\n100.3,0.3\n100.3,0\n200,0";
    assert_eq!(laid("a.csv", notch).points().len(), 6);
}

#[test]
fn uneven_points_keep_their_length() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let mut points = vec![DVec2::ZERO];
        let mut heading = 0.0;
        for _ in 0..30 {
            heading += (rng.f64() - 0.5) * [0.3, 1.0, 5.0][seed as usize % 3];
            points.push(points[points.len() - 1] + DVec2::from_angle(heading) * 0.05 * 8000f64.powf(rng.f64()));
        }
        let length = points.array_windows().map(|[a, b]| a.distance(*b)).sum();
        // The sharpest of these turns step back, which by default counts as jitter.
        laid(if seed % 3 == 2 { "a.csv --jitter 0" } else { "a.csv" }, table(points)).assert_length(0, length, 0.005);
    }
}

#[test]
fn each_way_of_saving_gives_the_same_scene() {
    let plain = "x,y,z\n0,0,1.5\n1200.25,-30,2\n1300,80,2\n";
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let wanted = import("a.csv", plain, 0).0;
    for text in [
        plain.replace(',', ";").replace('.', ","),
        plain.replace(',', "\t").replace('\n', "\r\n"),
        plain.replace(',', " | ").replace('\n', "\r"),
        format!("# {}", plain.replace(',', "   ")),
        format!("\u{feff}sep=,\nThe x and y of our lap\n\n{plain},,\n# the end"),
        plain.replace("x,y,z\n", ""),
        plain.replace("1200.25,-30", "\"1,200.25\",−30"),
        "Z (cm);Note;\"Y\";X [km]\n150;a;0;0\n200;\"b;\nc\";-30;1,20025\n200;;80;1,3".to_owned(),
    ] {
        assert_eq!(import("a.csv", &text, 0).0, wanted, "{text}");
    }
    for (name, text) in [("a.csv", plain), ("a.gpx", WALK), ("a.geojson", PARK), ("a.svg", SHAPES)] {
        assert_eq!(import(name, utf16(text), 0), import(name, text, 0));
    }
    assert_eq!(import("a.gpx", WALK.replace("50.0", "50,0"), 0), import("a.gpx", WALK, 0));
}

#[test]
fn a_broken_route_is_refused_with_its_place() {
    let path = |data: &str| format!("<svg>\n<path d='{data}'/></svg>");
    let mercator = PARK.replacen('{', r#"{"crs": {"properties": {"name": "EPSG:3857"}}, "#, 1);
    for (line, text, wanted) in [
        ("a.gpx", WALK.replace("50.004", "north"), "a.gpx:8: trkpt.lat: expected a number"),
        ("a.gpx", WALK.replace("50.004", "95"), "a.gpx:8: trkpt: is at latitude 95"),
        ("a.gpx", WALK.replace("140", "high"), "a.gpx:8: ele: expected a number"),
        ("a.gpx", WALK.replace("50.004", "40"), "a.gpx:8: is 1110 km from the first point"),
        ("a.csv", "lat,lon\n0,0\n5,0\n-5,0".into(), "km from its middle, and the limit is 400 km"),
        ("a.gpx", WALK.replace("</gpx>", ""), "the file was cut short"),
        ("a.gpx", "<gpx><wpt lat='1' lon='1'/></gpx>".into(), "not only waypoints"),
        ("a.gpx", format!("<gpx>{}", "<a>".repeat(300)), "more than 256 elements deep"),
        ("a.gpx", format!("<gpx>{}", "<rte/>".repeat(10_001)), "more than 10000 routes"),
        ("a.gpx --unit 1m", WALK.into(), "--unit is for SVG and CSV"),
        ("a.geojson", PARK.replace("[8.001, 50, 12]", "[8]"), "features[0].geometry.coordinates[1]: expected numbers"),
        ("a.geojson", PARK.replace("null", "nil"), "a.geojson:4: is not valid JSON"),
        ("a.geojson", mercator, "crs: expected longitudes and latitudes"),
        ("a.svg", path("M0 0 L9 x"), "a.svg:2: path.d: "),
        ("a.svg", path("M0 0 A1e300 1e300 0 1 1 5 5"), "an arc that is too large"),
        ("a.svg", path(&format!("M0 0h9{}", "z".repeat(999))), "times in a row"),
        ("a.svg", path(&format!("M0 0h9{}", "a1e9 1e9 0 0 1 1e-9 0".repeat(999))), "times in a row"),
        ("a.svg", path(&format!("M0 0{}", "A9 9 0 0 1 1e-200 0".repeat(999))), "times in a row"),
        ("a.svg", path("M1e150 0A9 9 0 0 1 1 0"), "an arc that is too large"),
        ("a.svg", path("M0 0h1e7"), "km from its origin"),
        ("a.svg", "<svg><use href='#a'/></svg>".into(), "clones (<use>) are left out"),
        ("a.csv", "x,y\r\n0,0\r\n5,five".into(), "a.csv:3: y: expected a number"),
        ("a.csv", "x,y\n0,0\n#REF!,5\n9,9".into(), "a.csv:3: x: expected a number"),
        ("a.csv", "x,y\n0,0\n5,5,7,25".into(), "a.csv:3: has 4 cells"),
        ("a.csv", "x\ty\n0\t0\n1,250\t7".into(), "a.csv:3: x: 1,250 may have a decimal comma"),
        ("a.csv", "x;y\n0,5;0\n1.5;7".into(), "a.csv:3: x: expected a number such as 12,5"),
        ("a.csv", "x;y\n750;0\n1.250;7".into(), "a.csv:3: x: 1.250 may have a decimal point"),
        ("a.csv", "x;y\n0,5;0\n1\u{fffd}200,5;7".into(), "save the file as UTF-8"),
        ("a.csv", "x,y,note\n0,0,\n9,0,\"oak\n9,9,\n".into(), "a.csv:3: has a quote that is left open"),
        ("a.csv", "x,y\n0,0\n9,0\n# bend,\"old\n9,9\n".into(), "a.csv:4: has a quote that is left open"),
        ("a.csv", "x,y,track\n0,0,90\n9,0,91\n18,0,90".into(), "a.csv:3: track: may hold headings"),
        ("a.csv", "X,Y\n8.001,50.1\n8.002,50.2".into(), "look like degrees"),
        ("a.csv", "a,b\n0,0\n9,9".into(), "a.csv:1: expected a header"),
        ("a.csv", "x,y,width\n0,0,0\n9,9,1".into(), "a.csv:2: is 0 m wide"),
        ("a.csv", "x,y\n9,900\n9,900".into(), "no route with any length"),
        ("a.csv", format!("x,y\n{}", "1,1\n".repeat(200_001)), "a.csv:200002: the file has more than 200000 points"),
    ] {
        let (out, error) = import(line, text, 1);
        assert!(out.is_empty() && error.contains(wanted), "{wanted}: {error}");
    }
}

#[test]
fn real_routes_keep_their_length_and_their_sense() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/routes");
    if !folder.exists() {
        return eprintln!("skipped: there is no folder of real routes");
    }
    let real = |line: &str| laid(line, std::fs::read(folder.join(line.split(' ').next().unwrap())).unwrap());
    // The lengths on the Earth are pyproj's geodesics, with the heights. The last is that of the table's legs.
    for (name, length, circuits) in [
        ("jp-1962.geojson", 5812.7, 1),
        ("Mojstrovka.gpx", 3009.2, 0),
        ("be-1925.geojson", 6987.6, 1),
        ("Zandvoort.csv", 4316.5, 1),
    ] {
        let route = real(name);
        route.assert_length(0, length, 0.005);
        assert_eq!((route.splines.len(), route.circuits()), (1, circuits), "{name}");
    }
    // Both are driven clockwise, which in our axes gives a positive area.
    for name in ["be-1925.geojson", "Zandvoort.csv"] {
        assert!(real(name).points().array_windows().map(|[a, b]| a.cross(*b).z).sum::<f64>() > 1e5, "{name}");
    }
    let drawn = real("suzuka.svg --length 5807m");
    drawn.assert_length(0, 5807.0, 0.001);
    assert_eq!((drawn.splines.len(), drawn.circuits()), (1, 1));
}
