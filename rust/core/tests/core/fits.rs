//! What happens to the remainder.

use fastrand::Rng;

use crate::scenes::*;
use crate::support::*;
use crate::triangles::*;

fn boxes(length: f64) -> Layer {
    Layer { mesh: mesh(box_def(dvec3(length, 40.0, 20.0))), ..Layer::default() }
}

fn volume(scene: &Scene) -> f64 {
    bake(scene).iter().map(Triangles::volume).sum()
}

/// Where a piece of a mesh of this length, with its pivot in the middle, starts and ends.
pub fn tips(piece: &Placed, length: f64) -> [DVec3; 2] {
    [-0.5, 0.5].map(|end| piece.position + piece.rotation * DVec3::X * (piece.scale.x * length * end))
}

#[test]
fn a_path_of_50_and_a_mesh_of_3() {
    let lengths = |fit| -> Vec<f64> {
        let found = segments(&straight(50.0).with(fitted(fit, curve(300.0))).build());
        found.iter().map(|segment| segment.end.distance - segment.start.distance).collect()
    };
    assert_eq!(lengths(Fit::Stretch).len(), 17);
    lengths(Fit::Stretch).into_iter().for_each(|length| assert_close(length, 5000.0 / 17.0, 1e-9));
    assert_eq!(lengths(Fit::Drop), [300.0; 16]);
    assert_eq!(lengths(Fit::Cut), [&[300.0; 16][..], &[200.0]].concat());

    let rigid = instances(&straight(50.0).with(fitted(Fit::Stretch, line(300.0))).build());
    assert_eq!(rigid.len(), 17);
    assert_near(tips(&rigid[16], 300.0)[1], DVec3::X * 5000.0, 1e-3);
    for (align, first) in [(Align::Start, 150.0), (Align::Center, 250.0), (Align::End, 350.0)] {
        let layer = Layer { fitting: Fitting { fit: Fit::Drop, align, ..Fitting::default() }, ..line(300.0) };
        assert_close(instances(&straight(50.0).with(layer).build())[0].position.x, first, 1e-3);
    }
}

#[test]
fn a_cut_slices_the_last_piece_and_does_not_squash_it() {
    let scene = straight(5.0).with(fitted(Fit::Cut, boxes(300.0)));
    assert_eq!(segments(&scene.build()).iter().map(|segment| segment.needs_baking).collect::<Vec<_>>(), [0, 1]);
    let [baked] = &bake(&scene)[..] else { panic!() };
    assert_eq!(Bounds::around(baked.positions.clone()).max.x, 500.0);
    // On top, U runs from -1 to 1 along the mesh.
    let tops = (0..baked.positions.len())
        .filter(|&vertex| baked.normals[vertex][2] > 0.5 && baked.positions[vertex].x > 499.0);
    let us: Vec<_> = tops.map(|vertex| baked.uvs[0][vertex][0]).collect();
    assert!(us.len() >= 2 && us.iter().all(|u| (u - 1.0 / 3.0).abs() < 1e-5), "{us:?}");
}

#[test]
fn a_mesh_that_is_made_to_overlap_keeps_its_size() {
    let def =
        MeshDef { parts: vec![box_part(dvec3(-10.0, -20.0, 0.0), dvec3(210.0, 20.0, 20.0), 0)], ..MeshDef::default() };
    let fitting = Fitting { length: Some(200.0), ..Fitting::default() };
    let scene = straight(10.0).with(Layer { mesh: mesh(def), fitting, ..Layer::default() });
    let starts: Vec<_> = segments(&scene.build()).iter().map(|segment| segment.start.distance).collect();
    assert_eq!(starts, [0.0, 200.0, 400.0, 600.0, 800.0]);
    for (i, piece) in bake(&scene)[0].positions.chunks(24).enumerate() {
        let bounds = Bounds::around(piece.iter().copied());
        assert_close(bounds.min.x, 200.0 * i as f64 - 10.0, 0.01);
        assert_close(bounds.size().x, 220.0, 0.01);
    }
    assert_close(volume(&scene), 5.0 * 220.0 * 800.0, 10.0);
}

