//! The layout report: JSON with one piece on each line, written as it is read from the layout.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};
use splinelay_core::{Bounds, Group, PieceKind, Run, Segment, SegmentEnd};

use crate::scene::{MeshAsset, Placed, Scene, SceneSpline, Warning, placed};

const FORMAT: u32 = 1;

/// Rotations and scales are `f32` in the layout, and print shorter so.
#[derive(Serialize)]
struct PieceRecord<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<usize>,
    index: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    class: Option<&'a str>,
    distance: f64,
    position: [f64; 3],
    rotation: [f32; 4],
    scale: [f32; 3],
}

#[derive(Serialize)]
struct SegmentRecord<'a> {
    index: u32,
    #[serde(flatten)]
    group: &'a Value,
    needs_baking: bool,
    up: [f32; 3],
    start: EndRecord,
    end: EndRecord,
}

#[derive(Serialize)]
struct EndRecord {
    distance: f64,
    position: [f64; 3],
    tangent: [f32; 3],
    roll: f32,
    scale: [f32; 2],
}

impl From<Placed> for PieceRecord<'_> {
    fn from(Placed { index, distance, transform }: Placed) -> Self {
        let (rotation, scale) = (transform.rotation.as_quat().to_array(), transform.scale.as_vec3().to_array());
        Self { row: None, index, class: None, distance, position: transform.position.into(), rotation, scale }
    }
}

pub fn write(scene: &Scene, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{{\"format\":{FORMAT}")?;
    list(out, 0, "meshes", scene.assets.meshes().iter().map(mesh_json), record)?;
    list(out, 0, "splines", &scene.splines, |out, spline| write_spline(scene, spline, out))?;
    list(out, 0, "warnings", scene.warnings.iter().map(|warning| warning_json(scene, warning)), record)?;
    out.write_all(b"}\n")
}

fn mesh_json(mesh: &MeshAsset) -> Value {
    let Bounds { min, max } = mesh.core.bounds();
    json!({"name": mesh.name, "bounds": {"min": min.to_array(), "max": max.to_array()}})
}

/// Adds a list to an object that is open and already has a member.
fn list<W: Write, T>(
    out: &mut W,
    depth: usize,
    name: &str,
    items: impl IntoIterator<Item = T>,
    mut write_item: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    let separator = format!(",\n{}", "  ".repeat(2 * depth + 2));
    write!(out, ",\n{}\"{name}\":[", "  ".repeat(2 * depth + 1))?;
    for (place, item) in items.into_iter().enumerate() {
        out.write_all(&separator.as_bytes()[usize::from(place == 0)..])?;
        write_item(out, item)?;
    }
    out.write_all(b"]")
}

fn record(out: &mut impl Write, record: impl Serialize) -> io::Result<()> {
    Ok(serde_json::to_writer(out, &record)?)
}

/// Writes an object without its closing brace.
fn open_object(out: &mut impl Write, object: &Value) -> io::Result<()> {
    let text = object.to_string();
    out.write_all(&text.as_bytes()[..text.len() - 1])
}

fn write_spline(scene: &Scene, spline: &SceneSpline, out: &mut impl Write) -> io::Result<()> {
    let (layout, transform) = (&spline.layout, &spline.transform);
    let of_kind = |kind| layout.groups().enumerate().filter(move |(_, group)| group.kind == kind);
    let transform = json!({
        "position": transform.position.to_array(),
        "rotation": transform.rotation.to_array(),
        "scale": transform.scale.to_array(),
    });
    open_object(out, &json!({ "name": spline.name, "length": layout.length(), "transform": transform }))?;

    list(out, 1, "groups", of_kind(PieceKind::Instance), |out, (index, group)| {
        let mut json = group_json(scene, spline, &group);
        json["mirrored"] = group.mirrored.into();
        if let Some(cell) = group.cell {
            json["cell"] = json!(cell);
        }
        open_object(out, &json)?;
        list(out, 2, "instances", layout.runs(index).flat_map(placed).map(PieceRecord::from), record)?;
        out.write_all(b"}")
    })?;

    // The layout groups segments by their materials, and the report lists them along the spline.
    let groups: Vec<_> = of_kind(PieceKind::Segment)
        .map(|(index, group)| (index, group.layer_index, group_json(scene, spline, &group)))
        .collect();
    let segments = groups.chunk_by(|a, b| a.1 == b.1).flat_map(|layer| {
        let runs = layer.iter().flat_map(|(index, _, json)| layout.runs(*index).map(move |run| (run, json)));
        let mut segments: Vec<_> = runs
            .flat_map(|(Run { first_index, distance, segments, .. }, json)| {
                segments.iter().map(move |segment| (first_index + segment.ordinal, distance, segment, json))
            })
            .collect();
        segments.sort_by_key(|&(index, ..)| index);
        segments
    });
    list(out, 1, "segments", segments.map(segment_record), record)?;

    let actors = of_kind(PieceKind::Actor).flat_map(|(index, group)| {
        let (row, class) = (Some(group.layer_index), Some(scene.assets.class(group.class)));
        layout.runs(index).flat_map(placed).map(move |actor| PieceRecord { row, class, ..actor.into() })
    });
    list(out, 1, "actors", actors, record)?;
    out.write_all(b"}")
}

fn group_json(scene: &Scene, spline: &SceneSpline, group: &Group) -> Value {
    let mut json = scene.finish_json(spline, group.layer_index, &group.finish);
    json["mesh"] = scene.asset_name(group).into();
    json["materials"] = group.materials.iter().map(|&handle| scene.assets.material(handle).name.as_str()).collect();
    json
}

fn segment_record<'a>((index, run_distance, segment, group): (u32, f64, &Segment, &'a Value)) -> SegmentRecord<'a> {
    let [start, end] = [segment.start, segment.end].map(|SegmentEnd { position, distance, tangent, roll, scale }| {
        EndRecord { distance: run_distance + distance, position, tangent, roll, scale }
    });
    SegmentRecord { index, group, needs_baking: segment.needs_baking != 0, up: segment.up, start, end }
}

fn warning_json(scene: &Scene, warning: &Warning) -> Value {
    let mut json = json!({
        "code": warning.code,
        "spline": warning.spline.map(|spline| &scene.splines[spline].name),
        "layer": warning.layer,
        "row": warning.row,
        "message": warning.diagnostic.message,
        "file": warning.diagnostic.file.to_string_lossy(),
        "line": warning.diagnostic.line(),
    });
    json.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null()));
    json
}
