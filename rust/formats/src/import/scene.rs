//! Prints imported splines as a scene.

use glam::{DQuat, DVec3, EulerRot};
use splinelay_core::Transform;
use splinelay_core::settings::{Point, PointType};

use super::{Imported, NamedShape};
use crate::preset::FORMAT;
use crate::toml_text::{Table, lines};

const HEADING: &str =
    "# Lengths are in centimetres. Give a spline a `preset`, or [[splines.layers]], to lay meshes along it.";

impl Imported {
    pub fn to_toml(&self) -> String {
        let mut text = Table::default().with("format", FORMAT).under(HEADING);
        for NamedShape { name, shape } in &self.splines {
            let scale = Some(shape.transform.scale.abs()).filter(|&scale| scale != DVec3::ONE);
            let spline = Table::default()
                .with("name", name)
                .with("closed", shape.closed)
                .with("distance", self.is_from_unreal.then_some("unreal"))
                .with("blend", self.is_from_unreal.then_some("hermite"))
                .with("distance_scale", scale.filter(|_| self.is_from_unreal))
                .with("transform", unless_empty(transform(&shape.transform)))
                .with("points", lines(shape.points.iter().map(point)));
            text += &spline.under("\n[[splines]]");
        }
        text
    }
}

fn unless_empty(table: Table) -> Option<Table> {
    (table.len() > 0).then_some(table)
}

/// Takes off the noise that arithmetic leaves in the last digits.
fn tidy(vector: DVec3) -> DVec3 {
    (vector * 1e9).round() / 1e9 + 0.0
}

fn transform(&Transform { position, rotation, scale }: &Transform) -> Table {
    Table::default()
        .with("position", Some(tidy(position)).filter(|&position| position != DVec3::ZERO))
        .with("rotation", unless_empty(angles(rotation)))
        .with("scale", Some(scale).filter(|&scale| scale != DVec3::ONE))
}

fn angles(rotation: DQuat) -> Table {
    let (z, y, x) = rotation.to_euler(EulerRot::ZYX);
    let degrees = tidy(DVec3::new(z, -y, -x).map(f64::to_degrees));
    let [yaw, pitch, roll] = degrees.to_array().map(|angle| (angle != 0.0).then_some(angle));
    Table::default().with("yaw", yaw).with("pitch", pitch).with("roll", roll)
}

fn point(point: &Point) -> Table {
    let kind = match point.kind {
        PointType::Curve => None,
        PointType::Smooth => Some("smooth"),
        PointType::Linear => Some("linear"),
        PointType::Constant => Some("constant"),
    };
    Table::default()
        .with("position", tidy(point.position))
        .with("type", kind)
        .with("arrive", point.arrive.map(tidy))
        .with("leave", point.leave.map(tidy))
        .with("up", point.up.map(tidy))
        .with("scale", Some(point.scale).filter(|&scale| scale != DVec3::ONE))
}
