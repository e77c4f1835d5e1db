//! `[[splines]]`: a spline's settings and points, and its own style on top of its presets'.

use splinelay_core::Transform;
use splinelay_core::settings::{DistanceMode, Orientation, Override, Point, PointType, SplineSettings};

use super::assets::SceneNames;
use super::document::{Value, members};
use crate::diagnostic::Result;
use crate::preset::origins::Origins;
use crate::preset::pins::{Targets, piece_override};
use crate::preset::stack::Stack;
use crate::preset::{Disabled, STYLE_KEYS, Style};

const DISTANCES: [(&str, DistanceMode); 2] = [("exact", DistanceMode::Exact), ("unreal", DistanceMode::Unreal)];
const ORIENTATIONS: [(&str, Orientation); 2] =
    [("upright", Orientation::Upright), ("transport", Orientation::Transport)];
const POINT_TYPES: [(&str, PointType); 4] = [
    ("curve", PointType::Curve),
    ("smooth", PointType::Smooth),
    ("linear", PointType::Linear),
    ("constant", PointType::Constant),
];
/// What is read from the whole stack at once, or by others.
const READ_ELSEWHERE: [&str; 1] = ["overrides"];

/// A spline as written, which still knows where each setting came from.
pub struct SplineDef<'a> {
    pub name: String,
    pub settings: SplineSettings,
    pub points: Vec<Point>,
    pub style: Style,
    pub overrides: Vec<Override>,
    pub origins: Origins<'a>,
}

impl<'a> SplineDef<'a> {
    /// `stack` has the presets' roots, and on top of them the spline's own table.
    pub fn read(stack: Stack<'a>, index: usize, names: &mut SceneNames) -> Result<Self> {
        let (mut name, mut points) = (format!("spline_{index}"), Vec::new());
        let mut settings = SplineSettings { order: index as i32, ..SplineSettings::default() };
        members!(stack.top(), besides STYLE_KEYS, besides READ_ELSEWHERE, |value| {
            "name" => name = value.text()?.to_owned(),
            "closed" => settings.closed = value.boolean()?,
            "distance" => settings.distance = value.choice(&DISTANCES)?,
            "distance_scale" => settings.distance_scale = value.scale()?,
            "orientation" => settings.orientation = value.choice(&ORIENTATIONS)?,
            "seed" => settings.seed = value.long_id()?,
            "transform" => settings.transform = transform(value)?,
            "points" => points = value.list(point)?,
            "copy_of" => {},
            "shape" => {},
            "align_end" => {},
        });
        let (mut style, origins) = Style::read(stack, Disabled::LeftOut, names)?;
        (settings.mode, settings.priority) = (style.mode, style.priority);
        style.lofts.iter_mut().for_each(|loft| names.assets.dress(loft));
        let targets = Targets::new(&style.layers, &style.actors);
        let overrides = origins.overrides.iter().map(|stack| piece_override(stack.top(), &targets, names));
        Ok(Self { name, settings, points, overrides: overrides.collect::<Result<_>>()?, style, origins })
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
        "id" => point.id = value.long_id()?,
        "type" => point.kind = value.choice(&POINT_TYPES)?,
        "arrive" => point.arrive = Some(value.lengths()?),
        "leave" => point.leave = Some(value.lengths()?),
        "up" => point.up = Some(value.direction()?),
        "roll" => point.roll = value.number()?,
        "scale" => point.scale = value.scale()?,
    });
    written.required("position").map(|_| point)
}
