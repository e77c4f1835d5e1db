//! Mesh files: real ones, small ones with known answers, and damaged ones.

use std::fs;
use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3, Vec4};
use proptest::prelude::*;
use serde_json::{Value, json};
use splinelay_formats::material::Alpha;
use splinelay_formats::model::{Model, Pick};
use splinelay_formats::{Diagnostic, Inputs};

/// A PNG of one row.
fn png(pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.len() as u32, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    bytes
}

fn leaf() -> Vec<u8> {
    png(&[[0, 99, 0, 255], [0, 99, 0, 0]])
}

/// Each with its code, and without the folder.
fn warnings(model: &Model) -> Vec<String> {
    let line = |(code, warning): &(&str, Diagnostic)| {
        let folder = format!("{}/", warning.file.parent().unwrap().display());
        format!("{code}: {}", warning.to_string().replace(&folder, ""))
    };
    model.warnings.iter().map(line).collect()
}

/// Reads the first of `files`. An error comes without its folder.
fn read(files: &[(&str, &[u8])], node: Option<&str>) -> Result<Model, String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let model = Model::read(&folder.path().join(files[0].0), Pick::in_place(node), &mut Inputs::default());
    model.map_err(|error| error.to_string().replace(&format!("{}/", folder.path().display()), ""))
}

fn obj(text: &str) -> Result<Model, String> {
    read(&[("m.obj", text.as_bytes())], None)
}

fn triangles(model: &Model) -> Vec<[Vec3; 3]> {
    model.parts.iter().flat_map(|part| part.triangles().map(|corners| corners.map(|n| part.positions[n]))).collect()
}

fn areas(model: &Model) -> Vec<Vec3> {
    triangles(model).iter().map(|&[a, b, c]| (b - a).cross(c - a) / 2.0).collect()
}

/// A unit square in XY, as a strip of four vertices without indices or normals, changed by `edit`.
fn square(node: Option<&str>, edit: impl FnOnce(&mut Value)) -> Result<Model, String> {
    let positions: [f32; 12] = [0., 0., 0., 1., 0., 0., 0., 1., 0., 1., 1., 0.];
    let shorts: [i16; 12] = [0, 0, 0, 32767, 0, 0, 0, -32768, 0, 3, 0, 0];
    let buffer = [bytemuck::bytes_of(&positions), bytemuck::bytes_of(&shorts)].concat();
    let mut root = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 5 }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }, { "buffer": 0, "byteOffset": 48, "byteLength": 24 }],
        "buffers": [{ "uri": "a%20b.bin", "byteLength": 72 }],
    });
    edit(&mut root);
    read(&[("m.gltf", root.to_string().as_bytes()), ("a b.bin", &buffer)], node)
}

#[test]
fn a_strip_keeps_one_winding_and_gets_flat_normals() {
    let model = square(None, |_| {}).unwrap();
    assert_eq!(areas(&model), [Vec3::Z / 2.0; 2]);
    assert!(model.parts[0].normals.iter().all(|&normal| normal == Vec3::Z));
    assert_eq!(model.materials[0].name, "default");
}

#[test]
fn a_fan_turns_about_its_first_vertex() {
    let model = square(None, |root| root["meshes"][0]["primitives"][0]["mode"] = 6.into()).unwrap();
    assert_eq!(triangles(&model), [[Vec3::X, Vec3::Y, Vec3::ZERO], [Vec3::Y, Vec3::X + Vec3::Y, Vec3::ZERO]]);
}

#[test]
fn quantized_positions_are_normalised() {
    let accessor = json!({ "bufferView": 1, "componentType": 5122, "normalized": true, "type": "VEC3", "count": 3 });
    let model = square(None, |root| root["accessors"][0] = accessor).unwrap();
    assert_eq!(triangles(&model), [[Vec3::ZERO, Vec3::X, -Vec3::Y]]);
}

