//! Bent pieces whose verticals stay vertical.

use glam::{DQuat, DVec3, dvec3};
use splinelay_core::geometry::Contents;
use splinelay_core::settings::*;

use crate::support::*;
use crate::triangles::*;

/// A panel of 200 by 10 by 150 cm, around its middle.
fn panels() -> Layer {
    Layer {
        mesh: mesh(box_def(dvec3(200.0, 10.0, 150.0))),
        plumb: true,
        fitting: Fitting { fit: Fit::Stretch, ..Fitting::default() },
        ..Layer::default()
    }
}

fn flagged(scene: &Scene) -> Vec<Triangles> {
    write_all(&plan(&scene.build(), Contents::Flagged, None))
}

#[test]
fn on_a_slope_a_panel_is_a_parallelogram() {
    let scene = Scene::new(points(PointType::Linear, &[[0.0; 3], [10.0, 0.0, 4.0]]));
    let baked = flagged(&scene.with(Layer { offset: dvec3(0.0, 0.0, 75.0), ..panels() }));
    assert_close(baked.iter().map(Triangles::volume).sum(), 1000.0 * 10.0 * 150.0, 100.0);
    let normals = [DVec3::X, DVec3::Y, dvec3(-0.4, 0.0, 1.0).normalize()];
    for (at, &normal) in baked.iter().flat_map(|part| part.positions.iter().zip(&part.normals)) {
        assert_close((at.z - 0.4 * at.x - 75.0).abs(), 75.0, 0.01);
        assert_close(at.x, (at.x / 200.0).round() * 200.0, 0.01);
        assert!(normals.iter().any(|wanted| wanted.dot(widen(normal)).abs() > 0.9999), "{normal:?}");
    }
}

#[test]
fn sides_are_vertical_in_the_world_through_banks_and_corners() {
    let mut winding = points(PointType::Curve, &[[0.0; 3], [9.0, 3.0, 3.0], [18.0, 0.0, 1.0], [20.0, 9.0, 5.0]]);
    (winding[1].roll, winding[2].kind) = (20.0, PointType::Linear);
    let mut scene = Scene::new(winding).with(Layer { offset: dvec3(0.0, 10.0, 30.0), ..panels() });
    scene.settings.transform.rotation = DQuat::from_rotation_x(0.2);
    let baked = flagged(&scene);
    let rise = |&normal: &[f32; 3]| (scene.settings.transform.rotation * widen(normal)).z.abs();
    let (sides, tops): (Vec<_>, Vec<_>) =
        baked.iter().flat_map(|part| &part.normals).map(rise).partition(|&it| it < 0.3);
    assert!(sides.len() > 200 && tops.len() > 100);
    sides.into_iter().for_each(|rise| assert_close(rise, 0.0, 1e-3));
}

#[test]
fn a_plumb_fence_stays_on_the_edge_of_a_banked_road() {
    let mut scene = straight(10.0).with(Layer { offset: dvec3(0.0, 400.0, 0.0), ..panels() });
    scene.points.iter_mut().for_each(|point| point.roll = 30.0);
    for segment in segments(&scene.build()) {
        assert_near(DVec3::from(segment.start.position).with_x(0.0), dvec3(0.0, 200.0 * 3_f64.sqrt(), -200.0), 1e-3);
    }
}
