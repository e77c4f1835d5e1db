//! Fills: surfaces, rows and scatter, against closed forms and by seeded properties.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::f64::consts::PI;
use std::sync::Arc;

use glam::{DVec2, dvec2};
use splinelay_core::geometry::Contents;

use crate::lofts::outline;
use crate::support::*;
use crate::triangles::{plan, write_chunk};

/// Rolling hills, whose steepest slope is 27°.
struct Hills;

fn hill(place: DVec2) -> f64 {
    2000.0 + 500.0 * (place.x / 1000.0).sin()
}

impl HostGround for Hills {
    fn trace(&self, _: Surfaces, _: u32, rays: &[GroundRay], hits: &mut [GroundHit]) {
        for (GroundRay { origin, length }, hit) in rays.iter().zip(hits) {
            let distance = origin.z - hill(origin.truncate());
            if origin.y < -50_000.0 {
                *hit = GroundHit::NOT_LOADED;
            } else if (0.0..=*length).contains(&distance) && origin.x > -50_000.0 {
                *hit = GroundHit::new(distance, dvec3(-0.5 * (origin.x / 1000.0).cos(), 0.0, 1.0).normalize());
            }
        }
    }
}

#[derive(Clone, Default)]
struct Area {
    scene: Scene,
    name: &'static str,
    fills: Vec<Fill>,
    lofts: Vec<Loft>,
    land: Land,
}

/// The corners are in metres.
fn polygon(corners: &[[f64; 2]]) -> Area {
    let corners: Vec<_> = corners.iter().map(|&[x, y]| [x, y, 0.0]).collect();
    Area { scene: Scene::new(points(PointType::Linear, &corners)).closed(), ..Area::default() }
}

fn rectangle([x, y]: [f64; 2], [far_x, far_y]: [f64; 2]) -> Area {
    polygon(&[[x, y], [far_x, y], [far_x, far_y], [x, far_y]])
}

/// Gives a road of 7 m, with a pavement of 2 m on each side.
fn road(name: &'static str, ends: [[f64; 3]; 2]) -> Area {
    let lofts =
        [[-350.0, 350.0], [-550.0, -350.0], [350.0, 550.0]].map(|[from, to]| outline(&[[from, 0.0], [to, 0.0]]));
    let land = Land { road: Some(Road::default()), ..Land::default() };
    Area { scene: Scene::new(points(PointType::Linear, &ends)), name, lofts: lofts.into(), land, ..Area::default() }
}

fn tree() -> Option<Arc<Mesh>> {
    mesh(block_def(20.0))
}

fn scatter(spacing: f64) -> Fill {
    Fill { kind: FillKind::Scatter, mesh: tree(), spacing: Some(spacing), ..Fill::default() }
}

impl Area {
    fn with(mut self, fill: Fill) -> Self {
        self.fills.push(fill);
        self
    }

    fn apply(&self, spline: &mut Spline) {
        self.scene.apply(spline).unwrap();
        spline.set_fills(self.fills.clone()).unwrap();
        spline.set_lofts(self.lofts.clone()).unwrap();
        spline.set_land(self.land.clone()).unwrap();
        spline.set_name(self.name);
    }

    fn spline(&self) -> Spline {
        let mut spline = Spline::new(&self.scene.world);
        self.apply(&mut spline);
        spline
    }

    fn build(&self) -> Arc<Layout> {
        rebuild(&mut self.spline())
    }
}

struct Estate {
    level: Arc<Level>,
    splines: Vec<Spline>,
}

impl Estate {
    fn new(areas: &[Area]) -> Self {
        let level = Level::new(&World::default(), Some(Box::new(Hills)));
        let mut splines: Vec<_> = areas.iter().map(Area::spline).collect();
        splines.iter_mut().for_each(|spline| spline.set_level(Some(level.clone())).unwrap());
        let mut estate = Self { level, splines };
        estate.rebuild();
        estate
    }

