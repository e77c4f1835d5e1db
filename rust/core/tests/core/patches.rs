//! Patches against closed forms, and against the rule that a closed set of them has no open edge.

use std::collections::BTreeMap;

use glam::{DVec4, Vec4, dvec2};
use splinelay_core::patch::*;

use crate::support::*;

/// Right-handed, Z up and anticlockwise, so that a triangle's cross product is its normal.
const MAP: Space = Space { right: Axis::NegativeY, winding: Winding::CounterClockwise, ..Space::NATIVE };

fn grid(columns: usize, rows: usize, segments: Segments, position: impl Fn(usize, usize) -> DVec3) -> Patch {
    let point = |index: usize| {
        let (column, row) = (index / rows, index % rows);
        ControlPoint { position: position(column, row), uv: dvec2(column as f64, -(row as f64)), color: DVec4::ONE }
    };
    Patch { columns, rows, points: (0..columns * rows).map(point).collect(), segments: [segments; 2] }
}

fn flat(segments: Segments) -> Patch {
    grid(3, 3, segments, |i, j| dvec3(100.0 * i as f64, 100.0 * j as f64, 0.0))
}

/// Exactly z = (x² + xy) / 200 over a square of 200.
fn quadric(segments: Segments) -> Patch {
    let height = |i: usize, j: usize| [0.0, 0.0, 200.0][i] + 50.0 * (i * j) as f64;
    grid(3, 3, segments, |i, j| dvec3(100.0 * i as f64, 100.0 * j as f64, height(i, j)))
}

fn height_on_quadric(p: DVec3) -> f64 {
    (p.x * p.x + p.x * p.y) / 200.0
}

/// The editors' ball: closed around, and collapsed at both poles.
fn ball(segments: Segments) -> Patch {
    let around = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1], [1, 0]];
    let meridian = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1]];
    grid(9, 5, segments, |i, j| {
        let ([x, y], [radius, z]) = (around[i], meridian[j]);
        dvec3((x * radius).into(), (y * radius).into(), z.into()) * 100.0
    })
}

fn try_in(space: Space, patches: &[Patch], position: f64) -> Result<Vec<PatchMesh>> {
    let world = World::new(WorldSettings { space, ..WorldSettings::default() })?;
    tessellate(&world, patches, &Tolerances { position, ..Tolerances::default() }, &Serial)
}

fn meshes(patches: &[Patch]) -> Vec<PatchMesh> {
    try_in(MAP, patches, 1.0).unwrap()
}

fn one(patch: Patch) -> PatchMesh {
    meshes(&[patch]).remove(0)
}

fn triangles(mesh: &PatchMesh) -> impl Iterator<Item = [DVec3; 3]> {
    mesh.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|index| widen(mesh.positions[index as usize])))
}

/// The edges, by their ends' bits, that are not walked once in each direction.
fn open_edges(meshes: &[PatchMesh]) -> Vec<[DVec3; 2]> {
    let mut balance = BTreeMap::new();
    for [a, b, c] in meshes.iter().flat_map(triangles) {
        for edge in [[a, b], [b, c], [c, a]] {
            let [from, to] = edge.map(|end| end.to_array().map(f64::to_bits));
            balance.entry((from.min(to), from.max(to))).or_insert((0, edge)).0 += if from < to { 1 } else { -1 };
        }
    }
    balance.into_values().filter(|&(balance, _)| balance != 0).map(|(_, edge)| edge).collect()
}

#[test]
fn a_fixed_grid_lies_on_its_quadratic_surface() {
    let mesh = one(Patch { segments: [Segments::Fixed(5), Segments::Fixed(3)], ..quadric(Segments::Automatic) });
    assert_eq!((mesh.positions.len(), mesh.indices.len()), (6 * 4, 5 * 3 * 6));
    for (index, position) in mesh.positions.iter().enumerate() {
        let (p, [u, v]) = (widen(*position), [(index / 4) as f64 / 5.0, (index % 4) as f64 / 3.0]);
        assert_near(p, dvec3(200.0 * u, 200.0 * v, height_on_quadric(p)), 1e-4);
        let [slope_x, slope_y] = [(2.0 * p.x + p.y) / 200.0, p.x / 200.0];
        assert_near(widen(mesh.normals[index]), dvec3(-slope_x, -slope_y, 1.0).normalize(), 1e-6);
        let tangent = Vec4::from(mesh.tangents[index]).as_dvec4();
        assert!(tangent.abs_diff_eq(dvec3(1.0, 0.0, slope_x).normalize().extend(1.0), 1e-6));
        assert_eq!(mesh.uvs[index], [(2.0 * u) as f32, (-2.0 * v) as f32]);
    }
}