#[test]
fn a_stretched_ring_has_a_gap_after_each_piece() {
    let ring = circle(1000.0, DVec3::X, DVec3::Y).with(Layer { spacing: 100.0, ..fitted(Fit::Stretch, curve(200.0)) });
    let layout = ring.build();
    let found = segments(&layout);
    assert_eq!(found.len(), 21);
    assert_close(layout.length() - found[20].end.distance, found[1].start.distance - found[0].end.distance, 1e-6);
}

#[test]
fn a_step_stands_pivots_like_actors() {
    let xs = |fit, metres| -> Vec<f64> {
        let layer = Layer { fitting: Fitting { fit, step: Some(400.0), ..Fitting::default() }, ..line(900.0) };
        let all = instances(&straight(metres).with(layer).build());
        all.iter().inspect(|piece| assert_eq!(piece.scale, DVec3::ONE)).map(|piece| piece.position.x.round()).collect()
    };
    assert_eq!(xs(Fit::Clamp, 12.0), [0.0, 400.0, 800.0, 1200.0]);
    assert_eq!(xs(Fit::Clamp, 11.0), [0.0, 400.0, 800.0]);
    assert_eq!(xs(Fit::Stretch, 9.0), [0.0, 450.0, 900.0]);
}

#[test]
fn jitter_varies_each_step_within_its_bounds() {
    let fitting = Fitting { step: Some(100.0), step_jitter: 30.0, ..Fitting::default() };
    let mut scene = straight(500.0).with(Layer { fitting, ..line(10.0) });
    scene.rows.push(ActorRow { class: 1, step: 100.0, step_jitter: 30.0, ..ActorRow::default() });
    let layout = scene.build();
    let all = instances(&layout);
    let steps: Vec<_> =
        all.windows(2).map(|pair| pair[1].position.x - pair[0].position.x).filter(|&step| step > 0.0).collect();
    assert_eq!(steps.len(), all.len() - 2);
    assert!(steps.iter().all(|step| (69.99..130.01).contains(step)));
    assert!(steps.iter().any(|&step| step < 72.0) && steps.iter().any(|&step| step > 128.0));
    let seeds: std::collections::HashSet<_> = layout.runs(1).flat_map(|run| run.seeds).collect();
    assert_eq!(seeds.len(), layout.group(1).unwrap().piece_count);

    scene.layers[0].fitting.step_jitter = 150.0;
    assert_eq!(warnings(&scene.build()), ["jitter_too_large"]);
}

#[test]
fn a_random_start_shifts_the_whole_row_and_not_its_first_post() {
    let starts = (0..40).map(|seed| {
        let fitting = Fitting { step: Some(100.0), start_jitter: 80.0, ..Fitting::default() };
        let all = instances(
            &straight(5.0).with(Layer { fitting, seed, pieces: vec![cap(Role::First)], ..line(10.0) }).build(),
        );
        assert_eq!((all[0].role, all[0].position.x), (Role::First, 0.0));
        assert_close(all[4].position.x - all[1].position.x, 300.0, 1e-3);
        all[1].position.x
    });
    let Bounds { min, max } = Bounds::around(starts.map(DVec3::splat));
    assert!((0.0..10.0).contains(&min.x) && (70.0..=80.0).contains(&max.x));
}

#[test]
fn a_mesh_without_length_is_not_stretched_without_end() {
    for step_jitter in [0.0, 1.0] {
        let fitting = Fitting { fit: Fit::Stretch, step_jitter, ..Fitting::default() };
        let all = instances(&straight(1.0).with(Layer { fitting, spacing: 300.0, ..line(0.0) }).build());
        assert_eq!(
            all.iter().map(|post| (post.distance, post.scale)).collect::<Vec<_>>(),
            [(0.0, DVec3::ONE), (100.0, DVec3::ONE)]
        );
    }
}

#[test]
fn short_chords_on_a_wide_circle_have_their_closed_form() {
    let all = instances(&circle(20_000.0, DVec3::X, DVec3::Y).with(fitted(Fit::Chord, line(10.0))).build());
    assert_eq!(all.len(), (std::f64::consts::PI / libm::asin(5.0 / 20_000.0)) as usize);
    all.windows(2).for_each(|pair| assert_near(tips(&pair[0], 10.0)[1], tips(&pair[1], 10.0)[0], 0.02));
}

