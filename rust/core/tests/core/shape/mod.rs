//! The shape stack, judged by the layouts of what it makes.

mod any;
mod generators;
mod joining;
mod modifiers;

use std::sync::Arc;

use splinelay_core::shape::{Shape, Step};

use crate::support::*;

pub fn step(kind: &str, settings: &[(&str, &[f64])]) -> Step {
    let mut step = Step::new(kind).unwrap();
    settings.iter().for_each(|(name, values)| step.set(name, values).unwrap());
    step
}

/// Runs steps that give no warning.
pub fn run(shape: &Shape, steps: &[Step]) -> Shape {
    let (shape, warnings) = shape.run(steps, &World::default(), None).unwrap();
    assert_eq!(warnings, []);
    shape
}

fn make(kind: &str, settings: &[(&str, &[f64])]) -> Shape {
    run(&Shape::default(), &[step(kind, settings)])
}

fn refusal(shape: &Shape, steps: &[Step]) -> String {
    shape.run(steps, &World::default(), None).unwrap_err().to_string()
}

fn open(points: Vec<Point>) -> Shape {
    Shape { points, ..Shape::default() }
}

fn lay_out(shape: &Shape) -> Arc<Layout> {
    let mut scene = Scene::new(shape.points.clone());
    scene.settings.closed = shape.closed;
    scene.build()
}

fn position(layout: &Layout, distance: f64) -> DVec3 {
    layout.transform_at(distance).unwrap().position
}

fn positions(layout: &Layout, count: usize) -> Vec<DVec3> {
    stations(layout, count).map(|distance| position(layout, distance)).collect()
}

fn distance_of(layout: &Layout, point: &Point) -> f64 {
    layout.station_distance(Station::Point { id: point.id, plus: 0.0 }).unwrap()
}

/// Halves a stretch until its frame turns little, which a kink or a flip never does.
fn find_jump(layout: &Layout, from: f64, to: f64) -> Option<f64> {
    let [a, b] = [from, to].map(|distance| layout.transform_at(distance).unwrap().rotation);
    let middle = (from + to) / 2.0;
    match a.angle_between(b) {
        ..0.2 => None,
        _ if to - from < 1e-5 => Some(middle),
        _ => find_jump(layout, from, middle).or_else(|| find_jump(layout, middle, to)),
    }
}

/// No kink, no flip, the right way up at every point, and a closed one closes.
#[track_caller]
fn assert_smooth(shape: &Shape, what: &str) {
    let layout = lay_out(shape);
    assert_eq!(warnings(&layout), [""; 0], "{what}");
    let mut distances: Vec<_> = shape.points.iter().map(|point| distance_of(&layout, point)).collect();
    for (point, &distance) in shape.points.iter().zip(&distances) {
        let [arrive, leave] =
            [point.arrive.or(point.leave), point.leave.or(point.arrive)].map(|v| v.unwrap().normalize());
        assert!(arrive.distance(leave) < 1e-6, "{what}: a kink at point {}", point.id);
        let unrolled =
            layout.transform_at(distance).unwrap().rotation * DQuat::from_rotation_x(point.roll.to_radians());
        assert!(
            (unrolled * DVec3::Z).dot(point.up.unwrap_or(DVec3::Z)) > 0.0,
            "{what}: turned over at point {}",
            point.id
        );
    }
    distances.extend(shape.closed.then(|| layout.length()));
    for span in distances.windows(2) {
        let at = |eighth: u8| span[0] + (span[1] - span[0]) * f64::from(eighth) / 8.0;
        assert_eq!((0..8).find_map(|i| find_jump(&layout, at(i), at(i + 1))), None, "{what}: the frame jumps");
    }
    if shape.closed {
        let [start, end] = [0.0, layout.length()].map(|distance| layout.transform_at(distance).unwrap());
        assert!(start.position.distance(end.position) < 1e-3, "{what}: the ends are apart");
        assert!(start.rotation.angle_between(end.rotation) < 1e-3, "{what}: the frames do not meet");
    }
}
