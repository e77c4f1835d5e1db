//! Splines in the text that Unreal's editor puts on the clipboard (T3D).

mod blocks;
mod value;

use std::path::Path;

use blocks::{Block, Blocks};
use glam::{DQuat, DVec3};
use splinelay_core::limits::MAX_SCALE;
use splinelay_core::memory::{Gather, List};
use splinelay_core::settings::{Point, PointType, Rotation};
use splinelay_core::shape::Shape;
use splinelay_core::{Space, Transform};
use value::{Members, Source, Value};

use crate::diagnostic::{Diagnostic, Result};
use crate::import::Imported;
use crate::text::decode;

pub const MAX_CLIPBOARD_BYTES: u64 = 256 << 20;
/// Of components that are attached to each other.
const MAX_CHAIN: usize = 64;
/// Finding a line takes a pass over the text.
const MAX_WARNINGS: usize = 50;
const PROPERTIES: [&str; 11] = [
    "SplineCurves",
    "bClosedLoop",
    "DefaultUpVector",
    "AttachParent",
    "RelativeLocation",
    "RelativeRotation",
    "RelativeScale3D",
    "bAbsoluteLocation",
    "bAbsoluteRotation",
    "bAbsoluteScale",
    "ActorLabel",
];
const AS_IN_BLUEPRINT: &str =
    "Unreal leaves out what is the same as in the Blueprint, so move a point and copy it again";

#[cfg(feature = "files")]
pub fn open(path: &Path, inputs: &mut crate::Inputs) -> Result<Imported> {
    parse(path, &inputs.read(path, MAX_CLIPBOARD_BYTES)?)
}

/// `bytes` are UTF-8, or what their byte order mark says. There is at least one spline in the result.
pub fn parse(path: &Path, bytes: &[u8]) -> Result<Imported> {
    let text = decode(bytes).map_err(|why| Diagnostic::new(path, why))?;
    let source = Source { path, text: &text };
    let blocks = Blocks::read(&source, &PROPERTIES)?;
    let mut reader = Reader { source: &source, blocks: &blocks, imported: Imported::default() };
    let mut spline_counts = List::filled(blocks.list.len(), 0);
    let splines = blocks.list.iter().filter(|block| block.properties.get("SplineCurves").is_some());
    splines.filter_map(|block| block.actor).for_each(|actor| spline_counts[actor] += 1);
    for block in &blocks.list {
        if let Some(curves) = block.properties.get("SplineCurves") {
            let name = match block.actor {
                Some(actor) if spline_counts[actor] > 1 => format!("{}.{}", label(&blocks.list[actor]), block.name),
                actor => label(actor.map_or(block, |actor| &blocks.list[actor])),
            };
            let shape = reader.shape(block, curves)?;
            reader.imported.add(&name, shape, |message| source.error(block.line, message));
        } else if block.class.ends_with("SplineComponent") {
            reader.warn(block.line, &format!("this spline has no `SplineCurves`. {AS_IN_BLUEPRINT}"));
        }
    }
    let mut imported = reader.imported;
    imported.is_from_unreal = true;
    if imported.splines.is_empty() {
        return Err(imported.warnings.into_iter().next().map_or_else(|| no_spline(&source), Box::new));
    }
    Ok(imported)
}

fn no_spline(source: &Source) -> Box<Diagnostic> {
    let hint = "expected text copied out of Unreal, with `SplineCurves=` after a `Begin Object`";
    source.error(source.text.trim_start().lines().next().unwrap_or(source.text), format!("holds no spline; {hint}"))
}

fn label(block: &Block) -> String {
    let label = block.properties.get("ActorLabel").map_or_else(|| block.name.clone(), |label| label.string());
    if label.is_empty() { "spline".to_owned() } else { label }
}

struct Reader<'a> {
    source: &'a Source<'a>,
    blocks: &'a Blocks<'a>,
    imported: Imported,
}

