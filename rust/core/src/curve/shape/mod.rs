//! Shapes without dragging points: a stack of generators and modifiers, copying, and aligning ends.
//!
//! All are pure functions from points to points, so a failed one leaves its spline as it was.

mod bank;
mod coaster;
mod drawing;
mod fitted;
mod ground;
mod joining;
mod loops;
pub(super) mod marks;
mod modifiers;
mod plain;
mod road;
mod round;
mod simplify;
mod step;

use std::fmt::Display;

use drawing::Drawing;
use glam::DVec3;
pub use step::{Form, Kind, MAX_LIST, Parameter, Step, Unit};

use crate::base::check;
use crate::base::hash::{hash, id_from_name};
use crate::base::limits::{MAX_POINTS, MAX_SPLINE_LENGTH};
use crate::base::memory::{Gather, List};
use crate::model::settings::{Point, SplineSettings};
use crate::{Error, HostGround, Result, Space, Transform, WarningCode, WorldSettings};

pub const MAX_STEPS: usize = 64;
/// Of the points that one step is asked for.
const MOST_POINTS: usize = 100_000;
/// Of a length among the parameters: 100 km.
const MOST_LENGTH: f64 = 1e7;

/// Hosts see this order, so new kinds go at the end.
pub const KINDS: &[&Kind] = &[
    plain::Line::KIND,
    plain::Ellipse::KIND,
    plain::Rectangle::KIND,
    plain::Polygon::KIND,
    plain::Spiral::KIND,
    plain::Lemniscate::KIND,
    loops::VerticalLoop::KIND,
    loops::LoopTrack::KIND,
    coaster::RollerCoaster::KIND,
    road::Road::KIND,
    modifiers::Distribute::KIND,
    modifiers::Tilt::KIND,
    ground::Ground::KIND,
    loops::InsertLoops::KIND,
    round::Round::KIND,
    bank::Bank::KIND,
    simplify::Simplify::KIND,
];

/// A spline without its style, in the host's axes and units.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub points: Vec<Point>,
    pub closed: bool,
    /// Where it is in the world. The points are local to it.
    pub transform: Transform,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepWarning {
    pub code: WarningCode,
    /// The step's place in the stack.
    pub step: usize,
    pub message: String,
}

/// What a step may use beside its parameters and the shape, which it gets in our axes and units.
struct Context<'a> {
    world: &'a WorldSettings,
    ground: Option<&'a dyn HostGround>,
    /// The step that is running, and its kind.
    step: (usize, &'static str),
    warnings: List<StepWarning>,
}

impl Context<'_> {
    fn warn(&mut self, code: WarningCode, message: impl Display) {
        let (step, kind) = self.step;
        self.warnings.push(StepWarning { code, step, message: format!("step {step} ({kind}): {message}") });
    }
}

impl Shape {
    pub fn check(&self, space: &Space) -> Result<()> {
        check_transform(self.transform, space)?;
        check::list("points", &self.points, MAX_POINTS, |point| point.check(space))
    }

    /// Runs the steps that are on, from first to last. An error's field starts with `steps[N]`.
    pub fn run(
        &self,
        steps: &[Step],
        world: &WorldSettings,
        ground: Option<&dyn HostGround>,
    ) -> Result<(Self, Vec<StepWarning>)> {
        let space = world.space();
        check::count("steps", steps.len(), MAX_STEPS)?;
        self.check(&space)?;

        let mut shape = self.to_native(&space);
        let warnings = shape.run_native(steps, world, ground)?;
        // The host keeps these points as its own.
        shape.points.iter_mut().for_each(|point| point.is_inserted = false);
        Ok((self.edited(&shape, &space), warnings.into()))
    }

    /// Does the same in place, for a shape in our axes and units.
    pub(super) fn run_native(
        &mut self,
        steps: &[Step],
        world: &WorldSettings,
        ground: Option<&dyn HostGround>,
    ) -> Result<List<StepWarning>> {
        let mut context = Context { world, ground, step: (0, ""), warnings: List::new() };
        let first = steps.iter().rposition(|step| step.enabled && step.kind.is_generator).unwrap_or(0);
        for (index, step) in steps.iter().enumerate().filter(|(_, step)| step.enabled) {
            context.step = (index, step.kind.name());
            if index < first {
                let generator = steps[first].kind.name();
                let message = format_args!("step {first} ({generator}) replaces all its points");
                context.warn(WarningCode::StepOverwritten, message);
            } else {
                self.apply(step, &mut context).map_err(|error| error.within(format_args!("steps[{index}]")))?;
            }
        }
        Ok(context.warnings)
    }

