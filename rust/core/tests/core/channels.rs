//! Channels, what they drive, and custom data.

use fastrand::Rng;
use splinelay_core::geometry::{Contents, Stream, Target};

use crate::scenes::between;
use crate::support::*;
use crate::triangles::*;

fn reading(name: &str, layer: Layer) -> Layer {
    Layer { custom_data: vec![CustomValue::Channel(name.into())], ..layer }
}

#[test]
fn a_channel_meets_its_keys_and_never_overshoots() {
    for seed in 0..50 {
        let rng = &mut Rng::with_seed(seed);
        let mut keys: Vec<_> =
            (0..6).map(|_| (10.0 * f64::from(rng.u8(..100)) + 5.0, between(rng, -5.0, 5.0))).collect();
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        keys.dedup_by_key(|key| key.0);
        let mut scene = straight(10.0).with(reading("c", line(10.0)));
        scene.channels.push(channel("c", &keys));
        scene.channels[0].keys.reverse();
        for piece in instances(&scene.build()) {
            let before = keys.iter().rfind(|key| key.0 <= piece.distance + 1e-3).unwrap_or(&keys[0]).1;
            let after = keys.iter().find(|key| key.0 >= piece.distance - 1e-3).unwrap_or(&keys[keys.len() - 1]).1;
            assert!((before.min(after) - 1e-6..=before.max(after) + 1e-6).contains(&piece.custom_data[0].into()));
        }
    }
}

#[test]
fn a_closed_splines_channel_goes_round() {
    let mut scene = circle(1000.0, DVec3::X, DVec3::Y).with(reading("c", fitted(Fit::Stretch, line(10.0))));
    let length = scene.build().length();
    scene.channels.push(channel("c", &[(length * 0.25, 0.0), (length * 0.75, 8.0)]));
    let values: Vec<_> = instances(&scene.build()).iter().map(|piece| piece.custom_data[0]).collect();
    assert_close((values[0] + values[values.len() - 1]).into(), 8.0, 1e-4);
    assert_close(values[0].into(), 4.0, 0.05);
}

#[test]
fn one_channel_widens_a_road_and_moves_its_kerb_and_posts() {
    let slab = |width| Layer { mesh: mesh(box_def(dvec3(500.0, width, 10.0))), tolerance: 0.2, ..Layer::default() };
    let aside = |plus| vec![Drive { plus, ..drive("width", DriveTarget::OffsetY, 0.5) }];
    let mut scene =
        straight(40.0).with(Layer { drives: vec![drive("width", DriveTarget::ScaleY, 1.0 / 600.0)], ..slab(600.0) });
    scene.layers.extend([Layer { drives: aside(10.0), ..slab(20.0) }, Layer { drives: aside(50.0), ..line(100.0) }]);
    scene.channels.push(channel("width", &[(1000.0, 600.0), (3000.0, 1000.0)]));
    let share = |x: f64| ((x - 1000.0) / 2000.0).clamp(0.0, 1.0);
    let half = |x: f64| 300.0 + 200.0 * share(x) * share(x) * (3.0 - 2.0 * share(x));
    let slope = |x: f64| 0.6 * share(x) * (1.0 - share(x));

    let layout = scene.build();
    let [road, kerb] = &write_all(&plan(&layout, Contents::Segments, None))[..] else { panic!() };
    assert!(road.positions.len() > 8 * 24);
    for (at, normal) in road.positions.iter().zip(&road.normals).filter(|(_, normal)| normal[1] > 0.5) {
        assert_close(at.y, half(at.x), 0.01);
        assert_near(widen(*normal), dvec3(-slope(at.x), 1.0, 0.0).normalize(), 1e-3);
    }
    for (at, _) in kerb.positions.iter().zip(&kerb.normals).filter(|(_, normal)| normal[1] < -0.5) {
        assert_close(at.y, half(at.x), 0.01);
    }
    for post in instances(&layout) {
        assert_close(post.position.y, half(post.position.x) + 50.0, 0.01);
        assert_near(post.rotation * DVec3::X, dvec3(1.0, slope(post.position.x), 0.0).normalize(), 1e-5);
    }
    scene.layers.drain(..1);
    for end in segments(&scene.build()).iter().map(|segment| segment.end) {
        assert_near(widen(end.tangent).normalize(), dvec3(1.0, slope(end.position[0]), 0.0).normalize(), 1e-5);
    }
}

