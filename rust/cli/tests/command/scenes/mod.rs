//! Zones, fitting, ground, clearing and lofts, as a scene file reaches them. The core's tests cover their rules.

mod areas;
mod defaults;
mod examples;
mod fitting;
mod formats;
mod ground;
mod idle;
mod in_memory;
mod junctions;
mod land;
mod lofts;
mod mistakes;
mod pins;
mod presets;

use glam::{DQuat, DVec3};
use serde_json::Value;

use crate::Project;

/// Lines 1 to 6 of most scenes here: three boxes, and a straight spline of 20 m whose middle point has the id 7.
const LINE: &str = r#"[meshes]
slab.box = [200, 50, 20]
long.box = [300, 50, 20]
post.box = [20, 20, 100]
[[splines]]
points = [[0, 0, 0], { position = [1000, 0, 0], id = 7 }, [2000, 0, 0]]
"#;

/// [`LINE`], and `more` from line 7.
fn line(more: &str) -> Project {
    Project::new(format!("{LINE}{more}"))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn vector(value: &Value) -> DVec3 {
    DVec3::from_slice(&items(value).map(number).collect::<Vec<_>>())
}

fn rotation(piece: &Value) -> DQuat {
    DQuat::from_slice(&items(&piece["rotation"]).map(number).collect::<Vec<_>>())
}

/// A layer's instances along the spline, each with its group's `mesh` and `materials`. The layer is a name or a place.
fn instances(spline: &Value, layer: impl Into<Value>) -> Value {
    let layer = layer.into();
    let groups = items(&spline["groups"]).filter(|group| group["layer"] == layer || group["layer_name"] == layer);
    let dressed = groups.flat_map(|group| items(&group["instances"]).cloned().map(move |piece| (group, piece)));
    let mut pieces: Vec<_> = dressed
        .map(|(group, mut piece)| {
            (piece["mesh"], piece["materials"]) = (group["mesh"].clone(), group["materials"].clone());
            piece
        })
        .collect();
    pieces.sort_by(|a, b| number(&a["distance"]).total_cmp(&number(&b["distance"])));
    pieces.into()
}

fn segments(spline: &Value, layer: impl Into<Value>) -> Value {
    let layer = layer.into();
    items(&spline["segments"])
        .filter(|piece| piece["layer"] == layer || piece["layer_name"] == layer)
        .cloned()
        .collect()
}

/// One string of each item in a list, with spaces between.
fn words(list: &Value, pointer: &str) -> String {
    items(list).map(|item| item.pointer(pointer).unwrap().as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// An export, as its bytes have it.
struct Glb {
    json: Value,
    binary: Vec<u8>,
}

impl Project {
    /// The first spline of a report that has no warnings.
    fn spline(&self) -> Value {
        let mut report = self.report();
        assert_eq!(report["warnings"], serde_json::json!([]));
        report["splines"][0].take()
    }

    fn glb(&self, flags: &str) -> Glb {
        self.run(format!("build scene.toml -o out.glb {flags}").trim(), 0);
        let bytes = self.read("out.glb");
        let (json, rest) = bytes[20..].split_at(u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize);
        Glb { json: serde_json::from_slice(json).unwrap(), binary: rest.get(8..).unwrap_or_default().to_vec() }
    }
}

impl Glb {
    fn entry(&self, list: &str, index: &Value) -> &Value {
        &self.json[list][index.as_u64().unwrap() as usize]
    }

    /// The nodes with a mesh whose names start so.
    fn nodes(&self, start: &str) -> impl Iterator<Item = &Value> {
        let has_mesh = items(&self.json["nodes"]).filter(|node| node.get("mesh").is_some());
        has_mesh.filter(move |node| node["name"].as_str().unwrap().starts_with(start))
    }

    fn primitives(&self, node: &Value) -> impl Iterator<Item = &Value> {
        items(&self.entry("meshes", &node["mesh"])["primitives"])
    }

    fn vectors<const N: usize>(&self, accessor: &Value) -> Vec<[f64; N]> {
        let view = self.entry("bufferViews", &self.entry("accessors", accessor)["bufferView"]);
        let bytes = &self.binary[number(&view["byteOffset"]) as usize..][..number(&view["byteLength"]) as usize];
        let floats: Vec<_> = bytes.as_chunks().0.iter().map(|&float| f32::from_le_bytes(float).into()).collect();
        floats.as_chunks().0.to_vec()
    }

    /// Each vertex of those nodes, in the scene's axes and units, with one of its attributes.
    fn vertices<const N: usize>(&self, start: &str, attribute: &str) -> Vec<(DVec3, [f64; N])> {
        let of_node = |node: &Value| {
            let origin = node.get("translation").map_or(DVec3::ZERO, vector);
            let of_primitive = |primitive: &Value| {
                let places = self.vectors(&primitive["attributes"]["POSITION"]).into_iter();
                let places =
                    places.map(move |at| origin + DVec3::from(at)).map(|at| DVec3::new(at.x, at.z, at.y) * 100.0);
                places.zip(self.vectors(&primitive["attributes"][attribute]))
            };
            self.primitives(node).flat_map(of_primitive).collect::<Vec<_>>()
        };
        let vertices: Vec<_> = self.nodes(start).flat_map(of_node).collect();
        assert!(!vertices.is_empty(), "no vertices in {start}");
        vertices
    }
}