    /// Returns how many splines changed.
    fn rebuild(&mut self) -> usize {
        let mut unlent: HashMap<_, _> = self.splines.iter_mut().map(|spline| (spline.id(), spline)).collect();
        let report =
            |results: &[Rebuilt]| results.iter().map(|it| check_invariants(it.outcome.as_ref().unwrap())).count();
        let count = self.level.rebuild(|id| unlent.remove(&id), None, &Threads(2), report).unwrap();
        assert!(self.level.due().is_empty());
        count
    }

    fn first(&self) -> &Arc<Layout> {
        self.splines[0].layout()
    }
}

type Pose = (DVec3, [f32; 4], [f32; 3]);

/// Gives each piece of the fills by its key.
fn pieces(layout: &Layout) -> BTreeMap<(usize, u64, u32), Pose> {
    let runs =
        layout.groups().enumerate().flat_map(|(index, group)| layout.runs(index).map(move |run| (group.source, run)));
    let of_run = |(source, run): (Source, Run)| -> Vec<_> {
        let keyed = |it: &Instance| {
            ((source.index(), run.section, it.ordinal), (run.origin + widen(it.position), it.rotation, it.scale))
        };
        run.instances.iter().map(keyed).collect()
    };
    runs.filter(|(source, _)| matches!(source, Source::Fill(_))).flat_map(of_run).collect()
}

fn places(layout: &Layout) -> Vec<DVec2> {
    pieces(layout).values().map(|piece| piece.0.truncate()).collect()
}

fn triangles(layout: &Arc<Layout>, is_wanted: fn(Source) -> bool) -> Vec<[DVec3; 3]> {
    let geometry = plan(layout, Contents::Segments, None);
    let chunks = geometry.chunks().iter().enumerate().filter(|(_, chunk)| is_wanted(chunk.source));
    let parts = chunks.flat_map(|(index, _)| write_chunk(&geometry, index));
    parts
        .flat_map(|part| {
            part.indices
                .as_chunks()
                .0
                .iter()
                .map(|corners| corners.map(|it| part.positions[it as usize]))
                .collect::<Vec<_>>()
        })
        .collect()
}

fn surface(layout: &Arc<Layout>) -> Vec<[DVec3; 3]> {
    triangles(layout, |source| matches!(source, Source::Fill(_)))
}

/// In square metres, as seen from above. Each triangle must face up.
fn area_of(layout: &Arc<Layout>) -> f64 {
    let areas = surface(layout).into_iter().map(|[a, b, c]| (b - a).cross(c - a).z / 2e4);
    let (signed, whole) = areas.fold((0.0, 0.0), |sums, area| (sums.0 + area, sums.1 + area.abs()));
    assert_close(f64::abs(signed), whole, 1e-3);
    whole
}

/// Gives the edges that only one triangle has.
fn open_edges(triangles: &[[DVec3; 3]]) -> Vec<[DVec3; 2]> {
    let key = |edge: [DVec3; 2]| edge.map(|end| end.to_array().map(|it| (it + 0.0).to_bits()));
    let edges = || triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let all: HashSet<_> = edges().map(key).collect();
    edges().filter(|&[from, to]| !all.contains(&key([to, from]))).collect()
}

