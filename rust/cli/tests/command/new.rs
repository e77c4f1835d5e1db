//! `splinelay new`, and `build` with no arguments.

use crate::Project;

fn empty() -> Project {
    let project = Project::new("");
    std::fs::remove_file(project.path("scene.toml")).unwrap();
    project
}

#[test]
fn each_kind_builds_to_a_picture_with_no_warning() {
    let project = empty();
    for kind in ["road", "street", "crossroads", "fence", "wall", "pipe", "railway", "wood"] {
        let told = project.run(&format!("new {kind} a/{kind}"), 0).1;
        let next = told.lines().last().unwrap().split_once("splinelay ").unwrap().1;
        assert_eq!(project.run(&format!("{next} --quiet --size 64x36"), 0).1, "", "{kind}");
        let picture = image::open(project.path(&format!("a/{kind}/build/scene.png"))).unwrap().into_rgb8();
        assert!(picture.pixels().filter(|pixel| pixel[1] > pixel[2]).count() > 200, "{kind} shows no land");
        assert!(project.read(&format!("a/{kind}/build/scene.glb")).starts_with(b"glTF"));
    }
    assert!(!project.path("a/wall/meshes/railway.glb").exists());
}

#[test]
fn build_finds_the_new_scene_by_itself() {
    let project = empty();
    assert!(project.run("build", 2).1.contains("splinelay new road"));
    assert!(project.run("new pipe", 0).1.ends_with("run: splinelay build\n"));
    project.run("build --size 16x9", 0);
    assert_eq!(project.file_names(), ["build", "meshes", "scene.toml", "styles"]);
    assert!(project.path("build/scene.png").exists());
}

#[test]
fn nothing_is_overwritten() {
    let project = empty();
    project.write("styles/wall.toml", "mine");
    assert!(project.run("new wall", 1).1.contains("wall.toml: is there already"));
    assert_eq!((project.file_names(), project.read("styles/wall.toml")), (vec!["styles".into()], b"mine".to_vec()));

    project.write("meshes", "a file in the folder's way");
    assert!(project.run("new fence", 1).1.contains("cannot be written"));
    assert!(!project.path("scene.toml").exists() && !project.path("styles/fence.toml").exists());

    project.run("new fence own", 0);
    assert!(!project.run("new fence own", 0).1.contains("wrote"));
}
