//! Prints imported splines as a scene.

use glam::DVec3;

use splinelay_core::settings::Point;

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
                .with("transform", shape.transform)
                .with("points", lines(shape.points.iter().map(|point| Point { id: 0, ..*point })));
            text += &spline.under("\n[[splines]]");
        }
        text
    }
}