fn distance_to([from, to]: [DVec2; 2], place: DVec2) -> f64 {
    place.distance(from.lerp(to, ((place - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)))
}

/// Gives how far a place is within some corners, which are in metres. It is negative outside.
fn depth(corners: &[[f64; 2]], place: DVec2) -> f64 {
    let edges =
        || (0..corners.len()).map(|at| [at, (at + 1) % corners.len()].map(|end| DVec2::from(corners[end]) * 100.0));
    let winding: f64 = edges().map(|[from, to]| (from - place).angle_to(to - place)).sum();
    edges().map(|edge| distance_to(edge, place)).fold(f64::MAX, f64::min) * if winding.abs() > PI { 1.0 } else { -1.0 }
}

fn star(rng: &mut fastrand::Rng, radius: f64) -> Vec<[f64; 2]> {
    let (count, way) = (rng.usize(5..12), if rng.bool() { 1.0 } else { -1.0 });
    (0..count)
        .map(|at| (DVec2::from_angle(way * 2.0 * PI * at as f64 / count as f64) * radius * (0.4 + rng.f64())).into())
        .collect()
}

#[test]
fn surfaces_have_the_areas_of_their_closed_forms() {
    let pond = Area { name: "pond", ..rectangle([10.0, 10.0], [20.0, 30.0]) };
    let holed = |inset| Fill { holes: vec!["pond".into()], inset, ..Fill::default() };
    let ell = polygon(&[[0.0, 0.0], [0.0, 300.0], [50.0, 300.0], [50.0, 50.0], [400.0, 50.0], [400.0, 0.0]]);
    let whole = 50.0 * 650.0;
    assert_close(area_of(Estate::new(&[ell.clone().with(holed(0.0)), pond.clone()]).first()), whole - 200.0, 0.01);
    let inset = whole - 1400.0 * 2.0 + 5.0 * 4.0 - PI - (200.0 + 60.0 * 2.0 + 4.0 * PI);
    assert_close(area_of(Estate::new(&[ell.with(holed(200.0)), pond]).first()), inset, 0.05);

    let disc = |inset| {
        Area { scene: circle(1000.0, DVec3::X, DVec3::Y), ..Area::default() }.with(Fill { inset, ..Fill::default() })
    };
    assert_close(area_of(&disc(0.0).build()), 100.0 * PI, 0.01 * PI);
    assert_close(area_of(&disc(300.0).build()), 49.0 * PI, 0.0049 * PI);
    assert!(surface(&disc(1200.0).build()).is_empty());
    let bow = polygon(&[[0.0, 0.0], [20.0, 10.0], [20.0, 0.0], [0.0, 10.0]]);
    assert_close(area_of(&bow.with(Fill::default()).build()), 100.0, 0.01);
}

#[test]
fn a_thick_surface_is_closed_across_its_chunks() {
    let mut slab = rectangle([-200.0, -30.0], [210.0, 150.0]).with(Fill { thickness: 40.0, ..Fill::default() });
    slab.scene.points[1].position.z = 900.0;
    let triangles = surface(&slab.build());
    let volume: f64 = triangles.iter().map(|&[a, b, c]| a.dot(b.cross(c)) / 6e6).sum();
    assert_close(volume.abs(), 410.0 * 180.0 * 0.4, 1.0);
    assert!(open_edges(&triangles).is_empty() && plan(&slab.build(), Contents::Segments, None).chunks().len() > 6);
}

#[test]
fn a_surface_has_the_edges_of_its_border() {
    let kerb = outline(&[[-15.0, 0.0], [-15.0, 12.0], [15.0, 12.0], [15.0, 0.0]]);
    let mut corners = [[0.0, 0.0, 0.0], [40.0, -5.0, 1.0], [55.0, 30.0, 3.0], [25.0, 20.0, 1.0], [-5.0, 35.0, 0.0]];
    for kind in [PointType::Smooth, PointType::Linear, PointType::Smooth] {
        corners.reverse();
        let square =
            Area { scene: Scene::new(points(kind, &corners)).closed(), lofts: vec![kerb.clone()], ..Area::default() };
        let layout = square.with(Fill::default()).build();
        let of_kerb = open_edges(&triangles(&layout, |source| matches!(source, Source::Loft(_))));
        let edges = open_edges(&surface(&layout));
        // The kerb runs along each edge the other way, so the two lie on either side of it.
        // Their chunks have different origins, so each rounds a vertex in its own way.
        let is_twin = |[a, b]: [DVec3; 2], [c, d]: [DVec3; 2]| a.distance(d).max(b.distance(c)) < 0.003;
        let unshared: Vec<_> =
            edges.iter().filter(|&&edge| !of_kerb.iter().any(|&other| is_twin(edge, other))).collect();
        assert!(edges.len() >= 5 && unshared.is_empty(), "{kind:?}: of {}: {unshared:?}", edges.len());
    }
}

#[test]
fn a_surface_keeps_within_its_border_at_a_sharp_corner_and_in_both_lobes_of_an_eight() {
    let bordered = |corners: &[[f64; 2]], fill| {
        Area { lofts: vec![outline(&[[-50.0, 0.0], [50.0, 0.0]])], ..polygon(corners) }.with(fill).build()
    };
    // What is 50 cm within a triangle is a like one, whose incircle is that much smaller.
    let within = |area: f64, perimeter: f64| area * (1.0 - 0.5 * perimeter / (2.0 * area)).powi(2);
    let sharp = bordered(&[[0.0, 0.0], [90.0, 0.0], [90.0, 9.0]], Fill::default());
    assert_close(area_of(&sharp), within(405.0, 99.0 + 90_f64.hypot(9.0)), 0.05);
    let eight = bordered(&[[0.0, 0.0], [40.0, 40.0], [40.0, 0.0], [0.0, 40.0]], Fill::default());
    assert_close(area_of(&eight), 2.0 * within(400.0, 40.0 + 40.0 * 2_f64.sqrt()), 0.05);

    let lifted = bordered(&[[0.0, 0.0], [9.0, 0.0], [9.0, 9.0]], Fill { offset: DVec3::Z * 5.0, ..Fill::default() });
    assert!(surface(&lifted).as_flattened().iter().all(|vertex| vertex.z == 5.0) && area_of(&lifted) > 20.0);
}

#[test]
fn pieces_keep_off_the_walls_and_the_bent_layers_of_their_own_spline() {
    let corners = [[0.0, 0.0], [40.0, 0.0], [40.0, 40.0], [0.0, 40.0]];
    let wall = Area {
        lofts: vec![outline(&[[-90.0, -50.0], [-90.0, 200.0], [90.0, 200.0], [90.0, -50.0]])],
        ..polygon(&corners)
    };
    let (mut widened, mut paved) = (wall.clone(), polygon(&corners));
    widened.scene.points.iter_mut().for_each(|point| point.scale.y = 3.0);
    paved.scene = paved.scene.with(Layer { scale: dvec3(1.0, 8.0, 1.0), ..curve(100.0) });
    for (area, reach) in [(wall, 90.0), (widened, 270.0), (paved, 200.0)] {
        let nearest =
            places(&area.with(scatter(60.0)).build()).iter().map(|&at| depth(&corners, at)).fold(f64::MAX, f64::min);
        assert!((reach..reach + 40.0).contains(&nearest), "{nearest}, not {reach}");
    }
}

#[test]
fn a_wavy_outline_takes_an_inset_that_is_wider_than_its_bends() {
    let corner =
        |at: u32| (DVec2::from_angle(f64::from(at) * PI / 50.0) * f64::from(290 + at % 2 * 20)).extend(0.0).into();
    let scene = Scene::new(points(PointType::Smooth, &(0..100).map(corner).collect::<Vec<_>>())).closed();
    let area = area_of(&Area { scene, ..Area::default() }.with(Fill { inset: 2000.0, ..Fill::default() }).build());
    assert_close((area / PI).sqrt(), 271.5, 1.5);
}

#[test]
fn a_surface_goes_on_across_a_gap_in_its_border() {
    let kerb = outline(&[[-50.0, 0.0], [50.0, 0.0]]);
    let mut square = Area { lofts: vec![kerb], ..rectangle([0.0, 0.0], [30.0, 20.0]) }.with(Fill::default());
    let gate = |from: f64, to: f64| Range {
        begin: Station::FromStart(Extent::Distance(from)),
        end: RangeEnd::Length(Extent::Distance(to - from)),
    };
    square.lofts[0].hidden = vec![gate(1000.0, 1600.0), gate(2800.0, 3300.0)];
    assert_close(area_of(&square.build()), 29.0 * 19.0, 0.01);
}

#[test]
fn a_surface_follows_the_ground_within_its_tolerance() {
    let fill = Fill { ground: Some(FillGround::default()), ..Fill::default() };
    let estate = Estate::new(&[rectangle([0.0, 0.0], [60.0, 20.0]).with(fill)]);
    assert_close(area_of(estate.first()), 1200.0, 0.01);
    for [a, b, c] in surface(estate.first()) {
        for at in [a, (a + b) / 2.0, (a + b + c) / 3.0, (a * 3.0 + c) / 4.0] {
            assert_close(at.z - hill(at.truncate()), 2.0, 2.0);
        }
    }
}

#[test]
fn the_crest_of_a_bank_does_not_come_through_a_surface() {
    fn bank(place: DVec2) -> f64 {
        -0.67 * (place.dot(dvec2(0.6, 0.8)) - 1234.0).clamp(0.0, 300.0)
    }
    struct Bank;
    impl HostGround for Bank {
        fn trace(&self, _: Surfaces, _: u32, rays: &[GroundRay], hits: &mut [GroundHit]) {
            for (ray, hit) in rays.iter().zip(hits) {
                *hit = GroundHit::new(ray.origin.z - bank(ray.origin.truncate()), DVec3::Z);
            }
        }
    }
    let fill = Fill { ground: Some(FillGround::default()), ..Fill::default() };
    let mut spline = rectangle([0.0, 0.0], [20.0, 20.0]).with(fill).spline();
    spline.set_level(Some(Level::new(&World::default(), Some(Box::new(Bank))))).unwrap();
    let triangles = surface(&rebuild(&mut spline));
    assert!(triangles.len() < 5000, "{}", triangles.len());
    for [a, b, c] in triangles {
        for (i, j) in (0..=12).flat_map(|i| (0..=12 - i).map(move |j| (f64::from(i), f64::from(j)))) {
            let at = a + (b - a) * i / 12.0 + (c - a) * j / 12.0;
            assert_close(at.z - bank(at.truncate()), 2.0, 2.0);
        }
    }
}

#[test]
fn rows_lie_on_their_grid() {
    let rows = Fill { kind: FillKind::Rows, mesh: tree(), step: Some(dvec2(200.0, 500.0)), ..Fill::default() };
    let field = |fill| places(&rectangle([0.0, 0.0], [300.0, 50.0]).with(fill).build());
    let plain = field(rows.clone());
    assert_eq!(plain.len(), 150 * 10);
    assert!(plain.iter().all(|place| (place.x % 200.0, place.y % 500.0) == (100.0, 250.0)));
    assert_eq!(field(Fill { inset: 300.0, ..rows.clone() }).len(), 148 * 8);
    let staggered = field(Fill { stagger: 0.25, ..rows.clone() });
    assert!(staggered.iter().all(|place| place.x % 200.0 == if place.y % 1000.0 == 250.0 { 100.0 } else { 150.0 }));

    let turned = rectangle([0.0, 0.0], [300.0, 50.0]).with(Fill { angle: 90.0, ..rows.clone() }).build();
    assert_eq!(places(&turned).len(), 60 * 25);
    assert_near(instances(&turned)[0].rotation * DVec3::X, DVec3::Y, 1e-6);
    // Without a step, the meshes of 20 by 50 cm touch.
    assert_eq!(places(&rectangle([0.0, 0.0], [2.0, 3.0]).with(Fill { step: None, ..rows }).build()).len(), 10 * 6);
}

#[test]
fn no_scattered_piece_is_outside_in_a_hole_on_a_road_or_too_near_another() {
    for seed in 0..12 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (corners, pond, spacing, inset) =
            (star(rng, 120.0), star(rng, 20.0), 150.0 + 300.0 * rng.f64(), 300.0 * rng.f64());
        let mut fill = Fill { holes: vec!["pond".into()], inset, seed, ..scatter(spacing) };
        fill.random.offset.y = Interval::new(0.0, 40.0 * (seed % 2) as f64);
        let mut track = Area {
            scene: Scene::new(points(PointType::Linear, &[[-200.0, -40.0, 0.0], [200.0, -40.0, 0.0]])),
            ..Area::default()
        };
        track.scene.clearing.width = 800.0;
        let roads = [
            road("a", [[-200.0, 30.0, 0.0], [200.0, 30.0, 0.0]]),
            road("b", [[35.0, -200.0, 0.0], [35.0, 200.0, 0.0]]),
        ];
        let areas =
            [vec![polygon(&corners).with(fill), Area { name: "pond", ..polygon(&pond) }, track], roads.into()].concat();
        let mut places = places(Estate::new(&areas).first());
        assert!(places.len() > 200, "{seed}");
        for place in &places {
            assert!(depth(&corners, *place) > inset - 0.1 && depth(&pond, *place) < 0.1 - inset, "{seed}: {place}");
            let [x, y] = (*place - dvec2(3500.0, 3000.0)).abs().to_array();
            // The junction's kerbs have a radius of 6 m, and their pavements one of 4 m.
            assert!(
                x.min(y) > 550.0 && (x.max(y) > 950.0 || dvec2(x, y).distance(DVec2::splat(950.0)) < 400.0),
                "{seed}: {place}"
            );
            assert!((place.y + 4000.0).abs() >= 400.0);
        }
        places.sort_by(|a, b| a.x.total_cmp(&b.x));
        for (index, place) in places.iter().enumerate() {
            let near = places[index + 1..].iter().take_while(|other| other.x < place.x + spacing);
            assert!(near.into_iter().all(|other| other.distance(*place) >= spacing), "{seed}: {place}");
        }
    }
}