#[test]
fn chords_on_the_outer_lane_of_a_ring() {
    let panels = Layer { offset: dvec3(0.0, -200.0, 0.0), ..fitted(Fit::Chord, line(200.0)) };
    let mut scene = circle(1000.0, DVec3::X, DVec3::Y).with(panels);
    let layout = scene.build();
    assert_eq!((instances(&layout).len(), warnings(&layout).len()), (37, 0));

    let filler = |length, from, to| Piece { role: Role::Filler, stretch: Interval::new(from, to), ..piece(length, 2) };
    let remainder = 2400.0 * libm::sin(std::f64::consts::PI - 37.0 * libm::asin(100.0 / 1200.0));
    scene.layers[0].pieces = vec![filler(100.0, 0.5, 1.5), filler(140.0, 0.7, 1.3), filler(130.0, 1.1, 1.2)];
    let all = instances(&scene.build());
    assert_eq!((all.len(), all[37].role), (38, Role::Filler));
    assert_close(all[37].scale.x * 140.0, remainder, 0.05);
    assert_near(tips(&all[37], 140.0)[1], tips(&all[0], 200.0)[0], 0.02);

    scene.layers[0] = Layer { name: "fence".into(), pieces: vec![filler(50.0, 0.9, 1.1)], ..scene.layers[0].clone() };
    let message = scene.build().warnings().next().unwrap().message.to_owned();
    assert_eq!(message, format!("layer \"fence\": no filler covers the gap of {remainder:.1} cm at 61.74 m"));
}

#[test]
fn a_filler_ends_a_dropped_section() {
    let filler = Piece { role: Role::Filler, ..piece(150.0, 2) };
    let found =
        segments(&straight(50.0).with(Layer { pieces: vec![filler], ..fitted(Fit::Drop, curve(300.0)) }).build());
    assert_eq!((found.len(), found[16].start.distance, found[16].end.distance), (17, 4800.0, 5000.0));
}

#[test]
fn measuring_on_the_lane_gives_the_outside_more_pieces() {
    for (offset, radius, count) in [(-200.0, 1200.0, 75), (400.0, 600.0, 38)] {
        let fitting = Fitting { fit: Fit::Stretch, measure: Measure::Offset, ..Fitting::default() };
        let layer = Layer { fitting, offset: dvec3(0.0, offset, 0.0), ..line(100.0) };
        let all = instances(&circle(1000.0, DVec3::X, DVec3::Y).with(layer).build());
        assert_eq!(all.len(), count);
        let angle = std::f64::consts::TAU / count as f64;
        for pair in all.windows(2) {
            assert_close(pair[0].scale.x * 100.0, radius * angle, 0.01);
            assert_close(pair[0].position.distance(pair[1].position), 2.0 * radius * libm::sin(angle / 2.0), 0.01);
        }
    }
}

fn mixed(rng: &mut Rng, mode: LayerMode, fit: Fit) -> Layer {
    let pieces = (1..=rng.u64(1..4)).map(|handle| piece(100.0 * handle as f64, handle)).collect();
    let restart = pick(rng, &[Restart::Never, Restart::Corner, Restart::Point]);
    fitted(fit, restarting(restart, Layer { mode, pieces, seed: rng.u64(..), ..Layer::default() }))
}

#[test]
fn chords_touch_on_any_spline() {
    let mut checked = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let layer = Layer {
            offset: vector(rng, pick(&mut rng.clone(), &[0.0, 150.0])).with_x(0.0),
            ..mixed(rng, LayerMode::Line, Fit::Chord)
        };
        let is_on_path = layer.offset == DVec3::ZERO;
        let layout = Scene { layers: vec![layer], rows: Vec::new(), ..wild_scene(rng, 8, seed % 2 == 0) }.build();
        let ends = |piece: &Placed| tips(piece, 100.0 * piece.mesh as f64);
        for pair in instances(&layout).windows(2).filter(|pair| pair[0].section == pair[1].section) {
            assert_near(ends(&pair[0])[1], ends(&pair[1])[0], 0.02);
            assert!(pair[0].distance <= pair[1].distance + 0.01 && pair[0].scale.x == 1.0);
            if is_on_path {
                let nearest = layout.nearest_distance(ends(&pair[0])[1]).unwrap();
                assert_near(ends(&pair[0])[1], layout.transform_at(nearest).unwrap().position, 0.02);
            }
            checked += 1;
        }
    }
    assert!(checked > 3000, "{checked}");
}

