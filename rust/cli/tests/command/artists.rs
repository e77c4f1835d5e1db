//! One kit, as Blender, Draco's encoder and gltfpack write it. Blender's own glTF is what the others must match.

use glam::{Vec2, Vec3, Vec4};
use splinelay_decoders::{draco, fbx, heights, meshopt, picture};
use splinelay_formats::material::{Alpha, Material, TextureUse};
use splinelay_formats::model::{Model, Pick};
use splinelay_formats::{Decoders, Inputs};

use crate::Project;

/// Each with how far its encoder may move a vertex, in metres.
const FORMS: [(&str, f32); 5] =
    [("kit.fbx", 1e-5), ("kit.obj", 1e-5), ("draco.glb", 1e-3), ("meshopt.glb", 1e-3), ("meshopt_khr.glb", 1e-3)];

fn laid(mesh: &str) -> Project {
    let spline = "[[splines]]\npoints = [[0, 0, 0], [200, 0, 0]]\nlayers = [{ mesh = 'a', mode = 'line' }]";
    Project::new(format!("meshes.a = {{ {mesh} }}\n{spline}")).with_kit()
}

impl Project {
    fn picked(&self, name: &str, pick: Pick) -> splinelay_formats::Result<Model> {
        let mut inputs = Inputs::default().with_decoders(Decoders { fbx, draco, meshopt, picture, heights });
        Model::read(&self.path(name), pick, &mut inputs)
    }

    fn whole_model(&self, name: &str) -> Model {
        self.picked(name, Pick::default()).unwrap()
    }
}

/// The position, normal, place on the base colour's texture, and colour of each corner.
fn triangles(model: &Model, lod: usize, material: &str) -> Vec<[(Vec3, Vec3, Vec2, Vec4); 3]> {
    let parts = model.parts.iter().filter(|part| part.lod == lod && model.materials[part.slot].name == material);
    let corners = parts.flat_map(|part| {
        let texture = model.materials[part.slot].base_color_texture();
        part.triangles().map(move |corners| {
            corners.map(|n| {
                let uv =
                    texture.as_ref().map_or(Vec2::ZERO, |used| used.transform.transform_point2(part.uv_sets[0][n]));
                (part.positions[n], part.normals[n], uv, part.colors.get(n).copied().unwrap_or(Vec4::ONE))
            })
        })
    });
    corners.collect()
}

fn material<'a>(model: &'a Model, name: &str) -> &'a Material {
    model.materials.iter().find(|material| material.name == name).unwrap()
}

fn pixels(used: Option<TextureUse>) -> image::RgbaImage {
    image::load_from_memory_with_format(&used.unwrap().texture.image.bytes, image::ImageFormat::Png)
        .unwrap()
        .into_rgba8()
}

#[test]
fn every_format_gives_the_same_triangles() {
    let project = Project::new("").with_kit();
    let expected = project.whole_model("kit.glb");
    for (name, reach) in FORMS {
        let model = project.whole_model(name);
        assert!(model.warnings.is_empty(), "{name}: {:?}", model.warnings);
        assert_eq!((model.materials.len(), model.hulls.len()), (4, 1), "{name}");
        for (lod, material, count) in [(0, "brick", 12), (1, "brick", 12), (0, "lamp", 12), (0, "net", 2)] {
            let (ours, theirs) = (triangles(&model, lod, material), triangles(&expected, lod, material));
            assert_eq!((ours.len(), theirs.len()), (count, count), "{name}: {material}");
            for wanted in theirs {
                let is_same = |found: &[(Vec3, Vec3, Vec2, Vec4); 3], turn: usize| {
                    (0..3).map(|n| (found[(n + turn) % 3], wanted[n])).all(|(a, b)| {
                        a.0.abs_diff_eq(b.0, reach)
                            && a.1.abs_diff_eq(b.1, 0.02)
                            && a.2.abs_diff_eq(b.2, 0.005)
                            && a.3.abs_diff_eq(b.3, 0.01)
                    })
                };
                let is_found = ours.iter().any(|found| (0..3).any(|turn| is_same(found, turn)));
                assert!(is_found, "{name}: {material} lacks {wanted:?} among {ours:?}");
            }
        }
        // Each tool cuts the concave face in its own way.
        let areas: Vec<_> =
            triangles(&model, 0, "glass").iter().map(|[a, b, c]| (b.0 - a.0).cross(c.0 - a.0).z / 2.0).collect();
        assert!(areas.len() == 4 && areas.iter().all(|&area| area > -1e-3), "{name}: {areas:?}");
        assert!((areas.iter().sum::<f32>() - 0.1875).abs() < 1e-3, "{name}: {areas:?}");
    }
}

