//! A downloaded mesh cannot bring files from elsewhere into an export.

use serde_json::json;

use crate::Project;

const PHOTO: &[u8] = b"\x89PNG private photo";
const BUILD: &str = "build game/scene.toml -o out.glb";

/// A scene in `game` that uses this mesh of `kit`, beside a folder `private`.
fn project(mesh: &str) -> Project {
    let project = Project::new("");
    let spline = "[[splines]]\npoints = [[0, 0, 0], [900, 0, 0]]\nlayers = [{ mesh = 'it', mode = 'line' }]";
    project.write("game/scene.toml", format!("meshes.it.file = '../kit/{mesh}'\n{spline}"));
    project.write("private/photo.png", PHOTO);
    project.write("private/kit.mtl", "newmtl a\nmap_Kd photo.png");
    let corners = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes).concat();
    project.write("private/corners.bin", &corners);
    project.write("kit/corners.bin", &corners);
    project
}

impl Project {
    fn write_gltf(&self, buffer: &str, image: &str) {
        let gltf = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
            "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3 }],
            "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
            "buffers": [{ "uri": buffer, "byteLength": 36 }],
            "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
            "textures": [{ "source": 0 }],
            "images": [{ "uri": image }],
        });
        self.write("kit/a.gltf", gltf.to_string());
    }

    fn write_obj(&self, library: &str, texture: &str) {
        self.write("kit/a.obj", format!("mtllib {library}\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"));
        self.write("kit/looks/a.mtl", format!("newmtl a\nmap_Kd {texture}"));
    }

    fn exports_the_photo(&self, flags: &str) -> bool {
        let (_, messages) = self.run(format!("{BUILD} {flags}").trim(), 0);
        let has_photo = self.read("out.glb").windows(PHOTO.len()).any(|bytes| bytes == PHOTO);
        assert_eq!(messages.contains("--include-root"), !has_photo, "{messages}");
        has_photo
    }

    fn assert_photo_needs_a_root(&self) {
        assert!(!self.exports_the_photo(""));
        assert!(self.exports_the_photo("--include-root game --include-root private"));
    }
}

#[test]
fn a_gltf_file_reaches_only_its_folder_the_scenes_and_the_roots() {
    let project = project("a.gltf");
    let absolute = project.path("private/photo.png").display().to_string();
    for image in ["../private/photo.png", "..\\PRIVATE\\photo.png", "%2e%2e%2fprivate/photo.png", &absolute] {
        project.write_gltf("corners.bin", image);
        project.assert_photo_needs_a_root();
    }
    project.write("game/shared/photo.png", PHOTO);
    project.write_gltf("corners.bin", "../game/shared/photo.png");
    assert!(project.exports_the_photo(""));

    project.write_gltf("../private/corners.bin", "../private/photo.png");
    let (_, error) = project.run(BUILD, 1);
    assert!(error.contains("a.gltf: buffers[0]: ") && error.contains("--include-root"), "{error}");
    assert!(project.exports_the_photo("--include-root private"));
}

#[test]
fn so_do_an_obj_file_and_its_libraries() {
    let project = project("a.obj");
    for (library, texture) in [("looks/a.mtl", "../../private/photo.png"), ("../private/kit.mtl", "")] {
        project.write_obj(library, texture);
        project.assert_photo_needs_a_root();
    }
    // A copy beside the library stands in for a file that may not be read.
    project.write("kit/looks/photo.png", b"\x89PNG of the kit");
    project.write_obj("looks/a.mtl", "../../private/photo.png");
    assert!(!project.run(BUILD, 0).1.contains("warning"));
    assert!(project.read("out.glb").windows(10).any(|bytes| bytes == b"of the kit"));
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_leads_no_further() {
    let project = project("a.gltf");
    std::os::unix::fs::symlink("../private/photo.png", project.path("kit/file.png")).unwrap();
    std::os::unix::fs::symlink("../private", project.path("kit/folder")).unwrap();
    for image in ["file.png", "folder/photo.png", "folder/../private/photo.png"] {
        project.write_gltf("corners.bin", image);
        project.assert_photo_needs_a_root();
    }
}
