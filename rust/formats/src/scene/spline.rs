//! `[[splines]]`: a spline's settings and points, and its own style on top of its presets'.

use std::collections::BTreeSet;

use splinelay_core::settings::{ActorRow, Layer, Loft, SplineMode, SplineSettings, Zone};
use splinelay_core::settings::{Channel, Clearing, DistanceMode, Orientation, Override, Point, PointType};
use splinelay_core::{Transform, id_from_name};

use super::assets::Names;
use super::document::{Value, members};
use super::origins::Origins;
use super::stack::Stack;
use super::{loft, pins, style};
use crate::diagnostic::Result;

const MODES: [(&str, SplineMode); 4] = [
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
/// What is read from the whole stack at once, or by others.
const READ_ELSEWHERE: [&str; 7] = ["preset", "lofts", "layers", "actors", "zones", "channels", "overrides"];

/// A spline as written, which still knows where each setting came from.
pub struct SplineDef<'a> {
    pub name: String,
    pub settings: SplineSettings,
    pub points: Vec<Point>,
    pub lofts: Vec<Loft>,
    pub layers: Vec<Layer>,
    pub actors: Vec<ActorRow>,
    pub zones: Vec<Zone>,
    pub channels: Vec<Channel>,
    pub overrides: Vec<Override>,
    pub clearing: Clearing,
    pub origins: Origins<'a>,
}

impl<'a> SplineDef<'a> {
    /// `stack` has the presets' roots, and on top of them the spline's own table.
    pub fn read(stack: Stack<'a>, index: usize, names: &mut Names) -> Result<Self> {
        let (mut name, mut points) = (format!("spline_{index}"), Vec::new());
        let mut settings = SplineSettings { order: index as i32, ..SplineSettings::default() };
        members!(stack.top(), besides READ_ELSEWHERE, |value| {
            "name" => name = value.text()?.to_owned(),
            "closed" => settings.closed = value.boolean()?,
            "distance" => settings.distance = value.choice(&DISTANCES)?,
            "distance_scale" => settings.distance_scale = value.scale()?,
            "orientation" => settings.orientation = value.choice(&ORIENTATIONS)?,
            "seed" => settings.seed = value.id()?,
            "transform" => settings.transform = transform(value)?,
            "points" => points = value.list(point)?,
            "mode" => {},
            "priority" => {},
            "clear" => {},
        });
        let mut clearing = Clearing::default();
        for table in stack.tables() {
            settings.mode = table.member("mode").map_or(Ok(settings.mode), |mode| mode.choice(&MODES))?;
            settings.priority = table.member("priority").map_or(Ok(settings.priority), Value::signed)?;
            table.member("clear").map_or(Ok(()), |clear| read_clearing(clear, &mut clearing))?;
        }

        let (zones, channels) = (stack.named_members("zones")?, stack.named_members("channels")?);
        let origins = Origins::new(stack, &zones, &channels)?;
        let mut lofts = read_each(&origins.lofts, |stack| loft::read(stack, names))?;
        let mut layers = read_each(&origins.layers, |stack| style::layer(stack, names))?;
        let mut actors = read_each(&origins.actors, |stack| style::actor_row(stack, names))?;
        settle_ids(lofts.iter_mut().map(|loft| &mut loft.id), &origins.lofts);
        settle_ids(layers.iter_mut().map(|layer| &mut layer.id), &origins.layers);
        settle_ids(actors.iter_mut().map(|row| &mut row.id), &origins.actors);
        let targets = pins::Targets::new(&layers, &actors);
        let overrides = read_each(&origins.overrides, |stack| pins::piece_override(stack.top(), &targets, names))?;
        let zones = read_each(&zones, |&(name, value)| pins::zone(name, value))?;
        let channels = read_each(&channels, |&(name, value)| pins::channel(name, value))?;
        Ok(Self { name, settings, points, lofts, layers, actors, zones, channels, overrides, clearing, origins })
    }
}

fn read_each<S, T>(sources: &[S], read: impl FnMut(&S) -> Result<T>) -> Result<Vec<T>> {
    sources.iter().map(read).collect()
}

/// An id that is not given follows the name, so that it outlives a change of order, or else the place in the list.
fn settle_ids<'a>(ids: impl Iterator<Item = &'a mut u64>, stacks: &[Stack]) {
    let ids: Vec<_> = ids.collect();
    let mut taken: BTreeSet<u64> = ids.iter().map(|id| **id).collect();
    for ((place, id), stack) in (1..).zip(ids).zip(stacks).filter(|((_, id), _)| **id == 0) {
        *id = stack.name().map(id_from_name).filter(|id| !taken.contains(id)).unwrap_or(place);
        while !taken.insert(*id) {
            *id += 1;
        }
    }
}

fn read_clearing(table: Value, clearing: &mut Clearing) -> Result<()> {
    if table.is_off() {
        *clearing = Clearing::default();
        return Ok(());
    }
    members!(table, |value| {
        "width" => clearing.width = value.length()?,
        "fuzz" => clearing.fuzz = value.length()?,
        "generated_width" => clearing.generated_width = value.length()?,
        "height" => clearing.height = value.length()?,
        "depth" => clearing.depth = value.length()?,
        "only" => clearing.zones.only = value.names()?,
        "except" => clearing.zones.except = value.names()?,
    });
    Ok(())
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
    written.required("position").map(|_| point)
}
