//! Several meshes in a layer, and corners.

use splinelay_core::geometry::Contents;

use crate::support::*;
use crate::triangles::*;

fn tagged(tag: char, weight: f64, piece: Piece) -> Piece {
    Piece { tag: Some(tag), weight, ..piece }
}

fn of_pieces(sequence: &str, pieces: Vec<Piece>) -> Layer {
    Layer { name: "fence".into(), mode: LayerMode::Line, sequence: sequence.into(), pieces, ..Layer::default() }
}

#[test]
fn a_sequence_repeats_and_picks_by_weight() {
    let gate = Piece { length: Some(400.0), offset: dvec3(3.0, 9.0, 0.0), scale: DVec3::splat(2.0), ..piece(100.0, 3) };
    let pieces = vec![tagged('a', 3.0, piece(100.0, 1)), tagged('a', 1.0, piece(100.0, 2)), tagged('é', 1.0, gate)];
    let layout = straight(6000.0).with(of_pieces("aaé", pieces)).build();
    let all = instances(&layout);
    for (i, [a, b, gate]) in all.as_chunks().0.iter().enumerate() {
        assert!(a.mesh < 3 && b.mesh < 3 && gate.mesh == 3 && gate.scale.y == 2.0);
        assert_near(b.position, DVec3::X * (600.0 * i as f64 + 150.0), 0.01);
        assert_near(gate.position, dvec3(600.0 * i as f64 + 403.0, 9.0, 0.0), 0.01);
    }
    assert_eq!(layout.groups().len(), 3);
    // Of 2,000, a quarter with a deviation of 19.
    assert_close(all.iter().filter(|piece| piece.mesh == 2).count() as f64, 500.0, 70.0);
}

#[test]
fn a_blank_keeps_its_place() {
    let blank = tagged('-', 1.0, Piece { length: Some(250.0), ..Piece::default() });
    let all = instances(&straight(5.0).with(of_pieces("a-", vec![tagged('a', 1.0, piece(100.0, 1)), blank])).build());
    assert_eq!(all.iter().map(|piece| (piece.index, piece.position.x)).collect::<Vec<_>>(), [(0, 50.0), (2, 400.0)]);
}

#[test]
fn a_pick_from_nothing_is_an_error_that_names_the_layer() {
    let error = |layer| straight(5.0).spline().set_layers(vec![layer]).unwrap_err().to_string();
    let a = |weight| vec![tagged('a', weight, piece(100.0, 1))];
    assert_eq!(error(of_pieces("ab", a(1.0))), "layers[0].sequence: no piece has the tag 'b' in layer \"fence\"");
    assert_eq!(
        error(of_pieces("", a(0.0))),
        "layers[0].pieces: the weights of the pieces are all zero in layer \"fence\""
    );
    assert!(error(of_pieces("a", a(0.0))).contains("tagged 'a' are all zero"));
}

fn bent_at_a_corner(last: [f64; 3]) -> Scene {
    Scene::new(points(PointType::Linear, &[[0.0; 3], [10.0, 0.0, 0.0], last]))
}

#[test]
fn posts_stand_at_the_ends_and_on_the_mitre() {
    let post = cap(Role::First);
    let pieces = [Role::First, Role::Corner, Role::Last].map(|role| Piece { role, ..post.clone() }).into();
    let mut scene = bent_at_a_corner([10.0, 10.0, 0.0]).with(restarting(Restart::Corner, of_pieces("", pieces)));
    (scene.layers[0].offset, scene.layers[0].sections.start_padding) = (dvec3(77.0, -100.0, 0.0), 1500.0);
    for (facing, ahead) in
        [(Facing::Bisect, dvec3(1.0, 1.0, 0.0)), (Facing::Arriving, DVec3::X), (Facing::Leaving, DVec3::Y)]
    {
        scene.layers[0].pieces[1].facing = facing;
        let layout = scene.build();
        let [first, corner, last] = &instances(&layout)[..] else { panic!() };
        assert_eq!((layout.groups().len(), corner.role, corner.distance), (1, Role::Corner, 1000.0));
        assert_near(first.position, dvec3(0.0, -100.0, 0.0), 1e-3);
        assert_near(corner.position, dvec3(1100.0, -100.0, 0.0), 1e-3);
        assert_near(corner.rotation * DVec3::X, ahead.normalize(), 1e-5);
        assert_near(last.position, dvec3(1100.0, 1000.0, 0.0), 1e-3);
    }
}

#[test]
fn posts_stay_upright_beside_bent_pieces_too() {
    for layer in [curve(100.0), line(100.0)] {
        let slope = Scene::new(points(PointType::Linear, &[[0.0; 3], [10.0, 0.0, 5.0]]));
        let pieces = vec![cap(Role::First), cap(Role::Last)];
        let all = instances(&slope.with(Layer { pieces, vertical_align: true, ..layer }).build());
        assert_eq!(all.iter().filter(|piece| piece.role != Role::Ordinary).count(), 2);
        all.iter().for_each(|piece| assert_near(piece.rotation * DVec3::Z, DVec3::Z, 1e-6));
    }
}

#[test]
fn settings_that_do_nothing_are_warned_of() {
    let stepped = Fitting { step: Some(200.0), ..Fitting::default() };
    for (layer, words) in [
        (
            Layer { far: true, ..curve(100.0) },
            "`far` does nothing, because it is only for rigid pieces; set `mode` to line",
        ),
        (
            Layer { pieces: vec![cap(Role::Corner)], ..line(100.0) },
            "`pieces[0].role` is corner, which is only used where the layer restarts",
        ),
        (Layer { fitting: stepped, spacing: 5.0, ..line(100.0) }, "spacing"),
    ] {
        let layout = straight(5.0).with(layer).build();
        assert_eq!(warnings(&layout), ["setting_ignored"]);
        assert!(layout.warnings().all(|warning| warning.message.contains(words)), "{words}");
    }
}