#[test]
fn density_fade_and_slope_thin_a_scatter_and_move_nothing() {
    let wood = |fill| pieces(Estate::new(&[rectangle([0.0, 0.0], [300.0, 300.0]).with(fill)]).first());
    let fill = Fill { ground: Some(FillGround { sink: false, ..FillGround::default() }), ..scatter(200.0) };
    let all = wood(fill.clone());
    // A candidate with n rivals stays with a chance of 1 / (1 + n). Over its cell and theirs, that averages 1 / 2.79.
    assert_close(9e4 / 4.0 / all.len() as f64, 2.79, 0.05);
    all.values().for_each(|(at, ..)| assert_close(at.z, hill(at.truncate()), 0.01));
    let share = |fill| {
        let some = wood(fill);
        assert!(some.iter().all(|(key, piece)| all[key] == *piece));
        some.len() as f64 / all.len() as f64
    };
    assert_close(share(Fill { density: 0.3, ..fill.clone() }), 0.3, 0.02);
    assert_close(share(Fill { edge_fade: 15_000.0, ..fill.clone() }), 1.0 / 3.0, 0.02);
    assert_close(share(Fill { slope_below: Some(0.25_f64.atan().to_degrees()), ..fill }), 1.0 / 3.0, 0.03);
}

#[test]
fn moving_a_corner_leaves_the_other_pieces_with_their_keys_and_overrides() {
    for is_grounded in [false, true] {
        let mut corners = vec![[0.0, 0.0], [600.0, 0.0], [600.0, 500.0], [560.0, 520.0], [520.0, 500.0], [0.0, 500.0]];
        let mut fill =
            Fill { id: 9, ground: is_grounded.then(FillGround::default), edge_fade: 500.0, ..scatter(300.0) };
        fill.random.scale.uniform = Interval::new(0.5, 1.5);
        let mut estate = Estate::new(&[polygon(&corners).with(fill.clone())]);
        let plain = pieces(estate.first());
        let (&key @ (_, section, ordinal), _) =
            plain.iter().find(|(_, piece)| piece.0.x > 50_000.0 && piece.0.y > 45_000.0).unwrap();
        let lifted = Override {
            key: PieceKey { list: PieceList::Fills, layer: 9, section, ordinal, ..PieceKey::default() },
            offset: DVec3::Z * 100.0,
            ..Override::default()
        };

        let mut results = Vec::new();
        for corner in [[560.0, 520.0], [570.0, 700.0]] {
            corners[3] = corner;
            let mut area = polygon(&corners).with(fill.clone());
            area.scene.overrides.push(lifted.clone());
            area.apply(&mut estate.splines[0]);
            estate.rebuild();
            results.push(pieces(estate.first()));
            assert!(
                results.last() == Some(&pieces(Estate::new(&[area]).first())) && warnings(estate.first()).is_empty()
            );
        }
        let far = |all: &BTreeMap<_, (DVec3, _, _)>| {
            all.clone().into_iter().filter(|(_, it)| it.0.y < 49_000.0).collect::<Vec<_>>()
        };
        assert!(far(&results[0]) == far(&results[1]) && results[1].len() > results[0].len());
        assert_near(results[1][&key].0, plain[&key].0 + DVec3::Z * 100.0, 0.01);
        assert!(estate.first().changes().len() <= 6);
    }
}

