//! What a spline may change of a preset, and a preset of another.

use serde_json::json;

use super::{instances, line, words};
use crate::column;

const POSTS: &str = "[[layers]]\nname = \"posts\"\nmesh = \"post\"\nmode = \"line\"\nstep = 500\n";

#[test]
fn a_change_keeps_every_setting_that_it_does_not_name() {
    let rest = "first = \"long\"\noffset = [0, 30, 0]\ncustom_data = [4]\nrotation.yaw = 90\nrandom.scale.z = [2, 2]\n";
    let linked =
        line("preset = \"a.toml\"\nlayers = [{ name = \"posts\", rotation.roll = 20, random.offset.z = [7, 7] }]");
    linked.write("a.toml", format!("{POSTS}{rest}"));
    let whole = format!("{POSTS}{rest}rotation.roll = 20\nrandom.offset.z = [7, 7]").replace("[[", "[[splines.");
    assert_eq!(linked.spline(), line(&whole).spline());
}

#[test]
fn false_takes_a_setting_back() {
    let project =
        line("preset = \"a.toml\"\nlayers = [{ name = \"posts\", ground = false, random = false, last = false }]");
    project.write("a.toml", format!("{POSTS}ground.tilt = \"normal\"\nrandom.offset.y = [1, 9]\nlast = \"gone\""));
    assert_eq!(project.spline(), line(&POSTS.replace("[[", "[[splines.")).spline());
}

#[test]
fn presets_stand_on_presets_and_a_spline_replaces_zones_and_channels() {
    let project = line("preset = \"styles/top.toml\"\nzones.gap = [{ from = 900, to = 1600 }]\nchannels.lift = 9");
    let base =
        "zones.gap = [{ from = 0, to = 600 }]\nchannels = { width = 40, lift = 1 }\nmeshes.post.box = [1, 1, 1]\n";
    let driven = "except = \"gap\"\ndrives = [{ channel = \"width\" }, { channel = \"lift\", target = \"offset.z\" }]";
    project.write("styles/base/base.toml", format!("{base}{POSTS}{driven}"));
    project.write("styles/top.toml", "preset = \"base/base.toml\"\nlayers = [{ name = \"posts\", step = 350 }]");
    let posts = instances(&project.spline(), "posts");
    assert_eq!(column(&posts, "/distance"), [0.0, 350.0, 700.0, 1600.0, 1950.0]);
    assert_eq!((column(&posts, "/position/1"), column(&posts, "/position/2")), (vec![40.0; 5], vec![9.0; 5]));
}

#[test]
fn a_preset_holds_lofts_and_clearing() {
    let own = "preset = \"a.toml\"\nclear.fuzz = 0\nlofts = [{ name = \"road\", material = \"mud\" }]";
    let project = line(own);
    project
        .write("scene.toml", [b"scatter = [[500, 290, 0], [500, 310, 0]]\n", &project.read("scene.toml")[..]].concat());
    let road = "[[lofts]]\nname = \"road\"\nmaterial = \"tar\"\nprofile = [[-300, 0], [300, 0]]\ndraw_order = 2";
    project.write("a.toml", format!("clear = {{ width = 600, fuzz = 900 }}\n{road}"));
    let report = project.report();
    let loft = &report["splines"][0]["lofts"][0];
    assert_eq!((&loft["materials"], &loft["draw_order"]), (&json!(["mud"]), &json!(2)));
    assert_eq!([0, 1].map(|n| report["scatter"][n]["cleared"].clone()), [true, false]);
}

#[test]
fn a_presets_mesh_without_a_file_is_the_scenes_with_its_own_settings() {
    let project = line("preset = \"a.toml\"");
    project.write(
        "a.toml",
        "meshes.long = { forward = \"y\", scale = 10 }\nlayers = [{ mesh = \"long\", mode = \"line\" }]",
    );
    assert_eq!(column(&instances(&project.spline(), 0), "/distance")[..2], [250.0, 750.0]);
    project.write("a.toml", "meshes.gone.scale = 2");
    assert_eq!(project.error(), "a.toml:1: meshes.gone: expected a `file` or a `box`");
}

#[test]
fn a_cycle_of_presets_names_its_files() {
    let project = line("preset = \"a.toml\"");
    project.write("a.toml", "preset = \"styles/b.toml\"");
    project.write("styles/b.toml", "\npreset = \"../a.toml\"");
    assert_eq!(project.error(), "styles/b.toml:2: preset: presets link in a cycle: a.toml -> styles/b.toml -> a.toml");

    project.write("a.toml", "preset = \"0.toml\"");
    (0..40).for_each(|n| project.write(&format!("{n}.toml"), format!("preset = \"{}.toml\"", n + 1)));
    assert!(project.error().ends_with("more than 32 presets link to each other in a chain"));
}

#[test]
fn a_mistake_is_shown_in_the_file_that_made_it() {
    let project = line("preset = \"a.toml\"\nlayers = [{ name = \"posts\", ground.tilt = \"slope\" }]");
    project.write("a.toml", format!("{POSTS}ground.above = -1"));
    assert!(project.error().starts_with("a.toml:6: layers[0].ground.above: expected a number from 0"));
}

#[test]
fn a_change_to_nothing_is_a_warning() {
    let project = line("preset = \"a.toml\"\nlayers = [{ name = \"post\", step = 100 }]");
    project.write("a.toml", format!("{POSTS}[[layers]]\nname = \"spare\""));
    let warnings = &project.report()["warnings"];
    assert_eq!(words(warnings, "/code"), "nothing_to_change");
    assert!(words(warnings, "/message").ends_with("did you mean `posts`?") && warnings[0]["line"] == 8);
}

#[test]
fn a_dagor_class_is_a_preset_whose_mistakes_show_in_the_class() {
    let project = line("preset = \"a.spline.blk\"");
    let class = |mesh: &str| format!("novelty:i=1\nobj_generate{{\nstep:p2=6,0\nobject{{ name:t=\"{mesh}\"; }}\n}}");
    project.write("a.spline.blk", class("post"));
    let report = project.report();
    assert_eq!(column(&instances(&report["splines"][0], 0), "/distance"), [0.0, 600.0, 1200.0, 1800.0]);
    assert_eq!((words(&report["warnings"], "/code"), &report["warnings"][0]["line"]), ("dagor".into(), &json!(1)));

    project.write("a.spline.blk", class("pots"));
    let error = project.error();
    assert!(error.starts_with("a.spline.blk:4") && error.ends_with("did you mean `post`?"), "{error}");
}
