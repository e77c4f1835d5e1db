//! `[ground]`, and what lands on it.

use std::io::Cursor;

use glam::DVec3;
use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, LumaA, Rgb};

use super::{LINE, instances, items, line, rotation, segments, words};
use crate::{Project, column};

const POSTS: &str = "layers = [{ mesh = \"post\", mode = \"line\", step = 500, ground.sink = false }]\n";
/// Three columns and two rows over 20 m by 10 m, with the spline along the middle, and one centimetre a grey level.
const MAP: &str = "size = [\"20m\", \"10m\"]\nheight_range = [-100, 65435]\norigin = [0, \"-5m\", 0]\n";
const SAMPLES: [u16; 6] = [100, 300, 100, 100, 500, 900];
/// Along the spline. At 5 m and 15 m it is on the cells' diagonals.
const HEIGHTS: [f64; 5] = [0.0, 200.0, 300.0, 500.0, 400.0];
/// In the scene's axes, z = 0.1 · x + 0.2 · y. Its outer edges and its diagonal pass through posts.
const RAMP: &str = "v 0 -1 -5\nv 20 1 -5\nv 20 3 5\nv 0 1 5\nf 1 3 2\nf 1 4 3\n";

fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn grey_png() -> Vec<u8> {
    png(ImageBuffer::<Luma<u16>, _>::from_raw(3, 2, SAMPLES.to_vec()).unwrap())
}

fn on_a_heightmap(name: &str, bytes: impl AsRef<[u8]>, more: &str) -> Project {
    let project = line(&format!("{POSTS}[ground]\nheightmap = \"{name}\"\n{MAP}{more}"));
    project.write(name, bytes);
    project
}

fn on_the_ramp(layers: &str, more: &str) -> Project {
    let project = line(&format!("{layers}\n[ground]\nfile = \"ramp.obj\"\n{more}"));
    project.write("ramp.obj", RAMP);
    project
}

fn heights(project: &Project) -> Vec<f64> {
    column(&instances(&project.spline(), 0), "/position/2")
}

/// The same, if this many rays find nothing.
fn heights_with_misses(project: &Project, count: usize) -> Vec<f64> {
    let report = project.report();
    assert_eq!(words(&report["warnings"], "/code"), "ground_missed");
    assert!(words(&report["warnings"], "/message").contains(&format!(": {count} rays found no ground")));
    column(&instances(&report["splines"][0], 0), "/position/2")
}

#[test]
fn a_heightmap_is_a_png_or_raw() {
    assert_eq!(heights(&on_a_heightmap("h.PNG", grey_png(), "")), HEIGHTS);
    assert_eq!(heights(&on_a_heightmap("h.r16", SAMPLES.map(u16::to_le_bytes).concat(), "samples = [3, 2]")), HEIGHTS);
    assert_eq!(heights(&on_a_heightmap("h.raw", [200, 0].repeat(9), "")), [100.0; 5]);
    assert_eq!(heights(&on_a_heightmap("h.png", png(ImageBuffer::from_pixel(2, 2, Rgb([2_u8; 3]))), "")), [414.0; 5]);
}

#[test]
fn a_transparent_pixel_is_a_hole_for_rays_and_in_the_export() {
    let picture = ImageBuffer::from_fn(3, 2, |column, _| LumaA([400, if column == 2 { 0 } else { u16::MAX }]));
    let project = on_a_heightmap("h.png", png(picture), "");
    assert_eq!(heights_with_misses(&project, 2), [300.0, 300.0, 300.0, 0.0, 0.0]);
    let glb = project.glb("");
    let primitive = glb.primitives(glb.nodes("ground").next().unwrap()).next().unwrap();
    assert_eq!(glb.entry("accessors", &primitive["indices"])["count"], 6);
}

#[test]
fn the_export_has_the_ground_that_rays_hit_unless_it_is_turned_off() {
    let vertices =
        on_a_heightmap("h.png", grey_png(), "uv_size = \"5m\"").glb("").vertices::<2>("ground", "TEXCOORD_0");
    for (n, ((at, uv), sample)) in vertices.into_iter().zip(SAMPLES).enumerate() {
        let [across, down] = [n % 3, n / 3].map(|cells| cells as f64);
        assert!(at.abs_diff_eq(DVec3::new(across * 1e3, down * 1e3 - 500.0, f64::from(sample) - 100.0), 1e-3), "{at}");
        assert_eq!(uv, [across * 2.0, down * 2.0]);
    }
    let hidden = on_a_heightmap("h.png", grey_png(), "visible = false");
    assert_eq!((hidden.glb("").nodes("ground").count(), heights(&hidden)), (0, HEIGHTS.to_vec()));
}

#[test]
fn a_large_heightmap_is_exported_in_tiles_within_the_budget() {
    let project = on_a_heightmap("h.r16", vec![0; 2 * 300 * 300], "");
    assert_eq!(project.glb("").nodes("ground").count(), 9);
    let (_, error) = project.run("build scene.toml -o out.glb --memory-budget 2MiB", 1);
    assert!(error.contains("the ground makes") && error.contains("`visible = false`"), "{error}");
}

