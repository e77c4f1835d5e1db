//! `[ground]` as it is written. The host reads the file that it names.

use glam::{DVec2, DVec3};

use crate::diagnostic::Result;
use crate::preset::document::{Value, members};
use crate::toml_text::Table;

/// Each field is the key of its name. An empty text is none.
#[derive(Clone, Debug, PartialEq)]
pub struct GroundSource {
    pub file: String,
    pub node: String,
    pub scale: DVec3,
    pub heightmap: String,
    pub size: Option<DVec2>,
    pub height_range: Option<[f64; 2]>,
    pub samples: Option<[u32; 2]>,
    pub sample_type: String,
    pub sample_unit: Option<f64>,
    pub cell_size: Option<f64>,
    pub material: String,
    pub uv_size: Option<DVec2>,
    pub origin: DVec3,
    pub is_visible: bool,
}

impl Default for GroundSource {
    fn default() -> Self {
        let [file, node, heightmap, sample_type, material] = Default::default();
        let (size, height_range, samples, sample_unit, cell_size, uv_size) = Default::default();
        Self {
            file,
            node,
            scale: DVec3::ONE,
            heightmap,
            size,
            height_range,
            samples,
            sample_type,
            sample_unit,
            cell_size,
            material,
            uv_size,
            origin: DVec3::ZERO,
            is_visible: true,
        }
    }
}

impl GroundSource {
    pub(super) fn read(table: Value) -> Result<Self> {
        let mut ground = Self::default();
        let path = |value: Value| value.text().map(|path| path.replace('\\', "/"));
        let extent = |value: Value| value.one_or_two("a length or [x, y]", Value::coordinate).map(Some);
        members!(table, |value| {
            "file" => ground.file = path(value)?,
            "node" => ground.node = value.text()?.to_owned(),
            "scale" => ground.scale = value.scale()?,
            "heightmap" => ground.heightmap = path(value)?,
            "size" => ground.size = extent(value)?,
            "height_range" => ground.height_range = Some(value.array("[lowest, highest]", Value::coordinate)?),
            "samples" => ground.samples = Some(value.array("[columns, rows]", Value::count)?),
            "sample_type" => ground.sample_type = value.text()?.to_owned(),
            "sample_unit" => ground.sample_unit = Some(value.coordinate()?),
            "cell_size" => ground.cell_size = Some(value.coordinate()?),
            "material" => ground.material = value.text()?.to_owned(),
            "uv_size" => ground.uv_size = extent(value)?,
            "origin" => ground.origin = value.position()?,
            "visible" => ground.is_visible = value.boolean()?,
        });
        table.at_most_one_of("file", "heightmap")?;
        if ground.file.is_empty() && ground.heightmap.is_empty() {
            return Err(table.error("expected a mesh `file` or a `heightmap`"));
        }
        if ground.file.is_empty() && ground.size.is_none_or(|size| size.min_element() <= 0.0) {
            return Err(table.required("size")?.error("expected lengths above 0"));
        }
        Ok(ground)
    }

    pub(super) fn to_table(&self) -> Table {
        let text = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        Table::default()
            .with("file", text(&self.file))
            .with("node", text(&self.node))
            .with("scale", (self.scale != DVec3::ONE).then_some(self.scale))
            .with("heightmap", text(&self.heightmap))
            .with("size", self.size)
            .with("height_range", self.height_range.map(Vec::from))
            .with("samples", self.samples.map(Vec::from))
            .with("sample_type", text(&self.sample_type))
            .with("sample_unit", self.sample_unit)
            .with("cell_size", self.cell_size)
            .with("material", text(&self.material))
            .with("uv_size", self.uv_size)
            .with("origin", (self.origin != DVec3::ZERO).then_some(self.origin))
            .with("visible", (!self.is_visible).then_some(false))
    }
}