#[test]
fn fills_follow_their_roads_holes_and_corridors_and_no_others() {
    let park = Fill { holes: vec!["pond".into()], ..Fill::default() };
    let trees = Fill { holes: vec!["pond".into()], ..scatter(200.0) };
    let mut areas = vec![
        rectangle([0.0, 0.0], [100.0, 100.0]).with(park).with(trees),
        rectangle([0.0, 500.0], [100.0, 600.0]).with(scatter(200.0)),
        Area { name: "pond", ..rectangle([10.0, 10.0], [20.0, 20.0]) },
        road("a", [[-50.0, 40.0, 0.0], [150.0, 40.0, 0.0]]),
        road("b", [[200.0, -50.0, 0.0], [200.0, 150.0, 0.0]]),
        Area { scene: straight(100.0), ..Area::default() },
    ];
    let mut estate = Estate::new(&areas);
    assert_close(area_of(estate.first()), 1e4 - 100.0 - 1100.0, 0.05);
    let far = estate.splines[1].layout().revision();
    type Edit = fn(&mut Area);
    let edits: [(usize, Edit); 6] = [
        (3, |area| area.scene.points[1].position.y += 900.0),
        (4, |area| area.scene.points.iter_mut().for_each(|point| point.position.x = 6000.0)),
        (4, |area| area.land.road.as_mut().unwrap().kerb_radius = 300.0),
        (2, |area| area.scene.settings.transform.position.x = 1500.0),
        (5, |area| area.scene.clearing.width = 1000.0),
        (2, |area| area.name = "lake"),
    ];
    for (index, edit) in edits {
        let before = (pieces(estate.first()), surface(estate.first()));
        edit(&mut areas[index]);
        areas[index].apply(&mut estate.splines[index]);
        estate.rebuild();
        let [edited, fresh] = [&estate, &Estate::new(&areas)].map(|it| (pieces(it.first()), surface(it.first())));
        assert!(edited == fresh && edited != before, "{index}");
    }
    assert_eq!(warnings(estate.first()), ["unknown_hole"; 2]);
    estate.splines.truncate(2);
    estate.rebuild();
    assert_close(area_of(estate.first()), 1e4, 0.01);
    assert_eq!((estate.splines[1].layout().revision(), estate.rebuild()), (far, 0));
}