impl Reader<'_> {
    fn warn(&mut self, place: &str, message: &str) {
        if self.imported.warnings.len() < MAX_WARNINGS {
            self.imported.warnings.push(*self.source.error(place, message));
        }
    }

    fn shape(&mut self, block: &Block, written: Value) -> Result<Shape> {
        let curves = written.members()?;
        let [positions, rotations, scales, table] =
            ["Position", "Rotation", "Scale", "ReparamTable"].map(|name| Curve::read(&curves, name));
        let (positions, rotations, scales) = (positions?, rotations?, scales?);
        if positions.keys.is_empty() {
            return Err(written.error(format!("has no points under `Position`. {AS_IN_BLUEPRINT}")));
        }
        let default_up = block.properties.vector("DefaultUpVector", DVec3::Z)?;
        let point = |(i, &key): (usize, &Value)| point(key, rotations.keys.get(i), scales.keys.get(i), default_up);
        let points = positions.keys.iter().enumerate().map(point).try_gather()?;

        // Both flags are left out if the Blueprint has them, but the table of a loop runs to one key more.
        let last_key = table?.keys.last().map(Value::members).transpose()?.and_then(|row| row.get("OutVal"));
        let runs_round =
            last_key.map(|key| key.number()).transpose()?.is_some_and(|key| key.round() == points.len() as f64);
        let closed = runs_round || positions.is_looped || block.properties.is_true("bClosedLoop");
        let shape = Shape { points, closed, transform: self.world_transform(block, 0)? };
        shape.check(&Space::NATIVE).map_err(|error| written.error(error.to_string()))?;
        if shape.transform.scale.abs().min_element() < 1.0 / MAX_SCALE {
            return Err(self.source.error(block.line, "its scale in the world is zero, or all but zero"));
        }
        Ok(shape)
    }

    /// As Unreal composes it: scales multiply axis by axis, and never shear.
    fn world_transform(&mut self, block: &Block, depth: usize) -> Result<Transform> {
        let properties = &block.properties;
        let [pitch, yaw, roll] = properties.numbers("RelativeRotation", ["Pitch", "Yaw", "Roll"], [0.0; 3])?;
        let own = Transform {
            position: properties.vector("RelativeLocation", DVec3::ZERO)?,
            rotation: Rotation { roll, pitch, yaw }.to_quat(),
            scale: properties.vector("RelativeScale3D", DVec3::ONE)?,
        };
        let Some(link) = properties.get("AttachParent").filter(|link| !link.text.eq_ignore_ascii_case("None")) else {
            return Ok(own);
        };
        let Some(parent) = self.blocks.find(&link.string(), block.actor) else {
            self.warn(link.text, "the parent is not in the text, so the spline keeps its place relative to it");
            return Ok(own);
        };
        if depth == MAX_CHAIN {
            return Err(link.error(format!("the parents form a circle, or a chain of more than {MAX_CHAIN}")));
        }
        let parent = self.world_transform(parent, depth + 1)?;
        let follows = |flag| !properties.is_true(flag);
        Ok(Transform {
            position: if follows("bAbsoluteLocation") { parent.apply(own.position) } else { own.position },
            rotation: if follows("bAbsoluteRotation") { parent.rotation * own.rotation } else { own.rotation },
            scale: if follows("bAbsoluteScale") { parent.scale * own.scale } else { own.scale },
        })
    }
}

#[derive(Default)]
struct Curve<'a> {
    keys: Vec<Value<'a>>,
    is_looped: bool,
}

impl<'a> Curve<'a> {
    fn read(curves: &Members<'a>, name: &str) -> Result<Self> {
        let Some(curve) = curves.get(name) else { return Ok(Self::default()) };
        let curve = curve.members()?;
        let mut keys = curve.get("Points").map(|points| points.members()).transpose()?.unwrap_or_default().0;
        // Only the first key can be written as nothing, since the others have an `InVal`.
        keys.pop_if(|last| last.text.is_empty());
        Ok(Self { keys, is_looped: curve.is_true("bIsLooped") })
    }
}

/// The stored tangents are kept, because each version of Unreal has its own rules for them.
fn point(key: Value, rotation: Option<&Value>, scale: Option<&Value>, default_up: DVec3) -> Result<Point> {
    let key = key.members()?;
    // A mode's name ends its value, which may be as long as the text and so is not copied whole.
    let end_of = |text: &str| text[text.floor_char_boundary(text.len().saturating_sub(40))..].to_ascii_lowercase();
    let kind = match key.get("InterpMode") {
        None => PointType::Linear,
        Some(mode) => match end_of(mode.text).rsplit("cim_").next().unwrap_or_default() {
            "linear" => PointType::Linear,
            "constant" => PointType::Constant,
            "curveauto" | "curveuser" | "curvebreak" | "curveautoclamped" => PointType::Curve,
            _ => return Err(mode.error("expected CIM_Linear, CIM_Constant or one of the four CIM_Curve modes")),
        },
    };
    let rotation = rotation.map(Value::members).transpose()?.unwrap_or_default();
    let rotation = DQuat::from_array(rotation.numbers("OutVal", ["X", "Y", "Z", "W"], [0.0, 0.0, 0.0, 1.0])?);
    let up = (rotation * default_up).try_normalize().filter(|up| !up.abs_diff_eq(DVec3::Z, 1e-9));
    Ok(Point {
        kind,
        arrive: Some(key.vector("ArriveTangent", DVec3::ZERO)?),
        leave: Some(key.vector("LeaveTangent", DVec3::ZERO)?),
        up,
        scale: scale.map_or(Ok(DVec3::ONE), |scale| scale.members()?.vector("OutVal", DVec3::ZERO))?,
        ..Point::at(key.vector("OutVal", DVec3::ZERO)?)
    })
}