#[test]
fn the_bitangent_runs_along_v_only_in_left_handed_axes() {
    for (space, wanted) in [(Space::NATIVE, 1.0), (MAP, -1.0), (Space::GLTF, -1.0)] {
        for v_per_y in [1.0, -1.0] {
            let mut patch = flat(Segments::Fixed(1));
            patch.points.iter_mut().for_each(|point| point.uv.y = v_per_y * point.position.y);
            let mesh = try_in(space, &[patch], 1.0).unwrap().remove(0);
            let tangent = Vec4::from(mesh.tangents[0]).as_dvec4();
            let bitangent = widen(mesh.normals[0]).cross(tangent.truncate()) * tangent.w;
            assert_near(bitangent, DVec3::Y * v_per_y * wanted, 1e-6);
        }
    }
}

#[test]
fn automatic_triangles_stay_within_the_tolerance_and_waste_little() {
    for tolerance in [5.0, 1.0, 0.1] {
        let mesh = try_in(MAP, &[quadric(Segments::Automatic)], tolerance).unwrap().remove(0);
        let probes = triangles(&mesh).flat_map(|[a, b, c]| [a + b, b + c, c + a].map(|sum| sum / 2.0));
        let worst = probes.map(|p| (p.z - height_on_quadric(p)).abs()).fold(0.0, f64::max);
        assert!((tolerance / 3.0..=tolerance).contains(&worst), "{worst} for {tolerance}");
    }
    assert_eq!(one(flat(Segments::Automatic)).indices.len(), 6);
}

#[test]
fn colours_take_the_bezier_weights_and_refine_a_flat_patch() {
    for segments in [Segments::Fixed(4), Segments::Automatic] {
        let mut patch = flat(segments);
        patch.points[4].color = DVec4::new(0.0, 1.0, 1.0, 0.5);
        patch.points[6].color.y = 0.0;
        let mesh = one(patch);
        assert!(mesh.positions.len() >= 25);
        for (position, color) in mesh.positions.iter().zip(&mesh.colors) {
            let (u, v) = (position[0] / 200.0, position[1] / 200.0);
            let (middle, corner) = (4.0 * u * (1.0 - u) * v * (1.0 - v), u * u * (1.0 - v) * (1.0 - v));
            assert!(Vec4::from(*color).abs_diff_eq(1.0 - Vec4::new(middle, corner, 0.0, middle / 2.0), 1e-6));
        }
    }
}

#[test]
fn the_editors_reading_has_the_control_points_as_vertices() {
    let patch = ball(Segments::ControlPoints);
    let positions: Vec<_> = patch.points.iter().map(|point| point.position.as_vec3().to_array()).collect();
    assert_eq!(one(patch).positions, positions);
}

#[test]
fn a_ball_is_closed_with_its_volume_and_has_normals_at_its_poles() {
    let mesh = one(ball(Segments::Fixed(48)));
    assert_eq!(open_edges(std::slice::from_ref(&mesh)), Vec::<[DVec3; 2]>::new());
    // A slice of radius r has the area 10r²/3, and r = 1 - t² where z = 2t - t².
    let volume: f64 = triangles(&mesh).map(|[a, b, c]| a.dot(b.cross(c)) / 6e6).sum();
    assert_close(volume, 2.0 * (10.0 / 3.0) * (11.0 / 15.0), 5e-3);
    assert!(triangles(&mesh).all(|[a, b, c]| (b - a).cross(c - a).dot(a) > 0.0));
    for (position, normal) in mesh.positions.iter().zip(&mesh.normals).filter(|(p, _)| p[2].abs() == 100.0) {
        assert_near(widen(*normal), widen(*position) / 100.0, 1e-3);
    }
}