#[test]
fn a_driven_scale_leaves_fitted_pieces_their_length() {
    for fit in [Fit::Stretch, Fit::Drop, Fit::Chord] {
        let drives = vec![drive("size", DriveTarget::Scale, 1.0)];
        let mut scene = straight(9.0).with(Layer { drives, ..fitted(fit, line(300.0)) });
        scene.channels.push(channel("size", &[(0.0, 2.0)]));
        let scales: Vec<_> = instances(&scene.build()).iter().map(|piece| piece.scale).collect();
        assert_eq!(scales, [dvec3(1.0, 2.0, 2.0); 3], "{fit:?}");
    }
}

#[test]
fn a_layer_can_ignore_the_points_scale_and_roll() {
    let mut scene = straight(10.0);
    scene.points.iter_mut().for_each(|point| (point.roll, point.scale) = (30.0, DVec3::splat(2.0)));
    let plain = Layer { mesh: mesh(box_def(DVec3::splat(100.0))), offset: dvec3(0.0, 50.0, 20.0), ..Layer::default() };
    for mode in [LayerMode::Line, LayerMode::Curve] {
        let layer = Layer { mode, use_point_roll: false, use_point_scale: false, ..plain.clone() };
        let unrolled = bake(&straight(10.0).with(layer.clone()));
        assert_eq!(bake(&scene.clone().with(layer.clone())), unrolled);
        assert_ne!(bake(&scene.clone().with(Layer { use_point_roll: true, ..layer.clone() })), unrolled);
        assert_ne!(bake(&scene.clone().with(Layer { use_point_scale: true, ..layer })), unrolled);
    }
}

#[test]
fn custom_data_reaches_runs_and_vertices() {
    let random = || CustomValue::Random(Interval::new(2.0, 3.0));
    let custom_data =
        vec![CustomValue::Constant(7.0), random(), random(), CustomValue::Distance, CustomValue::Channel("c".into())];
    for mode in [LayerMode::Line, LayerMode::Curve] {
        let layer = Layer {
            mode,
            mesh: mesh(box_def(DVec3::splat(100.0))),
            custom_data: custom_data.clone(),
            ..Layer::default()
        };
        let mut scene = straight(3.0).with(fitted(Fit::Drop, layer));
        scene.channels.push(channel("c", &[(0.0, 4.0)]));
        let layout = scene.build();
        let (run, geometry) = (layout.run(0, 0).unwrap(), plan(&layout, Contents::Merged, None));
        let mut halves = [[[f32::NAN; 4]; 72]; 2];
        let target =
            Target { custom_data: halves.each_mut().map(|half| Some(Stream::packed(half))), ..Target::default() };
        geometry.write(vec![target], &Serial).unwrap();
        assert_eq!((layout.group(0).unwrap().custom_data_count, run.custom_data.len()), (5, 15));
        for (i, &[constant, first, second, distance, read]) in run.custom_data.as_chunks().0.iter().enumerate() {
            assert_eq!((constant, distance, read), (7.0, 50.0 + 100.0 * i as f32, 4.0));
            assert!(first != second && (2.0..3.0).contains(&first) && (2.0..3.0).contains(&second));
            assert_eq!(
                halves.map(|half| half[24 * i + 23]),
                [[constant, first, second, distance], [read, 0.0, 0.0, 0.0]]
            );
        }
    }
}

#[test]
fn an_unknown_channel_is_named_and_drives_nothing() {
    let layer = Layer {
        name: "kerb".into(),
        drives: vec![drive("widht", DriveTarget::Scale, 2.0)],
        ..reading("wet", line(100.0))
    };
    let layout = straight(3.0).with(layer).build();
    let messages: Vec<_> = layout.warnings().map(|warning| (warning.code, warning.message)).collect();
    let unknown = |message| (WarningCode::UnknownChannel, message);
    assert_eq!(messages[0], unknown("layer \"kerb\": the spline has no channel named \"widht\""));
    assert_eq!(messages[1], unknown("layer \"kerb\": the spline has no channel named \"wet\""));
    assert!(instances(&layout).iter().all(|piece| piece.scale == DVec3::ONE && piece.custom_data == [0.0]));
}
