//! Upright and transported frames.

use std::f64::consts::TAU;

use PointType::*;
use fastrand::Rng;

use crate::scenes::*;
use crate::support::*;

/// How far Y turns about X from one frame to the next, in degrees.
fn twist([x, y, _]: [DVec3; 3], [next_x, next_y, next_z]: [DVec3; 3]) -> f64 {
    let carried = DQuat::from_rotation_arc(x, next_x) * y;
    carried.dot(next_z).atan2(carried.dot(next_y)).to_degrees()
}

fn twists(layout: &Layout, count: usize) -> Vec<f64> {
    let frames: Vec<_> = stations(layout, count).map(|distance| axes(layout, distance)).collect();
    frames.windows(2).map(|pair| twist(pair[0], pair[1])).collect()
}

#[test]
fn a_vertical_line_has_y_to_the_right() {
    for height in [10.0, -10.0] {
        let scene = Scene::new(points(Curve, &[[0.0; 3], [0.0, 0.0, height]]));
        let layout = scene.with(line(100.0)).with(Layer { vertical_align: true, ..line(100.0) }).build();
        let (along, aligned) = (&instances(&layout)[..11], &instances(&layout)[11..]);
        along.iter().for_each(|piece| assert_near(piece.rotation * DVec3::Y, DVec3::Y, 1e-5));
        aligned.iter().for_each(|piece| assert_same_rotation(piece.rotation, DQuat::IDENTITY, 1e-5));
    }
}

#[test]
fn a_vertical_loop_never_flips_wherever_it_starts() {
    for start in 0..24 {
        let mut scene = circle(500.0, DVec3::X, DVec3::Z).with(line(10.0));
        scene.points.rotate_left(start);
        let pieces = instances(&scene.build());
        let right = pieces[0].rotation * DVec3::Y;
        assert_close(right.y.abs(), 1.0, 1e-6);
        pieces.iter().for_each(|piece| assert_near(piece.rotation * DVec3::Y, right, 1e-5));
    }
}

#[test]
fn a_vertical_square_keeps_its_y_round_the_corners() {
    for start in 0..4 {
        let mut corners = points(Linear, &[[0.0; 3], [5.0, 0.0, 0.0], [5.0, 0.0, 5.0], [0.0, 0.0, 5.0]]);
        corners.rotate_left(start);
        let layout = Scene::new(corners).closed().build();
        stations(&layout, 41).for_each(|at| assert_near(axes(&layout, at)[1], axes(&layout, 0.0)[1], 1e-9));
    }
}

#[test]
fn transport_spreads_the_seam_along_the_loop() {
    let corners = [[0.0; 3], [10.0, 0.0, 0.0], [10.0, 10.0, 0.0], [10.0, 10.0, 10.0]];
    let layout = Scene::new(points(Curve, &corners)).closed().transported().build();
    assert_close(layout.length(), 4972.0, 0.05);
    assert_near(axes(&layout, layout.length())[1], axes(&layout, 0.0)[1], 1e-9);
    let twists = twists(&layout, 4000);
    let total: f64 = twists.iter().sum();
    assert_close(total.abs(), 69.94, 0.01);
    twists.iter().for_each(|&each| assert_close(each, total / 4000.0, 2e-4));
}

#[test]
fn a_ramp_banks_only_when_transported() {
    let ramp = Scene::new(bezier([[0.0; 3], [3.0, 0.0, 0.0], [5.0, 2.0, -1.0], [5.0, 5.0, -1.0]]));
    let (upright, transported) = (ramp.build(), ramp.transported().build());
    stations(&upright, 100).for_each(|at| assert_close(axes(&upright, at)[1].z, 0.0, 1e-12));
    assert_near(axes(&transported, 0.0)[1], DVec3::Y, 1e-9);
    assert_close(axes(&transported, upright.length())[1].z.abs().asin().to_degrees(), 11.89, 0.01);
}

#[test]
fn transport_along_a_helix_undoes_its_torsion() {
    let (radius, rise) = (300.0, 150.0);
    let helix = sampled(97, TAU / 48.0, |a| dvec3(radius * a.cos(), radius * a.sin(), rise * a));
    let layout = Scene::new(helix.clone()).transported().build();
    let (end, level) = (axes(&layout, layout.length()), axes(&Scene::new(helix).build(), layout.length()));
    let torsion = 720.0 * rise / radius.hypot(rise);
    assert_close((twist(level, end) - torsion + 180.0).rem_euclid(360.0), 180.0, 0.02);
}

#[test]
fn upright_frames_are_level_or_turned_over_and_change_only_gradually_where_steep() {
    let mut steep_scenes = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let tall = |_| Point { kind: Smooth, ..Point::at(vector(rng, 1000.0) * dvec3(0.5, 0.15, 1.0)) };
        let mut scene = Scene::new((0..6).map(tall).collect());
        scene.settings.closed = seed % 2 == 0;
        let layout = scene.build();
        let frames: Vec<_> = stations(&layout, 6000).map(|distance| axes(&layout, distance)).collect();
        let is_steep = |frame: &[DVec3; 3]| frame[0].z.abs() > 10_f64.to_radians().cos();
        steep_scenes += usize::from(frames.iter().any(is_steep));

        frames.iter().filter(|frame| !is_steep(frame)).for_each(|frame| assert_close(frame[1].z, 0.0, 1e-9));
        assert!(frames.iter().find(|frame| !is_steep(frame)).unwrap()[2].z > 0.0, "seed {seed} starts upside down");
        for stretch in frames.chunk_by(|a, b| is_steep(a) && is_steep(b)).filter(|stretch| stretch.len() > 1) {
            let turned: f64 = stretch.windows(2).map(|pair| twist(pair[0], pair[1])).sum();
            assert!(turned.abs() <= if scene.settings.closed { 180.1 } else { 90.1 }, "seed {seed} turns {turned}");
        }
        // Wherever the frame turns fast, it must do so without a jump.
        for (i, _) in frames.windows(2).enumerate().filter(|(_, pair)| pair[0][1].distance(pair[1][1]) > 0.3) {
            let near = |k: usize| axes(&layout, layout.length() * (i as f64 + k as f64 / 2000.0) / 6000.0);
            assert!((0..2000).all(|k| near(k)[1].distance(near(k + 1)[1]) < 0.3), "seed {seed} jumps");
        }
        if scene.settings.closed {
            assert_near(frames[6000][1], frames[0][1], 1e-6);
        }
    }
    assert!(steep_scenes > 100);
}

#[test]
fn opposite_ups_do_not_flip_the_frame() {
    let mut points = along_x(Linear, &[0.0, 10.0]);
    points[1].up = Some(DVec3::NEG_Z);
    assert!(twists(&Scene::new(points).build(), 500).iter().all(|twist| twist.abs() < 1e-6));
}

#[test]
fn the_roll_does_not_unwind_across_the_seam() {
    let mut scene = circle(1000.0, DVec3::X, DVec3::Y);
    (0..).zip(&mut scene.points).for_each(|(i, point)| point.roll = 30.0 * f64::from(i));
    twists(&scene.build(), 720).into_iter().for_each(|each| assert_close(each, 1.0, 0.01));
}