#[test]
fn a_sparse_accessor_patches_its_base() {
    let indices = json!({ "bufferView": 1, "byteOffset": 18, "componentType": 5123 });
    let sparse = json!({ "count": 1, "indices": indices, "values": { "bufferView": 0, "byteOffset": 12 } });
    let model = square(None, |root| root["accessors"][0]["sparse"] = sparse).unwrap();
    assert_eq!(triangles(&model)[1], [Vec3::X, Vec3::X, Vec3::Y]);
}

#[test]
fn node_transforms_apply_and_a_mirror_keeps_faces_outward() {
    let nodes = json!([{ "children": [1], "translation": [0, 0, 5] }, { "mesh": 0, "scale": [-2, 1, 1] }]);
    let model = square(None, |root| root["nodes"] = nodes).unwrap();
    assert_eq!(areas(&model), [Vec3::Z; 2]);
    assert!(model.parts[0].positions.contains(&Vec3::new(-2.0, 1.0, 5.0)));
}

#[test]
fn node_picks_one_part_with_its_lods() {
    let named = |root: &mut Value| {
        root["nodes"] = ["rock", "rock_LOD2", "rocket"].map(|name| json!({ "name": name, "mesh": 0 })).into();
    };
    let lods = |node| square(node, named).map(|model| model.parts.iter().map(|part| part.lod).collect::<Vec<_>>());
    assert_eq!(lods(None), Ok(vec![0, 1, 0]));
    assert_eq!(lods(Some("rock")), Ok(vec![0, 1]));
    assert_eq!(lods(Some("rock_LOD2")), Ok(vec![0]));
    assert_eq!(lods(Some("rokc")), Err("m.gltf: has no node named `rokc`; did you mean `rock`?".to_owned()));
}

