//! What a run leaves on the disk and on the terminal.

use std::fs::{self, File};

use crate::Project;

#[cfg(target_os = "linux")]
#[test]
fn a_killed_build_leaves_nothing() {
    let project = Project::with_layer("");
    // The GLB waits, whole, for as long as the picture takes.
    let line = "build scene.toml -o out.glb --preview out.png --size 2048x2048 --threads 1";
    let mut child = project.command(line).spawn().unwrap();
    let handles = format!("/proc/{}/fd", child.id());
    let is_glb = |handle: fs::DirEntry| {
        let is_ours =
            fs::read_link(handle.path()).is_ok_and(|file| file.starts_with(project.0.path().canonicalize().unwrap()));
        is_ours && fs::read(handle.path()).is_ok_and(|bytes| bytes.starts_with(b"glTF"))
    };
    while !fs::read_dir(&handles).unwrap().flatten().any(is_glb) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(project.file_names(), ["scene.toml"]);
}

#[test]
fn a_build_removes_what_killed_runs_left_of_its_file_and_nothing_else() {
    let project = Project::with_layer("");
    let [killed, living, other] =
        [".splinelay-out.glb.a1B2c3", ".splinelay-out.glb.d4E5f6", ".splinelay-out.glb.glb.a1B2c3"];
    [killed, living, other].iter().for_each(|name| project.write(name, "half"));
    let writer = File::open(project.path(living)).unwrap();
    writer.lock().unwrap();
    project.run("build scene.toml -o out.glb", 0);
    assert_eq!(project.file_names(), [living, other, "out.glb", "scene.toml"]);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::with_layer("");
    let mode_of = |name| fs::metadata(project.path(name)).unwrap().permissions().mode() & 0o777;
    project.run("build scene.toml -o out.glb", 0);
    assert_eq!(mode_of("out.glb"), mode_of("scene.toml"));
    for mode in [0o600, 0o664] {
        fs::set_permissions(project.path("out.glb"), fs::Permissions::from_mode(mode)).unwrap();
        project.run("build scene.toml -o out.glb", 0);
        assert_eq!(mode_of("out.glb"), mode);
    }
}

#[test]
fn no_name_can_send_commands_to_the_terminal() {
    let name = r#""red\u001b[31m\u009b2J\r""#;
    let meshes = format!("meshes.a = {{ box = [9, 9, 9], slots = [{name}] }}\nmaterials.{name}.texture = 'a.png'");
    let layers =
        format!("layers = [{{ mesh = 'a', mode = 'line', far = true }}, {{ name = {name}, between = {name} }}]");
    let project = Project::new(format!("{meshes}\n[[splines]]\npoints = [[9, 9, 0], [90, 9, 0]]\n{layers}"));
    project.write("a.png", b"\x89PNG damaged");
    for line in ["bake scene.toml -o out --tile-size 32", "build scene.toml --preview b.png --size 8x8"] {
        let (_, messages) = project.run(line, 0);
        assert!(messages.contains("cannot be drawn"), "{messages}");
        assert!(!messages.contains(|letter: char| letter.is_control() && letter != '\n'), "{messages:?}");
    }
}
