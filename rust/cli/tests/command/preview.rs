//! `--preview`, judged by what colour lands where.

use image::{Rgb, RgbImage};

use crate::{Project, STRAIGHT};

/// Straight down, with +X to the right and +Y toward the bottom.
const FROM_ABOVE: &str = "--view -90,-90";

fn picture(project: &Project, flags: &str) -> RgbImage {
    project.run(&format!("build scene.toml --preview out.png --size 120x80 {flags}"), 0);
    image::open(project.path("out.png")).unwrap().into_rgb8()
}

/// The channel that clearly dominates a pixel.
fn hue(&Rgb([red, green, blue]): &Rgb<u8>) -> char {
    let dominates = |own: u8, other: u8| u32::from(own) > 2 * u32::from(other);
    match () {
        () if dominates(red, green.max(blue)) => 'r',
        () if dominates(green, red.max(blue)) => 'g',
        () if dominates(blue, red.max(green)) => 'b',
        () => '.',
    }
}

fn hues<const N: usize>(picture: &RgbImage, places: [(u32, u32); N]) -> String {
    places.iter().map(|&(x, y)| hue(picture.get_pixel(x, y))).collect()
}

/// A red lane on the left of the spline and a green one on its right.
fn lanes() -> Project {
    let lane = |color: &str, y: i32| {
        format!("{{ mesh = \"slab\", scale = [1, 6, 1], offset = [0, {y}, 0], materials = [\"{color}\"] }}")
    };
    let colors = "[materials]\nred.color = [0.8, 0, 0]\ngreen.color = [0, 0.8, 0]";
    Project::new(format!("{STRAIGHT}layers = [{}, {}]\n{colors}", lane("red", -150), lane("green", 150)))
}

#[test]
fn the_overview_frames_everything_and_is_not_mirrored() {
    let picture = picture(&lanes(), FROM_ABOVE);
    assert_eq!(picture.dimensions(), (120, 80));
    assert_eq!(hues(&picture, [(8, 8), (111, 8), (8, 71), (111, 71)]), "rrgg");
    assert_eq!(hues(&picture, [(0, 20), (119, 20), (60, 0), (60, 79)]), "....");
}

#[test]
fn a_view_along_the_spline_has_its_right_on_the_right() {
    assert_eq!(hues(&picture(&lanes(), "--at 50% --height 1m"), [(40, 60), (80, 60), (60, 2)]), "rg.");
}

#[test]
fn a_free_camera_sees_what_is_before_it() {
    let project = lanes();
    let seen = |flags: &str, places| hues::<3>(&picture(&project, flags), places);
    let across = [(40, 70), (80, 70), (60, 2)];
    // The eye stands over the middle of the slabs, so that some of their triangles pass behind it.
    assert_eq!(seen("--eye 3m,0,1m --look-at 6m,0,50", across), "rg.");
    assert_eq!(seen("--eye 5m,0,1m --look-at -1m,0,0", across), "gr.");
    assert_eq!(seen("--eye 4m,0,1m --look-at 4m,0,9m", across), "...");
    assert_eq!(seen("--eye 4m,0,8m --look-at 4m,0,0", [(60, 25), (60, 55), (2, 40)]), "rg.");
}

#[test]
fn a_free_camera_has_shadows_near_and_far() {
    for (scale, eye) in [(1, "0,0,4m"), (1, "0,0,9m"), (100, "0,0,400m")] {
        let darkest = |casts: bool| {
            let slab = |size: [i32; 3]| format!("{{ box = {size:?} }}");
            let layer = "mode = 'line', step = '1km'";
            let project = Project::new(format!(
                "meshes = {{ floor = {}, roof = {} }}\n[[splines]]\npoints = [[0, 0, 0], [1, 0, 0]]\nlayers = [
                 {{ mesh = 'floor', {layer} }}, {{ mesh = 'roof', {layer}, offset = [0, 0, {}], cast_shadows = {casts} }}]",
                slab([200_000, 200_000, 2]),
                slab([80 * scale, 80 * scale, 2]),
                100 * scale
            ));
            picture(&project, &format!("--eye {eye} --look-at 0,0,0")).pixels().map(|pixel| pixel[0]).min().unwrap()
        };
        assert!(darkest(true) < darkest(false) - 30, "{eye}");
    }
}

#[test]
fn a_texture_lands_the_right_way_up() {
    let scene = "meshes.m.file = \"m.obj\"\nmaterials.default.texture = \"t.png\"\n\
                 [[splines]]\npoints = [[0, 0, 0], [300, 0, 0]]\nlayers = [{ mesh = \"m\" }]";
    let project = Project::new(scene);
    project.write("m.obj", "v 0 0 2\nv 3 0 2\nv 3 0 0\nv 0 0 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4");
    let quarter = |x, y| {
        Rgb(if y >= 8 {
            [0, 0, 220]
        } else if x < 8 {
            [220, 0, 0]
        } else {
            [0, 220, 0]
        })
    };
    RgbImage::from_fn(16, 16, quarter).save(project.path("t.png")).unwrap();
    assert_eq!(hues(&picture(&project, FROM_ABOVE), [(30, 20), (90, 20), (30, 60)]), "rgb");
}

#[test]
fn shadows_and_wires_darken_the_picture() {
    let brightness = |casts: bool, flags: &str| {
        let roof = format!("[[splines.layers]]\nmesh = \"slab\"\noffset = [0, 0, 150]\ncast_shadows = {casts}");
        let project = Project::with_layer(&format!("scale = [1, 12, 1]\n{roof}"));
        picture(&project, format!("{FROM_ABOVE} {flags}").trim()).into_raw().into_iter().map(u64::from).sum::<u64>()
    };
    assert!(brightness(true, "") < brightness(false, "") * 99 / 100);
    let darkest = |flags| *picture(&Project::with_layer(""), flags).iter().min().unwrap();
    assert!(darkest("--view -90,-90 --wireframe") < darkest(FROM_ABOVE) / 2);
}

#[test]
fn an_empty_scene_draws_the_sky() {
    assert!(picture(&Project::new("format = 1"), FROM_ABOVE).pixels().all(|pixel| pixel[2] > pixel[0]));
}
