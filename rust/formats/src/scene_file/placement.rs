//! Where a spline lies: its name, settings, points and attached ends, apart from its style.

use glam::{DQuat, DVec3, EulerRot};
use splinelay_core::settings::{Point, PointType, SplineSettings, Station};
use splinelay_core::shape::Shape;
use splinelay_core::{Attachment, Space, Transform};

use super::shape::SplineNames;
use crate::diagnostic::Result;
use crate::preset::Names;
use crate::preset::document::{Value, members};
use crate::preset::keys::{Keys, Reader};
use crate::preset::stack::Stack;
use crate::preset::values::name_in;
use crate::toml_text::{Table, ToToml, long};

const POINT_TYPES: [(&str, PointType); 4] = [
    ("curve", PointType::Curve),
    ("smooth", PointType::Smooth),
    ("linear", PointType::Linear),
    ("constant", PointType::Constant),
];

pub const ATTACHMENT_KEYS: [&str; 2] = ["start_on", "end_on"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placement {
    pub name: String,
    pub settings: SplineSettings,
    pub points: Vec<Point>,
    /// Each has the other spline's index in the place of its id.
    pub attachments: [Option<Attachment>; 2],
}

/// Gives what a spline without a name is called.
pub fn default_name(index: usize) -> String {
    format!("spline_{index}")
}

impl Placement {
    /// `stack` has the presets' roots, and on top of them the spline's own table. The ends are left free.
    pub(crate) fn read(stack: &Stack, index: usize, names: &mut dyn Names) -> Result<Self> {
        let own = stack.top();
        let settings = SplineSettings { order: index as i32, ..SplineSettings::start(own) };
        let mut settings = settings.with_table(own, &mut Reader::new(names))?;
        settings.mode = stack.member("mode").map_or(Ok(settings.mode), Value::word)?;
        settings.priority = stack.member("priority").map_or(Ok(0), Value::signed)?;
        let name = own.member("name").map_or(Ok(default_name(index)), |name| name.text().map(str::to_owned))?;
        let kind = own.member("point_type").map_or(Ok(PointType::Curve), |kind| kind.choice(&POINT_TYPES))?;
        let points = own.member("points").map_or(Ok(Vec::new()), |points| points.list(|it| point(it, kind)))?;
        Ok(Self { name, settings, points, attachments: [None; 2] })
    }

    pub fn shape(&self) -> Shape {
        Shape { points: self.points.clone(), closed: self.settings.closed, transform: self.settings.transform }
    }

    /// Converts it from our axes and units.
    #[must_use]
    pub fn to_host(&self, space: &Space) -> Self {
        self.converted(self.shape().to_host(space), space.scale_to_host(self.settings.distance_scale))
    }

    /// Converts it to our axes and units.
    #[must_use]
    pub fn to_native(&self, space: &Space) -> Self {
        self.converted(self.shape().to_native(space), space.scale_from_host(self.settings.distance_scale))
    }

    fn converted(&self, Shape { points, transform, .. }: Shape, distance_scale: DVec3) -> Self {
        let settings = SplineSettings { transform, distance_scale, ..self.settings };
        Self { name: self.name.clone(), settings, points, attachments: self.attachments }
    }
}

fn point(written: Value, kind: PointType) -> Result<Point> {
    if !written.raw().is_table() {
        return written.lengths().map(|position| Point { kind, ..Point::at(position) });
    }
    let mut point = Point { kind, ..Point::default() };
    members!(written, |value| {
        "position" => point.position = value.lengths()?,
        "id" => point.id = value.long_id()?,
        "type" => point.kind = value.choice(&POINT_TYPES)?,
        "arrive" => point.arrive = Some(value.lengths()?),
        "leave" => point.leave = Some(value.lengths()?),
        "up" => point.up = Some(value.direction()?),
        "roll" => point.roll = value.number()?,
        "scale" => point.scale = value.scale()?,
        "radius" => point.radius = Some(value.length()?),
        "pinned" => point.pinned = value.boolean()?,
    });
    written.required("position").map(|_| point)
}

/// Gives each spline its attachments. `tables` are the splines as written.
pub fn read_attachments(placements: &mut [Placement], tables: &[Value]) -> Result<()> {
    let names = SplineNames::new(placements);
    let read = |table: Value| {
        let (mut at, mut offset) = (Station::default(), DVec3::ZERO);
        members!(table, besides ["spline"], |value| {
            "at" => at = value.station()?,
            "offset" => offset = if value.raw().is_array() { value.lengths()? } else { DVec3::Y * value.length()? },
        });
        Ok(Attachment { spline: names.find(table.required("spline")?)? as u64, at, offset })
    };
    for (placement, table) in placements.iter_mut().zip(tables) {
        let [start, end] = ATTACHMENT_KEYS.map(|key| table.member(key).map(read).transpose());
        placement.attachments = [start?, end?];
        table.at_most_one_of("align_end", "end_on")?;
    }
    Ok(())
}

/// Takes off the noise that arithmetic leaves in the last digits.
fn tidy(vector: DVec3) -> DVec3 {
    (vector * 1e9).round() / 1e9 + 0.0
}

fn angles(rotation: DQuat) -> Table {
    let (z, y, x) = rotation.to_euler(EulerRot::ZYX);
    let degrees = tidy(DVec3::new(z, -y, -x).map(f64::to_degrees));
    let [yaw, pitch, roll] = degrees.to_array().map(|angle| (angle != 0.0).then_some(angle));
    Table::default().with("yaw", yaw).with("pitch", pitch).with("roll", roll)
}

impl ToToml for Transform {
    fn to_toml(&self) -> String {
        let table = Table::default()
            .with("position", Some(tidy(self.position)).filter(|&position| position != DVec3::ZERO))
            .with("rotation", angles(self.rotation).unless_empty())
            .with("scale", Some(self.scale).filter(|&scale| scale != DVec3::ONE));
        table.unless_empty().to_toml()
    }
}

impl ToToml for Point {
    fn to_toml(&self) -> String {
        let table = Table::default()
            .with("position", tidy(self.position))
            .with("id", (self.id != 0).then(|| long(&self.id)))
            .with("type", (self.kind != PointType::Curve).then(|| name_in(&POINT_TYPES, self.kind)))
            .with("arrive", self.arrive.map(tidy))
            .with("leave", self.leave.map(tidy))
            .with("up", self.up.map(tidy))
            .with("roll", (self.roll != 0.0).then_some(self.roll))
            .with("scale", Some(self.scale).filter(|&scale| scale != DVec3::ONE))
            .with("radius", self.radius)
            .with("pinned", self.pinned.then_some(true));
        table.to_toml()
    }
}