#[test]
fn a_cap_with_collapsed_edges_faces_one_way_and_a_line_is_empty() {
    let bevel = [[0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [64, 0], [64, 64], [0, 64]];
    let disc = [[-9, 0], [-9, 9], [0, 9], [-9, -9], [0, 0], [9, 9], [0, -9], [9, -9], [9, 0]];
    for cap in [bevel, disc] {
        let position = |i: usize, j: usize| dvec3(cap[3 * i + j][0].into(), cap[3 * i + j][1].into(), 7.0);
        let mesh = one(grid(3, 3, Segments::Fixed(4), position));
        assert_eq!(mesh.normals, [[0.0, 0.0, 1.0]; 25]);
    }
    let line = grid(3, 3, Segments::Fixed(4), |i, j| dvec3(0.1, 0.7, 0.3) * (i * i + 5 * j) as f64);
    assert_eq!(meshes(&[line, grid(3, 3, Segments::Automatic, |_, _| DVec3::ONE)]), vec![PatchMesh::default(); 2]);
}

/// The two halves of a 3 × 3 patch's columns, by de Casteljau's rule.
fn halves(patch: &Patch, t: f64) -> [Patch; 2] {
    [0, 2].map(|first| {
        grid(3, 3, Segments::Automatic, |i, j| {
            let [a, b, c] = [0, 3, 6].map(|column| patch.points[column + j].position);
            let (left, right) = (a.lerp(b, t), b.lerp(c, t));
            [a, left, left.lerp(right, t), right, c][first + i]
        })
    })
}

#[test]
fn pieces_of_a_ball_meet_without_cracks_however_they_are_cut_and_turned() {
    let mut random = fastrand::Rng::with_seed(8);
    let whole = ball(Segments::Automatic);
    for _ in 0..40 {
        let mut patches = Vec::new();
        for piece in 0..8 {
            let (column, row, turns) = (piece / 2 * 2, piece % 2 * 2, random.usize(..4));
            let patch = grid(3, 3, Segments::Automatic, |i, j| {
                let (i, j) = (0..turns).fold((i, j), |(i, j), _| (j, 2 - i));
                whole.points[(column + i) * 5 + row + j].position + dvec3(3000.3, -0.7, 11.1)
            });
            patches.extend(if random.bool() { halves(&patch, 0.2 + 0.6 * random.f64()).to_vec() } else { vec![patch] });
        }
        for patch in &mut patches {
            patch.segments =
                [0; 2].map(|_| if random.bool() { Segments::Automatic } else { Segments::Fixed(random.u32(1..9)) });
            patch.points[random.usize(..9)].color.x = random.f64();
        }
        assert_eq!(open_edges(&meshes(&patches)), Vec::<[DVec3; 2]>::new());
    }
}

#[test]
fn a_coarse_neighbour_gains_only_a_fan_and_rounding_in_a_file_opens_no_crack() {
    let beside = grid(3, 3, Segments::Fixed(16), |i, j| dvec3(200.001 + 100.0 * i as f64, 100.0 * j as f64, 0.0));
    let both = meshes(&[flat(Segments::Automatic), beside]);
    assert_eq!([both[0].indices.len() / 3, both[1].indices.len() / 3], [16 + 3, 2 * 16 * 16]);
    assert!(triangles(&both[0]).all(|[a, b, c]| (b - a).cross(c - a).z > 0.0));
    assert!(!open_edges(&both).iter().any(|edge| edge.iter().all(|end| (end.x - 200.0).abs() < 1.0)));
}

#[test]
fn every_space_gets_the_same_surface_with_its_front_on_the_same_side() {
    let reference = one(quadric(Segments::Automatic));
    for space in [Space::NATIVE, Space::GLTF, Space { winding: Winding::Clockwise, ..Space::GLTF }] {
        let mut patch = quadric(Segments::Automatic);
        let convert = |position| space.position_to_host(MAP.position_from_host(position));
        patch.points.iter_mut().for_each(|point| point.position = convert(point.position));
        let mesh = try_in(space, &[patch], 1.0).unwrap().remove(0);
        for (index, &normal) in reference.normals.iter().enumerate() {
            assert_near(widen(mesh.positions[index]), convert(widen(reference.positions[index])), 1e-4);
            assert_near(widen(mesh.normals[index]), convert(widen(normal)).normalize(), 1e-6);
        }
        assert_eq!(mesh.indices == reference.indices, space.winding == Winding::CounterClockwise);
    }
}

#[test]
fn the_bits_are_pinned_for_every_thread_count() {
    let patches = [ball(Segments::Automatic), quadric(Segments::Fixed(7)), flat(Segments::ControlPoints)];
    for executor in [&Serial as &dyn Executor, &Threads(3)] {
        let meshes = tessellate(&World::default(), &patches, &Tolerances::default(), executor).unwrap();
        assert_eq!(meshes.iter().fold(0, |all, mesh| all ^ mesh.hash), 0x6bc0_41ee_9086_03f0);
    }
}

#[test]
fn bad_and_huge_patches_are_refused() {
    let field = |patch: Patch| try_in(MAP, &[flat(Segments::Automatic), patch], 1.0).unwrap_err().field;
    assert_eq!(field(grid(4, 3, Segments::Automatic, |_, _| DVec3::ZERO)), "patches[1].columns");
    assert_eq!(field(flat(Segments::Fixed(0))), "patches[1].column_segments");
    assert_eq!(field(Patch { rows: 5, ..flat(Segments::Automatic) }), "patches[1].points");
    assert_eq!(field(grid(3, 3, Segments::Automatic, |_, _| DVec3::NAN)), "patches[1].points[0].position");
    let huge = grid(MAX_SIDE, MAX_SIDE, Segments::Fixed(MAX_SEGMENTS), |i, j| dvec3(i as f64, j as f64, 0.0));
    assert_eq!(try_in(MAP, &[huge], 1.0).unwrap_err().kind, ErrorKind::OverBudget);
    assert_eq!(try_in(MAP, &[], 0.0).unwrap_err().field, "tolerance");

    let strip = |k: usize| grid(3, 3, Segments::Fixed(1), |i, j| dvec3((k + 5000 * i) as f64, j as f64, 0.0));
    let heap = try_in(MAP, &(0..5000).map(strip).collect::<Vec<_>>(), 1.0).unwrap_err();
    assert!(heap.message.contains("overlap"), "{heap}");
}
