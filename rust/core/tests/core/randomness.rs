//! Draws are uniform, independent, and tied to their piece for good.

use crate::scenes::everything_random;
use crate::support::*;

fn with_random(random: Random, layer: Layer) -> Layer {
    Layer { random, seed: 7, ..layer }
}

#[test]
fn the_hash_never_changes() {
    let random =
        Random { offset: RandomOffset { y: Interval::new(0.0, 1.0), ..RandomOffset::default() }, ..Random::default() };
    let layout = straight(3.5).with(with_random(random, line(100.0))).with(with_random(random, curve(100.0))).build();
    let bits = |value: f64| (value * f64::from(1 << 24)) as u32;
    let drawn: Vec<_> = instances(&layout).iter().map(|piece| bits(piece.position.y)).collect();
    assert_eq!(drawn, [4_920_692, 16_119_094, 8_685_543, 13_883_244]);
    assert!(segments(&layout).iter().map(|segment| bits(segment.start.position[1])).eq(drawn));
}

#[test]
fn draws_are_uniform_and_independent() {
    let unit = Interval::new(0.0, 1.0);
    let random = Random {
        scale: RandomScale { x: unit, y: unit, z: unit, ..RandomScale::default() },
        offset: RandomOffset { x: Interval::ZERO, y: unit, z: unit },
        ..Random::default()
    };
    let draws = |seed| instances(&straight(400.0).with(Layer { random, seed, ..line(1.0) }).build());
    let (first, second) = (draws(0), draws(1));
    let series: Vec<Vec<f64>> = vec![
        first.iter().map(|piece| piece.scale.x).collect(),
        first.iter().skip(1).map(|piece| piece.scale.x).collect(),
        second.iter().map(|piece| piece.scale.x).collect(),
        first.iter().map(|piece| piece.scale.y).collect(),
        first.iter().map(|piece| piece.scale.z).collect(),
        first.iter().map(|piece| piece.position.y).collect(),
        first.iter().map(|piece| piece.position.z).collect(),
    ];
    for (i, a) in series.iter().enumerate() {
        for b in &series[..i] {
            let mut cells = [0.0; 256];
            a.iter()
                .zip(b)
                .take(40_000)
                .for_each(|(a, b)| cells[(a * 16.0) as usize * 16 + (b * 16.0) as usize] += 1.0);
            let chi_square: f64 = cells.iter().map(|count| (count - 156.25_f64).powi(2) / 156.25).sum();
            assert!((170.0..350.0).contains(&chi_square), "{chi_square}, with 255 degrees of freedom");
        }
    }
}

#[test]
fn surviving_pieces_are_unchanged() {
    let only_offsets = Random { offset: everything_random().offset, ..Random::default() };
    let layer = with_random(only_offsets, line(100.0));
    let before = instances(&straight(30.0).with(layer.clone()).build());

    let hidden =
        instances(&straight(30.0).with(Layer { hidden: vec![Range::new(0.0, 700.0)], ..layer.clone() }).build());
    assert_eq!(hidden, before[7..]);
    let longer = instances(&Scene::new(along_x(PointType::Linear, &[0.0, 30.0, 90.0])).with(layer.clone()).build());
    assert_eq!(longer[..30], before[..30]);
    let all_groups = instances(&straight(30.0).with(with_random(everything_random(), layer)).build());
    assert!(all_groups.iter().map(|piece| piece.position).eq(before.iter().map(|piece| piece.position)));
}

#[test]
fn equal_seeds_draw_equal_values_and_either_seed_changes_them() {
    let layer = with_random(everything_random(), line(100.0));
    let mut scene = straight(5.0).with(layer.clone()).with(layer.clone()).with(Layer { seed: 8, ..layer });
    let pieces = instances(&scene.build());
    let pieces: Vec<_> = pieces.into_iter().map(|piece| Placed { layer: 0, ..piece }).collect();
    assert!(pieces[..6] == pieces[6..12] && pieces[..6] != pieces[12..]);
    scene.settings.seed = 1;
    assert_ne!(instances(&scene.build())[..6], pieces[..6]);
}

#[test]
fn random_rotation_adds_to_the_layers() {
    let fixed = |angle| Interval::new(angle, angle);
    let rotation =
        RandomRotation { roll: fixed(100.0), pitch: fixed(-35.0), yaw: fixed(400.0), ..RandomRotation::default() };
    let layer = Layer { rotation: Rotation { roll: 5.0, pitch: 10.0, yaw: 15.0 }, ..line(100.0) };
    let pieces = instances(&straight(1.0).with(with_random(Random { rotation, ..Random::default() }, layer)).build());
    assert_same_rotation(pieces[0].rotation, Rotation { roll: 105.0, pitch: -25.0, yaw: 415.0 }.to_quat(), 1e-5);
}

#[test]
fn flips_give_half_or_quarter_turns() {
    for (flip_x, flip_y, wanted) in
        [(true, false, vec![0, 180]), (false, true, vec![0, 180]), (true, true, vec![0, 90, 180, 270])]
    {
        let random =
            Random { rotation: RandomRotation { flip_x, flip_y, ..RandomRotation::default() }, ..Random::default() };
        let pieces = instances(&straight(99.0).with(with_random(random, line(100.0))).build());
        let yaw = |piece: &Placed| {
            ((piece.rotation * DVec3::X).truncate().to_angle().to_degrees().round() as i32).rem_euclid(360)
        };
        assert!(pieces.iter().map(yaw).collect::<std::collections::BTreeSet<_>>().into_iter().eq(wanted));
    }
}

#[test]
fn random_scale_is_never_negative_and_leaves_the_step_alone() {
    let scale = RandomScale { uniform: Interval::new(-1.0, 2.0), ..RandomScale::default() };
    let pieces =
        instances(&straight(50.0).with(with_random(Random { scale, ..Random::default() }, line(100.0))).build());
    assert!(pieces.iter().all(|piece| piece.scale == DVec3::splat(piece.scale.x.max(0.0))));
    assert!(pieces.iter().any(|piece| piece.scale.x == 0.0) && pieces.iter().any(|piece| piece.scale.x > 1.5));
    assert_close(pieces[20].position.x, 2050.0, 0.001);
}

#[test]
fn curve_scales_can_match_at_either_end() {
    for (same_ends, match_previous) in [(true, false), (false, false), (false, true)] {
        let scale =
            RandomScale { uniform: Interval::new(0.5, 2.0), same_ends, match_previous, ..RandomScale::default() };
        let layer = with_random(Random { scale, ..Random::default() }, curve(100.0));
        for pair in segments(&straight(9.0).with(layer).build()).windows(2) {
            assert_eq!(pair[1].start.scale == pair[1].end.scale, same_ends);
            assert_eq!(pair[1].start.scale == pair[0].end.scale, match_previous);
        }
    }
}

#[test]
fn random_x_moves_a_line_piece_straight_and_a_curve_piece_along_the_curve() {
    let random = Random {
        offset: RandomOffset { x: Interval::new(300.0, 300.0), ..RandomOffset::default() },
        ..Random::default()
    };
    let ring = circle(400.0, DVec3::X, DVec3::Y);
    let layout = ring.with(with_random(random, line(100.0))).with(with_random(random, curve(100.0))).build();
    let center = DVec3::Y * 400.0;
    assert_close(instances(&layout)[3].position.distance(center), 500.0, 0.01);
    assert_close(segments(&layout)[3].start.distance, 600.0, 1e-6);
    assert_close(center.distance(segments(&layout)[3].start.position.into()), 400.0, 0.01);
}