    fn apply(&mut self, step: &Step, context: &mut Context) -> Result<()> {
        if !step.kind.is_generator && self.points.len() < 2 {
            let (kind, count) = (step.kind.name(), self.points.len());
            return Err(Error::invalid("", format!("{kind} needs 2 points or more, found {count}; add a generator")));
        }
        (step.kind.run)(step, self, context)?;
        self.check_result()
    }

    /// Parameters that are each in range can still add up to more than a spline may be.
    fn check_result(&self) -> Result<()> {
        self.check(&Space::NATIVE)
            .map_err(|error| Error::invalid("", format!("its result is out of range: {error}")))?;
        let chords: f64 = self.points.windows(2).map(|pair| pair[0].position.distance(pair[1].position)).sum();
        if chords > MAX_SPLINE_LENGTH {
            return Err(Error::invalid("", format!("its result is longer than {} km", MAX_SPLINE_LENGTH / 1e5)));
        }
        Ok(())
    }

    /// Points count from 1, so that what is pinned to one stays there when a size changes.
    fn replace(&mut self, drawing: Drawing) {
        self.points = (1..).zip(drawing.points).map(|(id, point)| Point { id, ..point }).gather();
        self.closed = drawing.closed;
    }

    pub fn to_native(&self, space: &Space) -> Self {
        let transform = space.transform_from_host(&self.transform);
        Self {
            points: self.points.iter().map(|point| point.to_native(space)).gather(),
            closed: self.closed,
            transform: Transform { rotation: transform.rotation.normalize(), ..transform },
        }
    }

    pub fn to_host(&self, space: &Space) -> Self {
        let convert = |point: &Point| Point {
            scale: space.scale_to_host(point.scale),
            radius: point.radius.map(|radius| space.length_to_host(radius)),
            ..mapped(point, |v| space.position_to_host(v) + 0.0, |up| space.direction_to_host(up) + 0.0)
        };
        let points = self.points.iter().map(convert).gather();
        Self { points, closed: self.closed, transform: space.transform_to_host(&self.transform) }
    }

    /// `native` for the host. Units do not convert back exactly, so what has not changed keeps its bits.
    fn edited(&self, native: &Self, space: &Space) -> Self {
        let mut shape = Self { transform: self.transform, ..native.to_host(space) };
        for ((point, new), old) in shape.points.iter_mut().zip(&native.points).zip(&self.points) {
            let was = old.to_native(space);
            if (new.position, new.arrive, new.leave, new.up) == (was.position, was.arrive, was.leave, was.up) {
                (point.position, point.arrive, point.leave, point.up) = (old.position, old.arrive, old.leave, old.up);
            }
        }
        shape
    }
}

fn check_transform(transform: Transform, space: &Space) -> Result<()> {
    SplineSettings { transform, ..SplineSettings::default() }.check_in(space)
}

/// Refuses a transform that nothing can be brought into from the world.
pub(super) fn check_invertible(transform: &Transform) -> Result<()> {
    if transform.scale.abs().min_element() < 1e-9 {
        return Err(Error::invalid("", "the spline's transform has a scale of zero"));
    }
    Ok(())
}

/// `point`, with `vector` applied to its position and tangents.
pub(super) fn mapped(point: &Point, vector: impl Fn(DVec3) -> DVec3, up: impl Fn(DVec3) -> DVec3) -> Point {
    let (arrive, leave) = (point.arrive.map(&vector), point.leave.map(&vector));
    Point { position: vector(point.position), arrive, leave, up: point.up.map(up), ..*point }
}

/// A point's `up` for a direction of any length: none where it is the default.
fn own_up(up: DVec3) -> Option<DVec3> {
    up.try_normalize().filter(|up| !up.abs_diff_eq(DVec3::Z, 1e-12))
}

/// Gives the id of a new point, from what makes it and from the ids of its neighbours. It fits the 53 bits that a
/// script's numbers hold. Beside a point without an id it is zero, and so comes from the new point's position too.
fn derived_id(maker: &str, neighbours: [u64; 2], ordinal: usize) -> u64 {
    let id = hash([id_from_name(maker), neighbours[0], neighbours[1], ordinal as u64]) >> 11;
    if neighbours.contains(&0) { 0 } else { id.max(1) }
}

/// From 0 to 1, the same on every computer.
fn random(seed: usize, index: usize) -> f64 {
    (hash([seed as u64, index as u64]) >> 11) as f64 / (1_u64 << 53) as f64
}