#[test]
fn a_bridge_does_not_cut_the_lake_under_it() {
    let lake = rectangle([0.0, 0.0], [100.0, 100.0]).with(Fill::default());
    assert_close(area_of(Estate::new(&[lake, road("a", [[-50.0, 40.0, 6.0], [150.0, 40.0, 6.0]])]).first()), 1e4, 0.01);
}

#[test]
fn the_blocks_between_roads_are_outlines_and_can_be_filled() {
    let mut areas = vec![rectangle([-10.0, -10.0], [150.0, 70.0]).with(Fill { blocks: true, ..Fill::default() })];
    areas.extend([("a", 0.0), ("b", 60.0)].map(|(name, y)| road(name, [[-30.0, y, 0.0], [230.0, y, 0.0]])));
    areas.extend(
        [("c", 0.0), ("d", 100.0), ("e", 200.0)].map(|(name, x)| road(name, [[x, -30.0, 0.0], [x, 90.0, 0.0]])),
    );
    let estate = Estate::new(&areas);
    let (blocks, expected) = (estate.level.roads().blocks(), 89.0 * 49.0 - (4.0 - PI) * 16.0);
    assert!(blocks.len() == 2 && blocks[0].id != blocks[1].id);
    for Block { outline, .. } in &blocks {
        let next = outline.iter().cycle().skip(1);
        assert_close(outline.iter().zip(next).map(|(from, to)| from.cross(*to).z / 2e4).sum(), expected, 0.5);
    }
    assert_close(area_of(estate.first()), expected, 0.5);
    let notched =
        [[-10.0, -10.0], [150.0, -10.0], [150.0, 70.0], [60.0, 70.0], [50.0, 30.0], [40.0, 70.0], [-10.0, 70.0]];
    areas[0].scene = polygon(&notched).scene;
    assert_eq!(warnings(Estate::new(&areas).first()), ["no_area"]);
}