#[test]
fn rays_hit_a_mesh_on_its_edges_too() {
    assert_eq!(heights(&on_the_ramp(POSTS, "")), [0.0, 50.0, 100.0, 150.0, 200.0]);
    assert_eq!(
        heights(&on_the_ramp(POSTS, "scale = [1, 1, 2]\norigin = [0, 500, 0]")),
        [-200.0, -100.0, 0.0, 100.0, 200.0]
    );
}

#[test]
fn a_ray_that_misses_leaves_its_piece_on_the_spline() {
    let short = POSTS.replace("ground.sink = false", "ground = { above = 60, below = 60 }");
    assert_eq!(heights_with_misses(&on_the_ramp(&short, "origin = [0, 0, -90]"), 2), [0.0, -40.0, 10.0, 60.0, 0.0]);
}

#[test]
fn each_tilt_leans_its_own_way() {
    let up = |tilt: &str| {
        let layer = POSTS.replace("ground.sink = false", &format!("ground.tilt = \"{tilt}\""));
        rotation(&instances(&on_the_ramp(&layer, "").spline(), 0)[1]) * DVec3::Z
    };
    let expected = [("none", 0.0, 0.0), ("slope", -0.1, 0.0), ("normal", -0.1, -0.2), ("free", -0.1, -0.2)];
    for (tilt, x, y) in expected {
        assert!(up(tilt).abs_diff_eq(DVec3::new(x, y, 1.0).normalize(), 1e-4), "{tilt}: {}", up(tilt));
    }
}

#[test]
fn a_draped_piece_follows_the_ground_and_stays_upright() {
    let project = on_the_ramp("layers = [{ mesh = \"slab\", ground.drape = true }]", "");
    assert!(items(&segments(&project.spline(), 0)).all(|piece| piece["needs_baking"] == true));
    for (at, _) in project.glb("").vertices::<3>("spline_0", "NORMAL") {
        assert!(((at.z - 0.1 * at.x - 0.2 * at.y).abs() - 10.0).abs() < 0.01, "{at}");
    }
}

#[test]
fn a_spline_lands_on_earlier_ones_only() {
    let posts = POSTS.replace("ground.sink = false", "ground.on = \"splines\"");
    let deck = "[[splines]]\npoints = [[400, 0, 300], [1200, 0, 300]]\nlayers = [{ mesh = \"slab\" }]\n";
    assert_eq!(heights_with_misses(&line(&format!("{posts}{deck}")), 5), [0.0; 5]);
    let report = Project::new(LINE.replace("[[splines]]\n", &format!("{deck}[[splines]]\n")) + &posts).report();
    assert_eq!(column(&instances(&report["splines"][1], 0), "/position/2"), [0.0, 310.0, 310.0, 0.0, 0.0]);
}

#[test]
fn a_bad_ground_names_its_line_and_key() {
    let mut huge = grey_png();
    huge[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    let cases = [
        (
            "h.png",
            png(ImageBuffer::from_pixel(2, 2, Rgb([1_u8, 2, 3]))),
            "",
            ":9: ground.heightmap: h.png: is in colour",
        ),
        ("h.png", grey_png()[..50].to_vec(), "", ":9: ground.heightmap: h.png: is not a sound PNG"),
        ("h.png", huge, "", ":9: ground.heightmap: h.png: "),
        ("h.png", grey_png(), "samples = [2, 3]", ":13: ground.samples: the file has [3, 2]"),
        ("h.r16", vec![0; 12], "", "holds 12 bytes, which is not a square; give `samples`"),
        ("h.r16", vec![0; 2], "", "has 1 × 1 samples; expected at least 2 × 2"),
        ("h.r16", vec![0; 8], "samples = [4294967295, 4294967295]", "is not two for each of `samples`"),
        ("h.jpg", vec![0; 8], "", ":9: ground.heightmap: expected a .png, .tif, .exr, .r8, .r16, .r32, .raw or .hgt"),
        ("h.r16", vec![0; 8], "uv_size = 0", ":13: ground.uv_size: expected lengths from"),
        ("h.r16", vec![0; 8], "node = \"a\"", ":13: ground.node: is for a mesh `file`"),
    ];
    for (name, bytes, more, expected) in cases {
        let error = on_a_heightmap(name, bytes, more).error();
        assert!(error.starts_with("scene.toml:") && error.contains(expected), "{error}");
    }
    let others = [
        ("", ":7: ground: expected a mesh `file` or a `heightmap`"),
        ("heightmap = \"h.png\"", ":7: ground: expected a `size`"),
        ("file = \"h.png\"", ":8: ground.file: expected a mesh file; name a heightmap in `heightmap`"),
        ("file = \"gone.obj\"", ":8: ground.file: gone.obj: cannot be read"),
        ("file = \"a.obj\"\nscale = 0", ":9: ground.scale: expected a size from"),
        ("origin = [1e30, 0, 0]", ":8: ground.origin[0]: expected a length from"),
    ];
    for (keys, expected) in others {
        let error = line(&format!("[ground]\n{keys}")).error();
        assert!(error.contains(expected), "{error}");
    }
}
