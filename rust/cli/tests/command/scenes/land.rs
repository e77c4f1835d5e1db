//! Roads that follow and shape a scene's heightmap, and the files that hold the result.

use image::load_from_memory;

use super::{instances, items, number, words};
use crate::{Project, column};

/// A plain of 100 m by 60 m at a height of 10 m, with samples 2 m apart and one centimetre a grey level. Its road is on
/// lines 7 to 10, and `more` starts on line 11.
fn plain(ground: &str, metres_up: u32, more: &str) -> Project {
    let project = Project::new(format!(
        "format = 2\nmeshes.post.box = [20, 20, 100]\n\
         [ground]\nheightmap = 'h.r16'\nsamples = [51, 31]\nsize = ['100m', '60m']\nheight_range = [0, 65535]\n{ground}\n\
         [[splines]]\nname = 'lane'\npoint_type = 'linear'\n\
         points = [['30m', '30m', '{metres_up}m'], ['70m', '30m', '{metres_up}m']]\n\
         lofts = [{{ profile = [[-300, 0], [300, 0]] }}]\n{more}"
    ));
    project.write("h.r16", 1000_u16.to_le_bytes().repeat(51 * 31));
    project
}

#[test]
fn the_report_the_export_and_the_heightmap_hold_the_same_embankment() {
    let project = plain("cell_size = '50cm'", 14, "terrain.paint = [{ name = 'gravel' }]");
    project.run("build scene.toml --heightmap out.png", 0);
    let heights = load_from_memory(&project.read("out.png")).unwrap().into_luma16();
    assert_eq!(heights.dimensions(), (201, 121));
    // The bank starts a cell's diagonal beyond the road's edge, and falls by 27°.
    assert_eq!([60, 66, 74, 100].map(|row| heights[(100, row)][0]), [1395, 1395, 1227, 1000]);
    let gravel = load_from_memory(&project.read("out.gravel.png")).unwrap().into_luma8();
    assert_eq!([60, 66, 67, 70].map(|row| gravel[(100, row)][0]), [255, 255, 128, 0]);
    project.run("build scene.toml --heightmap out.r16", 0);
    assert!(project.read("out.r16").as_chunks().0.iter().map(|&it| u16::from_le_bytes(it)).eq(heights.iter().copied()));

    let moved: f64 = heights.iter().map(|&height| f64::from(height - 1000) / 100.0 * 0.25).sum();
    let earthworks = &project.spline()["earthworks"];
    assert!(earthworks["cut"] == 0.0 && (number(&earthworks["fill"]) / moved - 1.0).abs() < 1e-3, "{earthworks}");
    for (at, _) in project.glb("").vertices::<3>("ground", "NORMAL") {
        let sample = heights[((at.x / 50.0).round() as u32, (at.y / 50.0).round() as u32)][0];
        assert!((at.z - f64::from(sample)).abs() < 0.51, "{at}");
    }
    assert_eq!(project.read("h.r16"), 1000_u16.to_le_bytes().repeat(51 * 31));
    assert!(project.run("build scene.toml --heightmap h.r16", 1).1.contains("h.r16"));
}

#[test]
fn a_preset_gives_the_path_and_so_every_layer_its_heights() {
    let project = plain("", 90, "preset = 'p.toml'\nlayers = [{ mesh = 'post', mode = 'line', step = '10m' }]");
    project.write("p.toml", "format = 2\nfollow_ground.lift = '2m'\nterrain = true");
    assert_eq!(column(&instances(&project.spline(), 0), "/position/2"), [1200.0; 5]);
    assert!(number(&project.spline()["earthworks"]["fill"]) > 500.0);
    let own = String::from_utf8(project.read("scene.toml")).unwrap() + "\nfollow_ground = false\nterrain = false";
    project.write("scene.toml", own);
    assert_eq!(column(&instances(&project.spline(), 0), "/position/2"), [9000.0; 5]);
}

#[test]
fn a_bake_holds_the_shaped_ground() {
    let project = plain("", 14, "terrain = true");
    project.run("bake scene.toml -o baked", 0);
    let ground = project.read("baked/ground.glb");
    let length = u32::from_le_bytes(ground[12..16].try_into().unwrap()) as usize;
    let json: serde_json::Value = serde_json::from_slice(&ground[20..20 + length]).unwrap();
    let rise = |accessor: &serde_json::Value| Some(accessor["max"][1].as_f64()? - accessor["min"][1].as_f64()?);
    assert!((items(&json["accessors"]).filter_map(rise).fold(0.0, f64::max) - 3.95).abs() < 1e-3);
}

#[test]
fn each_mistake_names_its_spline_and_its_place() {
    let flat = plain("", 14, "terrain.cut_slope = 0").error();
    assert!(flat.starts_with("scene.toml:14: splines[0].terrain.cut_slope: ") && flat.contains("lane"), "{flat}");

    let pinned = plain("", 14, "follow_ground.max_slope = 5");
    let text = String::from_utf8(pinned.read("scene.toml")).unwrap();
    let pins = "[{ position = ['30m', '30m', 0], pinned = true }, { position = ['70m', '30m', '9m'], pinned = true }]";
    pinned.write("scene.toml", text.replace("[['30m', '30m', '14m'], ['70m', '30m', '14m']]", pins));
    let steep = pinned.error();
    assert!(["max_slope", "lane", "at 0.0 m and 40.0 m"].iter().all(|part| steep.contains(part)), "{steep}");

    let project = plain("", 14, "terrain = true");
    let text = String::from_utf8(project.read("scene.toml")).unwrap();
    project.write("plain.obj", "v 0 0 0\nv 99 0 0\nv 0 0 99\nf 1 3 2\n");
    let heightmap = "heightmap = 'h.r16'\nsamples = [51, 31]\nsize = ['100m', '60m']\nheight_range = [0, 65535]";
    for (old, new, code, place) in [
        ("'70m'", "'170m'", "off_heightmap", "to 140.0 m"),
        (heightmap, "file = 'plain.obj'", "no_heightmap", "from 0.0 m"),
    ] {
        project.write("scene.toml", text.replace(old, new));
        let warnings = &project.report()["warnings"];
        let message = words(warnings, "/message");
        assert!(words(warnings, "/code") == code && message.contains("lane") && message.contains(place), "{message}");
    }
}
