//! `[[splines]]`: a spline's settings and points, and its own layers and rows on top of its preset's.

use std::sync::Arc;

use splinelay_core::settings::{
    ActorRow, DistanceMode, Layer, Orientation, Point, PointType, SplineMode, SplineSettings,
};
use splinelay_core::{Mesh, Transform};

use super::assets::{AssetReader, MeshNames};
use super::document::{Value, members};
use super::style::{read_actor_row, read_layer};
use crate::diagnostic::{Diagnostic, Result, suggest};

pub const MODES: [(&str, SplineMode); 4] = [
    ("per_layer", SplineMode::PerLayer),
    ("line", SplineMode::Line),
    ("curve", SplineMode::Curve),
    ("spline_only", SplineMode::SplineOnly),
];
const DISTANCES: [(&str, DistanceMode); 2] = [("exact", DistanceMode::Exact), ("unreal", DistanceMode::Unreal)];
const ORIENTATIONS: [(&str, Orientation); 2] =
    [("upright", Orientation::Upright), ("transport", Orientation::Transport)];
const POINT_TYPES: [(&str, PointType); 4] = [
    ("curve", PointType::Curve),
    ("smooth", PointType::Smooth),
    ("linear", PointType::Linear),
    ("constant", PointType::Constant),
];

/// A table that holds `layers` and `actors`, with the meshes of its file.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub table: Value<'a>,
    pub meshes: &'a MeshNames,
}

/// The tables that set one layer or row: the preset's, the spline's, or both.
type Tables<'a> = Vec<Style<'a>>;

/// A spline as written, which still knows where each setting came from.
pub struct SplineDef<'a> {
    pub name: String,
    pub settings: SplineSettings,
    pub points: Vec<Point>,
    pub layers: Vec<Layer>,
    pub actors: Vec<ActorRow>,
    table: Value<'a>,
    layer_tables: Vec<Tables<'a>>,
    actor_tables: Vec<Tables<'a>>,
}

impl<'a> SplineDef<'a> {
    pub fn read(own: Style<'a>, index: usize, preset: Option<Style<'a>>, assets: &mut AssetReader) -> Result<Self> {
        let mut spline = Self {
            name: format!("spline_{index}"),
            settings: SplineSettings::default(),
            points: Vec::new(),
            layers: Vec::new(),
            actors: Vec::new(),
            table: own.table,
            layer_tables: merge("layers", preset, own)?,
            actor_tables: merge("actors", preset, own)?,
        };
        let settings = &mut spline.settings;
        if let Some(mode) = preset.and_then(|preset| preset.table.member("mode")) {
            settings.mode = mode.choice(&MODES)?;
        }
        members!(own.table, |value| {
            "name" => spline.name = value.text()?.to_owned(),
            "closed" => settings.closed = value.boolean()?,
            "mode" => settings.mode = value.choice(&MODES)?,
            "distance" => settings.distance = value.choice(&DISTANCES)?,
            "distance_scale" => settings.distance_scale = value.scale()?,
            "orientation" => settings.orientation = value.choice(&ORIENTATIONS)?,
            "seed" => settings.seed = value.id()?,
            "transform" => settings.transform = transform(value)?,
            "points" => spline.points = value.list(point)?,
            "preset" => {},
            "layers" => {},
            "actors" => {},
        });
        for tables in &spline.layer_tables {
            let mut layer = Layer { mesh: find_mesh(tables, preset, own)?, ..Layer::default() };
            tables.iter().try_for_each(|style| read_layer(style.table, &mut layer, assets))?;
            spline.layers.push(layer);
        }
        for tables in &spline.actor_tables {
            let mut row = ActorRow::default();
            tables.iter().try_for_each(|style| read_actor_row(style.table, &mut row, assets))?;
            spline.actors.push(row);
        }
        Ok(spline)
    }

    /// Puts a message of the core's at the key that its `field`, such as `layers[2].spacing`, came from.
    pub fn locate(&self, field: &str, message: &str) -> Box<Diagnostic> {
        let in_list = |list: &str, tables: &[Tables<'a>]| {
            let (index, rest) = field.strip_prefix(list)?.split_once(']')?;
            let tables = tables.get(index.parse::<usize>().ok()?)?;
            let key = rest.trim_start_matches('.').split(['.', '[']).next()?;
            let setter = tables.iter().rfind(|style| style.table.member(key).is_some()).or(tables.last())?;
            Some(setter.table.descend(rest))
        };
        let value = in_list("layers[", &self.layer_tables).or_else(|| in_list("actors[", &self.actor_tables));
        value.unwrap_or_else(|| self.table.descend(field)).error(message)
    }
}

/// The preset's tables, then the spline's. One of the spline's that has the name of one of the preset's changes that.
fn merge<'a>(key: &str, preset: Option<Style<'a>>, own: Style<'a>) -> Result<Vec<Tables<'a>>> {
    let list = |style: Style<'a>| match style.table.member(key) {
        Some(list) => list.list(|table| Ok(Style { table, ..style })),
        None => Ok(Vec::new()),
    };
    let name = |style: &Style<'a>| style.table.member("name")?.raw().as_str().filter(|name| !name.is_empty());
    let inherited = preset.map_or(Ok(Vec::new()), list)?;
    let places: std::collections::BTreeMap<_, _> =
        inherited.iter().enumerate().rev().filter_map(|(place, style)| Some((name(style)?, place))).collect();
    let mut merged: Vec<Tables> = inherited.into_iter().map(|style| vec![style]).collect();
    for style in list(own)? {
        match name(&style).and_then(|name| places.get(name)) {
            Some(&place) => merged[place].push(style),
            None => merged.push(vec![style]),
        }
    }
    Ok(merged)
}

/// A mesh's name is looked up first in the file that uses it, and then in the other.
fn find_mesh(tables: &[Style], preset: Option<Style>, own: Style) -> Result<Option<Arc<Mesh>>> {
    let Some((value, user)) = tables.iter().rev().find_map(|style| Some((style.table.member("mesh")?, *style))) else {
        return Ok(None);
    };
    let name = value.text()?;
    let files = [Some(user), Some(own), preset].into_iter().flatten().map(|style| style.meshes);
    match files.clone().find_map(|meshes| meshes.get(name)) {
        Some(mesh) => Ok(Some(mesh.clone())),
        None if name.is_empty() => Ok(None),
        None => {
            let names = files.skip(1).flat_map(|meshes| meshes.keys()).map(String::as_str);
            Err(value.error(format!("no mesh under [meshes] is named `{name}`; {}", suggest(name, names))))
        }
    }
}

fn transform(table: Value) -> Result<Transform> {
    let mut transform = Transform::default();
    members!(table, |value| {
        "position" => transform.position = value.lengths()?,
        "rotation" => transform.rotation = value.rotation()?.to_quat(),
        "scale" => transform.scale = value.scale()?,
    });
    Ok(transform)
}

fn point(written: Value) -> Result<Point> {
    if !written.raw().is_table() {
        return written.lengths().map(Point::at);
    }
    let mut point = Point::default();
    members!(written, |value| {
        "position" => point.position = value.lengths()?,
        "id" => point.id = value.id()?,
        "type" => point.kind = value.choice(&POINT_TYPES)?,
        "arrive" => point.arrive = Some(value.lengths()?),
        "leave" => point.leave = Some(value.lengths()?),
        "up" => point.up = Some(value.direction()?),
        "roll" => point.roll = value.number()?,
        "scale" => point.scale = value.scale()?,
    });
    written.member("position").map(|_| point).ok_or_else(|| written.error("expected a `position`"))
}