#[test]
fn a_missing_texture_is_a_warning() {
    let model = square(None, |root| {
        root["meshes"][0]["primitives"][0]["material"] = 0.into();
        root["materials"] = json!([{ "name": "bark", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
        (root["textures"], root["images"]) = (json!([{ "source": 0 }]), json!([{ "uri": "gone.png" }]));
    });
    let model = model.unwrap();
    assert!(warnings(&model)[0].contains("gone.png: cannot be read"));
    assert!(model.materials[0].base_color_texture().is_none());
}

#[test]
fn bad_gltf_names_its_fault() {
    let cases = [
        ("/accessors/0/count", json!(5), "accessors[0]: reaches past the end of its buffer view"),
        ("/accessors/0/count", json!(1u64 << 60), "has more than 20000000 vertices"),
        ("/accessors/0/type", json!("VEC2"), "accessors[0]: has 2 components an element; expected 3"),
        ("/bufferViews/0/byteLength", json!(u64::MAX), "bufferViews[0]: reaches past the end of its buffer"),
        ("/nodes/0/mesh", json!(7), "meshes[7]: is used, but there are only 1"),
        ("/nodes", json!([{ "children": [1, 1] }, { "mesh": 0 }]), "nodes[1]: has two parents"),
        ("/nodes", json!([{ "mesh": 0, "scale": [1e300, 1, 1] }]), "not a finite number"),
        ("/buffers/0/uri", json!("gone.bin"), "buffers[0]: gone.bin: cannot be read"),
        ("/buffers/0/uri", json!("https://example.invalid/a.bin"), "is not a local file"),
        ("/meshes/0/primitives/0/mode", json!(1), "has no triangles"),
        ("/asset/version", json!("1.0"), "asset.version: expected \"2.0\""),
    ];
    for (pointer, value, expected) in cases {
        let error = square(None, |root| *root.pointer_mut(pointer).unwrap() = value).unwrap_err();
        assert!(error.starts_with("m.gltf") && error.contains(expected), "{error}");
    }
    let error = square(None, |root| root["extensionsRequired"] = json!(["EXT_voxels"])).unwrap_err();
    assert!(error.contains("`EXT_voxels` is not supported"), "{error}");
}

#[test]
fn without_the_commands_decoders_a_file_says_who_reads_it() {
    for name in ["kit.fbx", "draco.glb", "meshopt.glb"] {
        let bytes =
            fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../cli/tests/command/kit").join(name)).unwrap();
        let error = read(&[(name, &bytes)], None).unwrap_err();
        assert!(error.starts_with(name) && error.contains("only the `splinelay` command reads"), "{error}");
    }
}

#[test]
fn what_a_gltf_mesh_loses_is_told_once_and_only_of_the_picked_node() {
    let edit = |root: &mut Value| {
        let lossy = json!({ "attributes": { "POSITION": 0, "COLOR_1": 0, "JOINTS_0": 0 }, "mode": 5, "targets": [{}] });
        let lines = json!({ "attributes": { "POSITION": 0 }, "mode": 1 });
        root["meshes"].as_array_mut().unwrap().push(json!({ "primitives": [lossy, lossy, lines] }));
        let arm = json!({ "name": "arm", "mesh": 1, "skin": 0, "extensions": { "MSFT_lod": {} } });
        root["nodes"] = json!([{ "name": "rock", "mesh": 0 }, arm, arm]);
        root["animations"] = json!([{ "channels": [{ "target": { "node": 2 } }] }]);
    };
    assert!(square(Some("rock"), edit).unwrap().warnings.is_empty());
    let expected = [
        ("nodes[1]", "a skin"),
        ("nodes[1]", "the extension `MSFT_lod`"),
        ("nodes[2]", "an animation"),
        ("meshes[1].primitives[0]", "morph targets"),
        ("meshes[1].primitives[0]", "the attribute `COLOR_1`"),
        ("meshes[1].primitives[2]", "points or lines"),
    ];
    let expected = expected.map(|(key, what)| format!("left_out: m.gltf: {key}: is read without {what}"));
    assert_eq!(warnings(&square(None, edit).unwrap()), expected);
}

#[test]
fn a_concave_face_keeps_its_area() {
    let model =
        obj("v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\nf -5 -4 -3 -2 -1 -6").unwrap();
    assert!(areas(&model).iter().all(|area| area.z > 0.0));
    assert_eq!(areas(&model).iter().sum::<Vec3>(), Vec3::Z * 6.0);
}

#[test]
fn smoothing_groups_decide_where_normals_are_shared() {
    let roof = "v 0 0 0\nv 0 0 1\nv -1 -1 0\nv 1 -1 0\nf 2 1 3\nf 1 2 4\n";
    assert_eq!(obj(roof).unwrap().parts[0].positions.len(), 6);
    let smooth = obj(&format!("s 1 # note\n{roof}")).unwrap();
    assert_eq!((smooth.parts[0].positions.len(), smooth.parts[0].normals[0]), (4, Vec3::Y));
}

#[test]
fn obj_reads_the_same_however_it_was_saved() {
    let text = "v 0 0 0 1 0 0\nv 1 0 0 # note\nv 0 1 \\\n0\nvt 0.25 0.25\nusemtl žlutá #1\nf 1/1 2/1 3/1\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others =
        [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace('\n', "\r"), text.replace("v ", " v\t ")];
    for bytes in others.iter().map(String::as_bytes).chain([text.as_bytes(), &utf16]) {
        let model = read(&[("m.OBJ", bytes)], None).unwrap();
        assert_eq!(triangles(&model), [[Vec3::ZERO, Vec3::X, Vec3::Y]]);
        assert_eq!(model.parts[0].uv_sets[0][0], Vec2::new(0.25, 0.75));
        assert_eq!(model.parts[0].colors[..2], [Vec4::new(1.0, 0.0, 0.0, 1.0), Vec4::ONE]);
        assert_eq!(model.materials[0].name, "žlutá #1");
    }
}

#[test]
fn mtl_gives_colours_and_finds_moved_textures() {
    let mesh = b"mtllib my kit.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl leaf\nf 1 2 3\nusemtl glass\nf 1 2 3";
    let library = b"newmtl glass\nd 0.5\nKd 0 0.25 1\nmap_Kd gone.png\nnewmtl leaf\nmap_Kd -s 1 1 C:\\art\\a leaf.png";
    let model = read(&[("m.obj", mesh), ("my kit.mtl", library), ("a leaf.png", &leaf())], None).unwrap();
    let [leaf, glass] = &model.materials[..] else { panic!("expected two materials") };
    assert_eq!((leaf.alpha(), leaf.base_color_texture().is_some()), (Alpha::Mask(0.5), true));
    assert_eq!((glass.alpha(), glass.base_color()), (Alpha::Blend, Vec4::new(0.0, 0.25, 1.0, 0.5)));
    assert_eq!(model.warnings.iter().map(|(_, warning)| warning.line()).collect::<Vec<_>>(), [Some(4)]);
}

/// A triangle in the material that `statements` define, with `a.png` and `b.png` beside it.
fn dressed(statements: &str, [first, second]: [&[[u8; 4]]; 2]) -> Model {
    let (mesh, library) =
        (b"mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3", format!("newmtl a\n{statements}"));
    read(&[("m.obj", mesh), ("m.mtl", library.as_bytes()), ("a.png", &png(first)), ("b.png", &png(second))], None)
        .unwrap()
}

#[test]
fn only_pixels_that_let_light_through_make_holes() {
    let (red, clear, film) = ([200, 0, 0, 255], [200, 0, 0, 0], [200, 0, 0, 100]);
    let (white, black, grey) = ([255; 4], [0, 0, 0, 255], [128, 128, 128, 255]);
    let cases = [
        ("map_Kd a.png", [red, red], Alpha::Opaque),
        ("map_Kd a.png", [clear, clear], Alpha::Opaque),
        ("map_Kd a.png", [red, clear], Alpha::Mask(0.5)),
        ("map_Kd a.png\nmap_d a.png", [red, red], Alpha::Opaque),
        ("map_Kd a.png\nmap_d a.png", [red, clear], Alpha::Mask(0.5)),
        ("map_Kd a.png\nmap_d a.png", [red, film], Alpha::Blend),
        ("map_Kd b.png\nmap_d a.png", [white, black], Alpha::Mask(0.5)),
        ("map_Kd b.png\nmap_d a.png", [white, white], Alpha::Opaque),
        ("map_d a.png", [white, grey], Alpha::Blend),
    ];
    for (statements, pixels, expected) in cases {
        let model = dressed(statements, [&pixels, &[red]]);
        assert_eq!((model.materials[0].alpha(), warnings(&model)), (expected, vec![]), "{statements}: {pixels:?}");
    }
}

#[test]
fn a_map_that_cannot_be_kept_is_told() {
    let (grey, blue) = ([[9, 9, 9, 255], [99, 99, 99, 255]], [[128, 128, 255, 255]]);
    let model = dressed("map_Ka b.png\nmap_Kd b.png\nbump -bm 2 b.png\nKd 0 0 0", [&grey, &blue]);
    let material = &model.materials[0];
    assert!(material.normal_texture().is_some() && model.warnings.is_empty());
    assert_eq!((material.normal_strength(), material.base_color()), (2.0, Vec4::ONE));
    for (statements, expected) in [
        ("map_Ks a.png", "m.mtl:2: map_Ks: is left out"),
        ("bump a.png", "m.mtl:1: newmtl: the bump map of `a` is left out, since it holds heights"),
        ("map_Kd -s 2 2 b.png\nmap_d a.png", "m.mtl:1: newmtl: the opacity map of `a` is left out, since it is tiled"),
    ] {
        let said = warnings(&dressed(statements, [&grey, &blue]));
        assert!(said.len() == 1 && said[0].starts_with(&format!("left_out: {expected}")), "{said:?}");
    }
}

#[test]
fn a_material_that_its_library_lacks_is_told() {
    let mesh = b"mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nusemtl moss\nf 1 2 3";
    let said = warnings(&read(&[("m.obj", mesh), ("m.mtl", b"")], None).unwrap());
    assert_eq!(said, ["missing_texture: m.obj: uses the material `moss`, which its MTL files do not define"]);
}

#[test]
fn faces_may_name_normals_and_uvs_that_are_missing() {
    let model = obj("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1//1 2//1 3//1\nf 1/0/7 2/-1 3/1\nl 1 2\np 1").unwrap();
    assert_eq!(triangles(&model), [[Vec3::ZERO, Vec3::X, Vec3::Y]; 2]);
    assert!(model.parts[0].normals.iter().all(|&normal| normal == Vec3::Z));
    let expected = [
        "missing_attribute: m.obj:4: f: expected one of the 0 normals above, found `1`; such corners get those of their faces",
        "missing_attribute: m.obj:5: f: expected one of the 0 texture coordinates above, found `0`; such corners get none",
        "left_out: m.obj:6: l: points and lines are left out of a mesh",
    ];
    assert_eq!(warnings(&model), expected);
    assert_eq!(
        obj("v 0 0 0\nf 1/x 1 1").unwrap_err(),
        "m.obj:2: f: expected one of the 0 texture coordinates above, found `x`"
    );
}

#[test]
fn the_quirks_of_exporters_on_windows_lose_nothing() {
    let mesh =
        b"MTLLIB C:\\art\\KIT.MTL\n# from C:\\art\\\nV 0 0 0\nV 1 0\\ \n0\nV 0 1 0\nVN -1.#IND 1.#QNAN -nan(ind)\n\
        USEMTL b\xe9ton\nF 1//1 2//1 3//1\n\x1a";
    let library = b"NEWMTL b\xe9ton\nKD 0 0.5 1\nMAP_KD Leaf.PNG";
    let model = read(&[("m.obj", mesh), ("kit.mtl", library), ("leaf.png", &leaf())], None).unwrap();
    assert_eq!(triangles(&model), [[Vec3::ZERO, Vec3::X, Vec3::Y]]);
    assert_eq!(model.parts[0].normals, [Vec3::Z; 3]);
    assert_eq!(model.materials[0].base_color(), Vec4::new(0.0, 0.5, 1.0, 1.0));
    assert!(model.materials[0].base_color_texture().is_some());
    assert_eq!(warnings(&model), ["not_utf8: m.obj:8: USEMTL: is not UTF-8; save the file as UTF-8"]);
}

#[test]
fn bad_obj_names_its_line() {
    let error = |text| obj(text).unwrap_err();
    assert_eq!(error("v 0 0 0\n\nf 1 1 2"), "m.obj:3: f: expected one of the 1 vertices above, found `2`");
    assert_eq!(error("v 0,5 0 0"), "m.obj:1: v: expected a number, with a point for decimals, found `0,5`");
    assert_eq!(error("#\nv nan 0 0"), "m.obj:2: v: expected finite numbers");
    assert_eq!(error("v 0 0"), "m.obj:1: v: expected 3 numbers, found 2");
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

#[test]
fn other_peoples_meshes_load_or_say_why_not() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/meshes");
    if !folder.is_dir() {
        return eprintln!("skipped: ../shared is not there");
    }
    let (mut refusals, mut remarks) = (Vec::new(), Vec::new());
    for path in files_below(&folder) {
        if ["glb", "gltf", "obj"].iter().any(|extension| path.extension().is_some_and(|own| own == *extension)) {
            match Model::read(&path, Pick::in_place(None), &mut Inputs::default()) {
                Ok(model) => remarks.extend(warnings(&model)),
                Err(error) => refusals.push(error.message),
            }
        }
    }
    assert_eq!(
        remarks,
        ["left_out: MeshPrimitiveModes.gltf: meshes[0].primitives[0]: is read without points or lines"]
    );
    assert_eq!(refusals, ["has no triangles (points, lines and hulls do not count)"]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_glb_is_refused_or_sound(place in 0..3000usize, byte in prop_oneof![any::<u8>(), b'0'..=b'9'], cut: bool) {
        let mut bytes = include_bytes!("../../../examples/meshes/cable.glb").to_vec();
        if cut { bytes.truncate(place) } else { bytes[place] = byte }
        match read(&[("m.glb", &bytes)], None) {
            Ok(model) => prop_assert!(triangles(&model).as_flattened().iter().all(|corner| corner.is_finite())),
            Err(error) => prop_assert!(error.starts_with("m.glb")),
        }
    }
}