#[test]
fn a_tilted_spline_is_filled_as_seen_from_above() {
    let mut area =
        rectangle([0.0, 0.0], [100.0, 100.0]).with(Fill { ground: Some(FillGround::default()), ..scatter(200.0) });
    let transform = Transform {
        rotation: DQuat::from_rotation_y(0.5),
        position: dvec3(0.0, 0.0, 9000.0),
        scale: DVec3::splat(2.0),
    };
    area.scene.settings.transform = transform;
    let estate = Estate::new(&[area, road("a", [[50.0, -50.0, 0.0], [50.0, 250.0, 0.0]])]);
    let all = pieces(estate.first());
    assert!(all.len() > 700);
    for at in all.values().map(|piece| transform.apply(piece.0)) {
        assert!((0.0..20_000.0 * 0.5_f64.cos()).contains(&at.x) && (at.x - 5000.0).abs() > 550.0);
        assert_close(at.z, hill(at.truncate()), 40.0);
    }
}

#[test]
fn mistakes_get_messages() {
    let message = |area: Area| area.build().warnings().map(|it| it.message.to_owned()).collect::<String>();
    let mut open = rectangle([0.0, 0.0], [9.0, 9.0]).with(Fill::default());
    open.scene.settings.closed = false;
    assert!(message(open).contains("fill 0: the spline is open"));
    assert!(message(polygon(&[[0.0, 0.0], [5.0, 5.0], [9.0, 9.0]]).with(scatter(100.0))).contains("no area"));

    for fill in [Fill::default(), scatter(100.0)] {
        assert_eq!(
            warnings(&rectangle([0.0, 0.0], [9.0, 9.0]).with(Fill { inset: 500.0, ..fill }).build()),
            ["no_area"]
        );
    }

    let error = rectangle([0.0, 0.0], [9000.0, 9000.0]).with(scatter(1.0)).spline().rebuild(&Serial).err().unwrap();
    assert_eq!((error.kind, &*error.field), (ErrorKind::OverBudget, "fills[0].spacing"));
    let rng = &mut fastrand::Rng::with_seed(1);
    let scribble: Vec<_> = (0..5000).map(|_| [rng.f64() * 30.0, rng.f64() * 30.0]).collect();
    assert!(
        polygon(&scribble).with(Fill::default()).spline().rebuild(&Serial).err().unwrap().message.contains("too often")
    );

    let grounded = Fill { ground: Some(FillGround::default()), ..scatter(500.0) };
    let estate = Estate::new(&[rectangle([-600.0, 0.0], [-400.0, 50.0]).with(grounded.clone())]);
    assert!(
        warnings(estate.first()) == ["ground_missed"] && places(estate.first()).iter().all(|place| place.x > -50_000.0)
    );
    for fill in [grounded.clone(), Fill { ground: grounded.ground, ..Fill::default() }] {
        let estate = Estate::new(&[rectangle([0.0, -600.0], [50.0, -400.0]).with(fill)]);
        assert_eq!(warnings(estate.first()), ["ground_not_loaded"]);
    }
}