#[test]
fn posts_take_room_only_if_they_ask() {
    for (takes_room, wanted, first) in
        [(false, [0.0, 1000.0, 1000.0, 2000.0], 0.0), (true, [20.0, 990.0, 1010.0, 1980.0], 10.0)]
    {
        let pieces = [Role::First, Role::Corner, Role::Last].map(|role| Piece { takes_room, ..cap(role) }).into();
        let layer = restarting(Restart::Corner, fitted(Fit::Stretch, Layer { pieces, ..curve(1000.0) }));
        let layout = bent_at_a_corner([10.0, 10.0, 0.0]).with(layer).build();
        let ends = segments(&layout).into_iter().flat_map(|segment| [segment.start.distance, segment.end.distance]);
        assert_eq!(
            (ends.map(f64::round).collect::<Vec<_>>(), instances(&layout)[0].position.x),
            (wanted.into(), first)
        );
    }
}

fn wall(length: f64, restart: Restart) -> Layer {
    restarting(
        restart,
        fitted(Fit::Stretch, Layer { mesh: mesh(box_def(dvec3(length, 200.0, 50.0))), ..Layer::default() }),
    )
}

/// The area of the triangles that face up, as seen from above. None may be turned over.
fn top_area(baked: &[Triangles]) -> f64 {
    let area = |part: &Triangles| -> f64 {
        let tops = part
            .corners()
            .filter(|corners| part.normals[corners[0]][2] > 0.9)
            .map(|corners| corners.map(|i| part.positions[i]));
        tops.map(|[a, b, c]| (b - a).cross(c - a).z / 2.0).inspect(|&area| assert!(area > -0.5, "{area}")).sum()
    };
    baked.iter().map(area).sum()
}

#[test]
fn a_corner_is_mitred_wherever_the_pieces_meet_it() {
    for (length, restart) in
        [(200.0, Restart::Never), (300.0, Restart::Corner), (300.0, Restart::Never), (30.0, Restart::Point)]
    {
        let baked = bake(&bent_at_a_corner([10.0, 10.0, 0.0]).with(wall(length, restart)));
        let positions: Vec<_> = baked.iter().flat_map(|part| part.positions.clone()).collect();
        for corner in [dvec3(900.0, 100.0, 25.0), dvec3(1100.0, -100.0, 25.0)] {
            let meeting: Vec<_> = positions.iter().filter(|at| at.distance(corner) < 0.01).collect();
            assert!(meeting.len() >= 4 && meeting.iter().all(|at| *at == meeting[0]), "{length} {restart:?}");
        }
        assert_close(top_area(&baked), 2000.0 * 200.0, 5.0);
        assert!(positions.iter().all(|at| (at.y.abs() < 100.01 || at.x > 899.99) && at.x < 1100.01 && at.y > -100.01));
    }
}

#[test]
fn a_closed_splines_seam_is_mitred_too() {
    let square =
        Scene::new(points(PointType::Linear, &[[0.0; 3], [10.0, 0.0, 0.0], [10.0, 10.0, 0.0], [0.0, 10.0, 0.0]]))
            .closed();
    for restart in [Restart::Never, Restart::Corner] {
        let baked = bake(&square.clone().with(Layer { offset: dvec3(0.0, -150.0, 0.0), ..wall(250.0, restart) }));
        assert_close(top_area(&baked), 1500.0 * 1500.0 - 1100.0 * 1100.0, 10.0);
    }
}

#[test]
fn a_sharp_corner_is_bevelled_without_a_spike() {
    for last in [[0.0, 1.0, 0.0], [2.0, 6.0, 0.0]] {
        let scene = bent_at_a_corner(last);
        let leaving = DVec3::from(last) * 100.0 - DVec3::X * 1000.0;
        for restart in [Restart::Never, Restart::Corner] {
            let baked = bake(&scene.clone().with(wall(300.0, restart)));
            let wedge = 100.0 * 100.0 * leaving.normalize().y / 2.0;
            assert_close(top_area(&baked), (1000.0 + leaving.length()) * 200.0 + wedge, 0.02 * wedge + 5.0);
            assert!(
                baked
                    .iter()
                    .flat_map(|part| &part.positions)
                    .all(|at| at.x <= 1000.0 + 100.0 * leaving.normalize().y + 0.01)
            );
        }
    }
}

#[test]
fn meshes_with_fewer_lods_are_in_every_lod_of_a_chunk() {
    let mut detailed = box_def(DVec3::splat(100.0));
    detailed.parts.push(MeshPart { lod: 1, ..detailed.parts[0].clone() });
    let pieces = [('a', detailed), ('b', box_def(DVec3::splat(100.0)))]
        .map(|(tag, def)| tagged(tag, 1.0, Piece { mesh: mesh(def), ..Piece::default() }));
    let layout = straight(4.0).with(Layer { mode: LayerMode::Curve, ..of_pieces("ab", pieces.into()) }).build();
    let baked = write_all(&plan(&layout, Contents::Segments, None));
    assert_eq!(baked.iter().map(|part| (part.lod, part.positions.len())).collect::<Vec<_>>(), [(0, 96), (1, 96)]);
}