#[test]
fn fitted_sections_end_exactly_and_nothing_overlaps() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (mode, fit) = (pick(rng, &[LayerMode::Line, LayerMode::Curve]), pick(rng, &[Fit::Stretch, Fit::Drop]));
        let mut layer = Layer { spacing: pick(rng, &[0.0, 35.0]), ..mixed(rng, mode, fit) };
        layer.fitting.step_jitter = pick(rng, &[0.0, 60.0]);
        layer.pieces.extend([cap(Role::First), cap(Role::Corner), cap(Role::Last)]);
        let has_gaps = layer.spacing > 0.0;
        let mut scene = Scene { layers: vec![layer], rows: Vec::new(), ..wild_scene(rng, 8, false) };
        scene.settings.closed = false;
        let layout = scene.build();

        let (posts, rigid): (Vec<_>, Vec<_>) =
            instances(&layout).into_iter().partition(|piece| piece.role != Role::Ordinary);
        let rigid =
            rigid.iter().map(|piece| [-50.0, 50.0].map(|end| piece.distance + end * piece.mesh as f64 * piece.scale.x));
        let bent = segments(&layout).into_iter().map(|segment| [segment.start.distance, segment.end.distance]);
        let extents: Vec<_> = rigid.chain(bent).collect();
        assert!(extents.windows(2).all(|pair| pair[0][1] <= pair[1][0] + 0.01), "seed {seed}");
        assert!(extents.iter().all(|[from, to]| *from > -0.01 && *to < layout.length() + 0.01));
        for at in posts.iter().map(|post| post.distance) {
            assert!(!extents.iter().any(|[from, to]| from + 0.01 < at && at < to - 0.01), "seed {seed}");
            let is_touched = extents.iter().flatten().any(|end| (end - at).abs() < 0.01);
            // A piece that keeps its size, and has a section to itself, stands in the middle.
            let is_centred = |[from, to]: &[f64; 2]| {
                has_gaps && posts.iter().any(|post| (from + to - at - post.distance).abs() < 0.02)
            };
            assert!(fit != Fit::Stretch || is_touched || extents.iter().any(is_centred), "seed {seed}");
        }
    }
}

#[test]
fn nothing_hangs_on_a_hairpin_or_coil_narrower_than_a_chord() {
    let hairpin =
        Scene::new(points(PointType::Linear, &[[0.0; 3], [10.0, 0.0, 0.0], [10.0, 0.5, 0.0], [0.0, 0.5, 0.0]]));
    let all = instances(&hairpin.with(fitted(Fit::Chord, line(300.0))).build());
    assert_eq!(all.len(), 6);
    assert_near(tips(&all[3], 300.0)[1], dvec3(900.0 - 87_500_f64.sqrt(), 50.0, 0.0), 0.01);

    let coil = Scene::new(sampled(5000, 1.0, |a| dvec3(50.0 * libm::cos(a), 50.0 * libm::sin(a), 0.0)));
    assert!(instances(&coil.with(fitted(Fit::Chord, line(300.0))).build()).is_empty());
    let pole = Scene::new(points(PointType::Linear, &[[0.0; 3], [0.0, 0.0, 1e5]]));
    assert!(instances(&pole.with(Layer { vertical_align: true, ..fitted(Fit::Chord, line(0.02)) }).build()).is_empty());
}

#[test]
fn listed_pieces_keep_to_the_limits() {
    let mut scene = straight(2e6).with(Layer { max_pieces: 1000, ..fitted(Fit::Chord, line(0.02)) });
    let layout = scene.build();
    assert_eq!((instances(&layout).len(), warnings(&layout)), (1000, vec!["wrong_forward", "too_many_pieces"]));
    scene.layers[0].max_pieces = u32::MAX;
    assert_eq!(scene.spline().rebuild(&Serial).err().unwrap().kind, ErrorKind::OverBudget);
}

#[test]
fn a_fit_that_does_not_suit_the_mode_says_so() {
    let layout = straight(50.0).with(fitted(Fit::Cut, line(300.0))).with(fitted(Fit::Chord, curve(300.0))).build();
    assert_eq!((instances(&layout).len(), segments(&layout).len()), (16, 17));
    assert_eq!(warnings(&layout), ["setting_ignored"; 2]);
}
