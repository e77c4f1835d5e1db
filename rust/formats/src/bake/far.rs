//! A cell's far mesh and its XML, and the atlas.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use glam::{Vec2, Vec3};
use serde_json::json;
use splinelay_core::Space;
use splinelay_core::far::{FarCell, Picture};

use super::ATLAS;
use super::batch::Batch;
use crate::diagnostic::Result;
use crate::export::GlbWriter;
use crate::files::{PendingFile, output_folder, unwritable};
use crate::model::Part;

pub(super) fn png(picture: &Picture) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// For an attribute in double quotes. XML 1.0 cannot hold most control characters at all.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '&' | '<' | '>' | '"' | '\t' | '\n' | '\r' => format!("&#{};", u32::from(letter)),
        ..' ' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.to_string(),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}

impl Batch<'_> {
    /// All cells share the one atlas, so the GLB names its file.
    pub(super) fn write_far_mesh(&self, cell: &FarCell, path: &Path) -> Result<PendingFile> {
        let gather = || {
            let mesh = self.far.mesh(cell, &Space::GLTF).map_err(io::Error::other)?;
            let part = Part {
                normals: vec![Vec3::Y; mesh.positions.len()],
                positions: mesh.positions.into_iter().map(Vec3::from).collect(),
                uv_sets: [mesh.uvs, mesh.offsets].map(|set| set.into_iter().map(Vec2::from).collect()).into(),
                indices: mesh.indices,
                ..Part::default()
            };
            let (mut glb, size) = (GlbWriter::new(output_folder(path)?)?, self.far.size / 100.0);
            let image = glb.add("images", &json!({ "uri": ATLAS }));
            let texture = glb.add("textures", &json!({ "source": image }));
            let surface = json!({ "baseColorTexture": { "index": texture }, "metallicFactor": 0.0 });
            let material = json!({
                "name": "uberlod", "pbrMetallicRoughness": surface, "alphaMode": "MASK", "doubleSided": true,
                "extras": { "size": size },
            });
            let mut primitive = glb.primitive(&part)?;
            primitive["material"] = glb.add("materials", &material).into();
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let mesh = glb.add("meshes", &json!({ "name": name, "primitives": [primitive] }));
            let (origin, bounds) =
                (Space::GLTF.position_to_host(cell.origin), Space::GLTF.bounds_to_host(&cell.bounds));
            let extras = json!({ "bounds": { "min": bounds.min.to_array(), "max": bounds.max.to_array() } });
            let node = glb.add(
                "nodes",
                &json!({ "name": name, "mesh": mesh, "translation": origin.to_array(), "extras": extras }),
            );
            Ok((glb, node))
        };
        let (glb, node) = gather().map_err(|error| unwritable(path, &error))?;
        PendingFile::write_one_of_many(path, |file| glb.finish(&[node], file))
    }

    pub(super) fn write_xml(&self, far: &FarCell, file: &mut File) -> io::Result<()> {
        let (mut out, [min_x, min_y, max_x, max_y]) = (BufWriter::new(file), self.bake.bounds(far.cell));
        let index = far.index.map_or(String::new(), |index| format!(r#" index="{index}""#));
        let bounds = format!(r#"min_x="{min_x}" min_y="{min_y}" max_x="{max_x}" max_y="{max_y}""#);
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, r#"<uberlod_node format="1" x="{}" y="{}"{index} {bounds}>"#, far.cell.x, far.cell.y)?;
        let billboards: Vec<_> = self.far.billboards(far.cell).collect();
        for alike in billboards.chunk_by(|a, b| a.sprite == b.sprite) {
            let mesh = escaped(&self.scene.assets.mesh(self.far.atlas().mesh(alike[0].sprite).handle()).name);
            for billboard in alike {
                let ([x, y, z], [width, height]) = ((billboard.pivot / 100.0).to_array(), billboard.scale.to_array());
                let scale = format_args!(r#"width_scale="{width:.4}" height_scale="{height:.4}""#);
                writeln!(out, r#"  <instance mesh="{mesh}" x="{x:.3}" y="{y:.3}" z="{z:.3}" {scale}/>"#)?;
            }
        }
        writeln!(out, "</uberlod_node>")?;
        out.flush()
    }
}
