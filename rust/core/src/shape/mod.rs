//! Shapes without dragging points: a stack of generators and modifiers, copying, and aligning ends.
//!
//! All are pure functions from points to points, so a failed one leaves its spline as it was.

mod flat;
mod step;

use std::ffi::CStr;
use std::sync::Arc;

pub use step::{Form, Kind, MAX_LIST, Parameter, Step, Unit};

use crate::limits::MAX_POINTS;
use crate::settings::{Point, SplineSettings, check};
use crate::{Level, Result, Space, Transform, World};

pub const MAX_STEPS: usize = 64;
/// Of the points that one step is asked for.
const MOST_POINTS: usize = 100_000;
/// Of a length among the parameters: 100 km.
const MOST_LENGTH: f64 = 1e7;

/// In the order of the documentation. New kinds go at the end.
pub const KINDS: &[&Kind] = &[flat::Line::KIND];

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
    pub code: &'static CStr,
    /// The step's place in the stack.
    pub step: usize,
    pub message: String,
}

/// What a generator makes.
struct Drawing {
    points: Vec<Point>,
    closed: bool,
}

/// What a step may use beside its parameters and the shape, which it gets in our axes and units.
struct Context {
    step: usize,
    warnings: Vec<StepWarning>,
}

impl Context {
    fn replace(&mut self, shape: &mut Shape, drawing: Drawing) {
        shape.points = (1..).zip(drawing.points).map(|(id, point)| Point { id, ..point }).collect();
        shape.closed = drawing.closed;
    }
}

impl Shape {
    pub fn check(&self, space: &Space) -> Result<()> {
        SplineSettings { transform: self.transform, ..SplineSettings::default() }.check(space)?;
        check::list("points", &self.points, MAX_POINTS, |point| point.check(space))
    }

    pub fn run(&self, steps: &[Step], world: &World, _: Option<&Arc<Level>>) -> Result<(Self, Vec<StepWarning>)> {
        let (mut shape, mut context) = (self.clone(), Context { step: 0, warnings: Vec::new() });
        for (index, step) in steps.iter().enumerate().filter(|(_, step)| step.enabled) {
            context.step = index;
            (step.kind.run)(step, &mut shape, &mut context)?;
        }
        Ok((shape.to_host(&world.space()), context.warnings))
    }

    pub fn to_native(&self, _: &Space) -> Self {
        self.clone()
    }

    pub fn to_host(&self, _: &Space) -> Self {
        self.clone()
    }

    pub fn copied_to(&self, _: Transform, _: &Space) -> Result<Self> {
        Ok(self.clone())
    }

    pub fn aligned_to(&self, _: &Self, _: &Space) -> Result<Self> {
        Ok(self.clone())
    }
}