#[test]
fn every_format_gives_the_same_bounds_and_hulls() {
    let mesh = |keys: String| laid(&keys).report()["meshes"][0].clone();
    let bounds = |mesh: &serde_json::Value| {
        ["min", "max"].map(|end| [0, 1, 2].map(|axis| mesh["bounds"][end][axis].as_f64().unwrap().round() as i32))
    };
    for name in ["kit.glb", "kit.fbx", "kit.obj", "draco.glb", "meshopt.glb"] {
        assert_eq!(bounds(&mesh(format!("file = '{name}'"))), [[500, -325, 0], [700, -293, 200]], "{name}");
    }
    for name in ["kit.glb", "kit.fbx"] {
        assert_eq!(bounds(&mesh(format!("file = '{name}', node = 'wall'"))), [[0, -25, 0], [200, 7, 200]], "{name}");
        let wall = Project::new("").with_kit().picked(name, Pick { node: Some("wall"), own_origin: true }).unwrap();
        assert_eq!(
            wall.hulls.iter().map(|hull| (&*hull.name, hull.indices.len())).collect::<Vec<_>>(),
            [("UCX_wall", 36)]
        );
    }
}

#[test]
fn obj_and_fbx_keep_the_looks_that_they_had_in_blender() {
    for name in ["kit.obj", "kit.fbx"] {
        // The export is read back, so this is what an engine gets.
        let project = laid(&format!("file = '{name}'"));
        assert!(!project.run("build scene.toml -o out.glb", 0).1.contains("warning"), "{name}");
        let model = project.whole_model("out.glb");
        let file = |name| image::load_from_memory(&project.read(name)).unwrap().into_rgba8();
        let [brick, lamp, net, glass] = ["brick", "lamp", "net", "glass"].map(|name| material(&model, name));

        assert_eq!((brick.alpha(), brick.base_color(), brick.roughness()), (Alpha::Opaque, Vec4::ONE, 1.0), "{name}");
        assert_eq!(pixels(brick.base_color_texture()), file("brick.png"));
        assert_eq!(pixels(brick.normal_texture()), file("normal.png"));
        assert!(
            pixels(brick.roughness_texture()).pixels().map(|it| it[1]).eq(file("rough.png").pixels().map(|it| it[0]))
        );
        for used in [brick.normal_texture(), brick.roughness_texture()] {
            assert_eq!(used.unwrap().transform.transform_point2(Vec2::Y), Vec2::new(0.25, 0.875), "{name}");
        }
        assert_eq!((lamp.emission(), pixels(lamp.emissive_texture())), (Vec3::ONE, file("glow.png")), "{name}");
        assert_eq!((net.alpha(), net.is_double_sided()), (Alpha::Mask(0.5), true), "{name}");
        assert!(
            pixels(net.base_color_texture()).pixels().map(|it| it[3]).eq(file("mask.png").pixels().map(|it| it[0]))
        );
        assert!(
            net.base_color().abs_diff_eq(Vec4::new(0.1, 0.4, 0.1, 1.0), 1e-6) && (net.roughness() - 0.7).abs() < 1e-4
        );
        assert_eq!(
            (glass.alpha(), glass.base_color().w, glass.emission()),
            (Alpha::Blend, 0.5, Vec3::new(0.0, 0.5, 1.0))
        );
        let json = String::from_utf8_lossy(&project.read("out.glb")).into_owned();
        assert!(json.contains(r#""emissiveStrength":2.0"#) && json.contains(r#""metallicFactor":0.75"#), "{name}");
    }
}

#[test]
fn an_fbx_file_says_what_it_loses() {
    let project = laid("file = 'rigged.fbx'");
    let said = project.warnings().join("\n");
    for loss in ["an animation", "a skin", "morph targets"] {
        assert_eq!(said.matches(&format!("left_out: is read without {loss}")).count(), 1, "{said}");
    }
    // The texture is inside the file, and the file has Z up.
    std::fs::remove_file(project.path("brick.tga")).unwrap();
    let model = project.whole_model("rigged.fbx");
    assert_eq!(
        pixels(model.materials[0].base_color_texture()),
        image::open(project.path("brick.png")).unwrap().into_rgba8()
    );
    let corner = model.parts[0].positions.iter().fold(Vec3::ZERO, |most, position| most.max(position.abs()));
    assert!(corner.abs_diff_eq(Vec3::new(2.0, 1.0, 0.25), 1e-5), "{corner}");
}

#[test]
fn an_ascii_fbx_file_has_lod_groups_and_pivots_however_it_was_saved() {
    let project = Project::new("");
    let text = include_str!("../../../../fuzz/seeds/fbx/lods");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        text.into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{text}").into(),
        utf16,
    ] {
        project.write("a.FBX", bytes);
        let model = project.picked("a.FBX", Pick::in_place(Some("rock"))).unwrap();
        let tops: Vec<_> =
            model.parts.iter().map(|part| (part.lod, part.positions[2], &*model.materials[part.slot].name)).collect();
        assert_eq!(tops, [(0, Vec3::new(0.0, 2.0, 0.0), "moss"), (1, Vec3::Y, "moss")]);
        assert_eq!(model.hulls.len(), 1);
    }
}

/// Node 1000 wears the materials from 2000 on, one on each face of mesh 1.
fn fbx_text(faces: usize, objects: &str, connections: &str) -> String {
    let each = |line: fn(usize) -> String| (0..faces).map(line).collect::<String>();
    let (corners, slots) = (each(|_| ",0,1,-3".to_owned()), each(|slot| format!(",{slot}")));
    let materials = each(|slot| format!("Material: {}, \"Material::m{slot}\", \"\" {{}}\n", 2000 + slot));
    let worn = each(|slot| format!("C: \"OO\",{},1000\n", 2000 + slot));
    let (count, corners, slots) = (3 * faces, &corners[1..], &slots[1..]);
    format!(
        r#"; FBX 7.4.0 project file
FBXHeaderExtension: {{
FBXVersion: 7400
}}
Objects: {{
Geometry: 1, "Geometry::", "Mesh" {{
Vertices: *9 {{ a: 0,0,0,100,0,0,0,100,0 }}
PolygonVertexIndex: *{count} {{ a: {corners} }}
LayerElementMaterial: 0 {{
MappingInformationType: "ByPolygon"
ReferenceInformationType: "IndexToDirect"
Materials: *{faces} {{ a: {slots} }}
}}
}}
Model: 1000, "Model::n", "Mesh" {{}}
{materials}{objects}}}
Connections: {{
C: "OO",1000,0
C: "OO",1,1000
{worn}{connections}}}
"#
    )
}

#[test]
fn embedded_textures_of_one_name_stay_apart() {
    let (mut objects, mut connections) = (String::new(), String::new());
    // Each content is the start of a PNG file, and then the material's number.
    for (n, content) in ["iVBORwAA", "iVBORwAB"].into_iter().enumerate() {
        let name = "RelativeFilename: \"a.png\"\n";
        objects += &format!("Texture: 2{n}, \"Texture::t\", \"\" {{\n{name}}}\n");
        objects += &format!("Video: 3{n}, \"Video::v\", \"Clip\" {{\n{name}Content: , \"{content}\"\n}}\n");
        connections += &format!("C: \"OP\",2{n},200{n},\"DiffuseColor\"\nC: \"OO\",3{n},2{n}\n");
    }
    let project = Project::new("");
    project.write("a.fbx", fbx_text(2, &objects, &connections));
    let model = project.whole_model("a.fbx");
    assert_eq!(
        ["m0", "m1"].map(|name| material(&model, name).base_color_texture().unwrap().texture.image.bytes[5]),
        [0, 1]
    );
}

#[test]
fn instances_in_other_materials_have_a_limit() {
    let (mut objects, mut connections) = (String::new(), String::new());
    for n in 1..400 {
        let (node, material) = (1000 + n, 2000 + n);
        objects += &format!("Model: {node}, \"Model::n\", \"Mesh\" {{}}\n");
        connections += &format!("C: \"OO\",{node},0\nC: \"OO\",1,{node}\nC: \"OO\",{material},{node}\n");
    }
    let refusal = fbx(fbx_text(400, &objects, &connections).as_bytes(), 1000).err().unwrap();
    assert!(refusal.contains("more than 100000 material slots"), "{refusal}");
}

#[test]
fn an_alpha_channel_that_blender_does_not_use_cuts_no_holes() {
    let project = Project::new("");
    let picture = image::RgbaImage::from_fn(2, 1, |column, _| [9, 99, 9, 255 * column as u8].into());
    picture.save(project.path("a.png")).unwrap();
    project.write("a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3");
    for (writer, opacity, wanted) in [
        ("Blender 5.0.1", "", Alpha::Opaque),
        ("Blender 5.0.1", "map_d a.png", Alpha::Mask(0.5)),
        ("Blender", "", Alpha::Mask(0.5)),
    ] {
        project.write("a.mtl", format!("# {writer} MTL File: 'None'\nnewmtl a\nmap_Kd a.png\n{opacity}"));
        assert_eq!(project.whole_model("a.obj").materials[0].alpha(), wanted, "{writer} {opacity}");
    }
}

#[test]
fn a_texture_that_gltf_lacks_is_exported_as_a_png() {
    let project = laid("file = 'a.obj'");
    let expected = image::open(project.path("brick.png")).unwrap().into_rgba8();
    project.write("a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3");
    for name in ["brick.webp", "brick.tga", "brick.bmp"] {
        project.write("a.mtl", format!("newmtl a\nmap_Kd {name}"));
        project.run("build scene.toml -o out.glb", 0);
        assert_eq!(pixels(project.whole_model("out.glb").materials[0].base_color_texture()), expected, "{name}");
    }
    let webp = r#""textures": [{ "extensions": { "EXT_texture_webp": { "source": 0 } } }], "images": [{ "uri": "brick.webp" }],
        "materials": [{ "emissiveTexture": { "index": 0 } }], "accessors": [{ "componentType": 5126, "type": "VEC3", "count": 3 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }], "asset": { "version": "2.0" }"#;
    project.write("a.gltf", format!("{{{webp}}}"));
    assert_eq!(pixels(project.whole_model("a.gltf").materials[0].emissive_texture()), expected);

    // This header asks for 65,535 × 65,535 pixels.
    project.write("a.mtl", "newmtl a\nmap_Kd huge.tga");
    project.write("huge.tga", [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 24, 0]);
    assert!(project.warnings()[0].contains("huge.tga: has more than 134217728 pixels"));
}

#[test]
fn the_preview_shows_normal_maps_and_glow_maps() {
    let project = laid("file = 'a.obj'");
    let square = "v 0 0 1\nv 2 0 1\nv 2 0 -1\nv 0 0 -1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4";
    project.write("a.obj", format!("mtllib a.mtl\nusemtl a\n{square}"));
    let brightness = |statement: &str| {
        project.write("a.mtl", format!("newmtl a\nKd 0.2 0.2 0.2\n{statement}"));
        project.run("build scene.toml --preview a.png --size 32x32 --view -90,-90", 0);
        let picture = image::open(project.path("a.png")).unwrap().into_luma8();
        [9, 22].map(|row| i32::from(picture[(16, row)][0]))
    };
    let [flat, bumpy, glowing] = ["", "norm normal.png", "map_Ke glow.png"].map(brightness);
    assert!((flat[0] - flat[1]).abs() < 3 && (bumpy[0] - bumpy[1]).abs() > 8, "{flat:?} {bumpy:?}");
    assert!(glowing[0] > flat[0] + 40 && (glowing[1] - flat[1]).abs() < 3, "{flat:?} {glowing:?}");
}

/// `SPLINELAY_MUTATIONS` asks for a longer run.
#[test]
fn a_damaged_file_is_refused_or_sound() {
    let rounds = std::env::var("SPLINELAY_MUTATIONS").map_or(40, |count| count.parse().unwrap());
    let (project, mut random) = (Project::new("").with_kit(), fastrand::Rng::with_seed(1));
    project.write("lods.fbx", include_str!("../../../../fuzz/seeds/fbx/lods"));
    let meshes =
        ["kit.fbx", "rigged.fbx", "lods.fbx", "kit.obj", "kit.mtl", "draco.glb", "meshopt.glb", "meshopt_khr.glb"];
    let pictures = ["brick.webp", "brick.tga", "brick.bmp"];
    let heightmaps = ["shares.tif", "levels.tif", "survey.tif", "colours.exr", "grey.exr"];
    for name in meshes.iter().chain(&pictures).chain(&heightmaps) {
        let sound = project.read(name);
        for _ in 0..rounds {
            let (mut bytes, place) = (sound.clone(), random.usize(..sound.len()));
            match random.u8(..8) {
                0 => bytes.truncate(place),
                1..4 => bytes[place] = random.digit(10) as u8,
                _ => bytes[place] = random.u8(..),
            }
            if pictures.contains(name) {
                assert!(picture(&bytes, 1 << 16).ok().is_none_or(|([x, y], rgba)| rgba.len() as u32 == 4 * x * y));
            } else if heightmaps.contains(name) {
                assert!(heights(&bytes, 1 << 16).ok().is_none_or(|([x, y], samples, _)| samples.len() == x * y));
            } else {
                project.write(name, bytes);
                let parts =
                    project.picked(&name.replace("mtl", "obj"), Pick::default()).into_iter().flat_map(|it| it.parts);
                for part in parts {
                    assert!(
                        part.positions.iter().chain(&part.normals).all(|vector| vector.is_finite()),
                        "{name}: {place}"
                    );
                    assert!(
                        part.indices.iter().all(|&index| (index as usize) < part.positions.len()),
                        "{name}: {place}"
                    );
                }
            }
        }
        project.write(name, sound);
    }
}
