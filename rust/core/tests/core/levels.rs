//! Levels of many splines: what a change reaches, and the call that rebuilds them all.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use splinelay_core::Rebuilt;
use splinelay_core::geometry::Contents;

use crate::edits::{Cancelled, Mirror, edit, listing, mound, seeds};
use crate::lofts::flat;
use crate::scenes::*;
use crate::support::*;
use crate::terrain::*;
use crate::triangles::*;

const ON_ALL: Surfaces = Surfaces { terrain: true, props: false, layers: false, splines: true };

/// Gives each change with the index of its spline.
fn rebuild_level(level: &Level, splines: &mut [Spline], executor: &dyn Executor) -> Vec<(usize, Result<Arc<Layout>>)> {
    let indices: BTreeMap<_, _> = splines.iter().map(Spline::id).zip(0..).collect();
    let mut unlent: Vec<_> = splines.iter_mut().map(Some).collect();
    let report = |results: &[Rebuilt]| results.iter().map(|it| (indices[&it.id], it.outcome.clone())).collect();
    level.rebuild(|id| unlent[indices[&id]].take(), None, executor, report).unwrap()
}

fn changed(level: &Level, splines: &mut [Spline]) -> Vec<usize> {
    let results = rebuild_level(level, splines, &Threads(2));
    assert!(!splines.iter().any(Spline::is_stale) && level.due().is_empty());
    results.into_iter().map(|(index, outcome)| outcome.map(|_| index).unwrap()).collect()
}

fn stale(splines: &[Spline]) -> Vec<usize> {
    (0..splines.len()).filter(|&index| splines[index].is_stale()).collect()
}

fn posts(on: Surfaces) -> Layer {
    let ground = Ground { rays: Rays { on, ..Rays::default() }, ..Ground::default() };
    Layer { ground: Some(ground), ..line(500.0) }
}

/// Streets of 50 m cross in pairs, 80 m apart. Each odd one cuts its partner and lands on it.
fn street(index: usize, bow: f64) -> Scene {
    let place = |along: f64, across: f64| {
        let [x, y] = if index % 2 == 1 { [along, across] } else { [across, along] };
        [(index / 2) as f64 * 80.0 + x, y, 0.0]
    };
    let mut scene = Scene::new(points(PointType::Curve, &[place(-25.0, 0.0), place(0.0, bow), place(25.0, 0.0)]));
    (scene.settings.priority, scene.settings.order) = (index as i32 % 2, index as i32);
    scene.clearing = Clearing { width: 800.0, generated_width: 800.0, ..Clearing::default() };
    scene.with(Layer { offset: DVec3::Y * 350.0, ..posts(ON_ALL) })
}

fn paved(scene: &Scene, level: &Arc<Level>) -> Spline {
    let mut spline = scene.spline_in(level);
    spline.set_lofts(vec![flat(600.0)]).unwrap();
    spline
}

fn town(count: usize) -> (Terrain, Arc<Level>, Vec<Spline>) {
    let terrain = Terrain::new(|_, _| -20.0);
    let level = terrain.level();
    let mut splines: Vec<_> = (0..count).map(|index| paved(&street(index, 1.5), &level)).collect();
    assert_eq!(changed(&level, &mut splines).len(), count);
    (terrain, level, splines)
}

fn around(x: f64, y: f64) -> Option<Bounds> {
    Some(Bounds::around([dvec3(x, y, 0.0) * 100.0]).grown(100.0))
}

#[test]
fn one_call_builds_each_spline_of_a_town_once_and_a_drag_reaches_only_its_neighbour() {
    let (_, level, mut splines) = town(600);
    assert!(splines.iter().all(|spline| spline.layout().revision() == 1));
    assert_eq!(changed(&level, &mut splines), [0; 0]);

    street(7, 3.0).apply(&mut splines[7]).unwrap();
    assert_eq!(changed(&level, &mut splines), [6, 7]);
    assert_eq!(splines.iter().map(|spline| spline.layout().revision()).sum::<u64>(), 602);
}

#[test]
fn a_change_of_the_ground_reaches_only_the_rays_over_it() {
    let (terrain, level, mut splines) = town(20);
    level.ground_changed(around(40.0, 0.0)).unwrap();
    assert_eq!(stale(&splines), [0; 0]);

    // The ground is as it was, so the street is rebuilt, changes nothing, and makes nothing stale.
    level.ground_changed(around(156.5, 20.0)).unwrap();
    assert_eq!(stale(&splines), [4]);
    let revision = level.revision();
    assert_eq!((changed(&level, &mut splines), level.revision()), (vec![], revision));

    terrain.reshape(|_, _| -50.0);
    level.ground_changed(Some(Bounds { min: DVec3::NEG_INFINITY, max: DVec3::INFINITY })).unwrap();
    assert_eq!(changed(&level, &mut splines).len(), 20);
}

#[test]
fn a_long_road_at_an_angle_ignores_what_is_only_within_its_box_or_where_it_was() {
    let level = Terrain::new(hills).level();
    let road = |end: f64| Scene::new(points(PointType::Linear, &[[0.0; 3], [2000.0, end, 0.0]])).with(posts(ON_ALL));
    let mut splines = vec![road(2000.0).spline_in(&level)];
    changed(&level, &mut splines);
    level.ground_changed(around(1000.0, 850.0)).unwrap();
    assert!(!splines[0].is_stale());

    road(-2000.0).apply(&mut splines[0]).unwrap();
    changed(&level, &mut splines);
    level.ground_changed(around(1000.0, 1000.0)).unwrap();
    assert!(!splines[0].is_stale());
    level.ground_changed(around(1000.0, -1000.0)).unwrap();
    assert!(splines[0].is_stale());
}

#[test]
fn a_spline_that_fails_keeps_its_corridor_and_stays_due_while_the_others_go_on() {
    let (_, level, mut splines) = town(4);
    let gapped = instances(splines[0].layout());
    let mut dense = street(1, 9.0);
    dense.layers = vec![Layer { max_pieces: u32::MAX, ..line(0.01) }; 100];
    dense.apply(&mut splines[1]).unwrap();
    street(3, 3.0).apply(&mut splines[3]).unwrap();

    let results = rebuild_level(&level, &mut splines, &Serial);
    let failures: Vec<_> = results.iter().filter_map(|(index, it)| Some((*index, it.as_ref().err()?.kind))).collect();
    assert_eq!(failures, [(1, ErrorKind::OverBudget)]);
    assert!(results.iter().any(|result| result.0 == 3));
    assert_eq!(instances(splines[0].layout()), gapped);
    assert_eq!(level.due()[..], [splines[1].id()]);

    // While it goes on failing, it leaves its neighbour alone.
    let revision = level.revision();
    assert_eq!((rebuild_level(&level, &mut splines, &Serial).len(), level.revision()), (1, revision));
}

#[test]
fn a_road_that_many_failing_splines_cross_ends_up_without_their_gaps() {
    let level = Terrain::new(|_, _| -20.0).level();
    let mut splines = vec![straight(100.0).with(line(100.0)).spline_in(&level)];
    changed(&level, &mut splines);
    let whole = instances(splines[0].layout());
    for order in 1..8 {
        let mut dense = street(1, 0.0);
        (dense.settings.order, dense.settings.transform.position.x) = (order, f64::from(order) * 1000.0);
        dense.layers.extend(vec![Layer { max_pieces: u32::MAX, ..line(0.01) }; 100]);
        splines.push(dense.spline_in(&level));
    }
    rebuild_level(&level, &mut splines, &Serial);
    assert!(!splines[0].is_stale() && instances(splines[0].layout()) == whole);
}

#[test]
fn a_spline_whose_order_is_raised_no_longer_bears_its_neighbour() {
    let (_, level, mut splines) = town(2);
    let (mut under, mut over) = (street(0, 1.5), street(1, 2.0));
    (under.settings.order, over.settings.priority) = (2, 0);
    under.apply(&mut splines[0]).unwrap();
    over.apply(&mut splines[1]).unwrap();
    changed(&level, &mut splines);
    assert!(instances(splines[1].layout()).iter().all(|post| post.position.z == -20.0));
}

#[test]
fn the_changes_of_a_call_that_unwinds_come_with_the_next() {
    let (_, level, mut splines) = town(2);
    street(1, 3.0).apply(&mut splines[1]).unwrap();
    let mut unlent: BTreeMap<_, _> = splines.iter_mut().map(|spline| (spline.id(), spline)).collect();
    let unwind = || level.rebuild(|id| unlent.remove(&id), None, &Serial, |_| std::panic::resume_unwind(Box::new(())));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe::<_>(unwind)).map(|_: Result<()>| ()).is_err());
    assert_eq!(changed(&level, &mut splines), [0, 1]);
}

#[test]
fn a_fence_lands_on_a_deck_that_is_far_from_its_path() {
    let level = Level::new(&World::default(), None);
    let deck = Scene::new(points(PointType::Linear, &[[0.0, 60.0, -1.0], [50.0, 60.0, -1.0]]));
    let mut fence = straight(50.0).with(Layer { offset: DVec3::Y * 6000.0, ..posts(ON_ALL) });
    fence.settings.order = 1;
    let mut splines = vec![fence.spline_in(&level), paved(&deck, &level)];
    assert_eq!(changed(&level, &mut splines), [1, 0, 0]);
    assert!(instances(splines[0].layout()).iter().all(|post| post.position.z == -100.0));
}

/// Raises the ground under the rays that it has just answered, as another thread might.
struct Restless(Terrain, std::sync::OnceLock<std::sync::Weak<Level>>);

impl HostGround for Restless {
    fn trace(&self, on: Surfaces, mask: u32, rays: &[GroundRay], hits: &mut [GroundHit]) {
        self.0.trace(on, mask, rays, hits);
        if rays[0].origin.z - hits[0].distance < -50.0 {
            self.0.reshape(|_, _| -10.0);
            self.1.get().unwrap().upgrade().unwrap().ground_changed(around(20.0, 0.0)).unwrap();
        }
    }
}

#[test]
fn a_change_during_a_first_rebuild_is_not_lost() {
    struct Shared(Arc<Restless>);
    impl HostGround for Shared {
        fn trace(&self, on: Surfaces, mask: u32, rays: &[GroundRay], hits: &mut [GroundHit]) {
            self.0.trace(on, mask, rays, hits);
        }
    }
    let ground = Arc::new(Restless(Terrain::new(|_, _| -100.0), Default::default()));
    let level = Level::new(&World::default(), Some(Box::new(Shared(ground.clone()))));
    ground.1.set(Arc::downgrade(&level)).unwrap();
    let mut splines = vec![straight(50.0).with(posts(ON_ALL)).spline_in(&level)];
    rebuild(&mut splines[0]);
    assert!(splines[0].is_stale());
    assert_eq!(changed(&level, &mut splines), [0]);
    assert!(instances(splines[0].layout()).iter().all(|post| post.position.z == -10.0));
}

/// A spline somewhere in a square of 80 m, with any priority and order, and perhaps a deck for others to land on.
fn neighbour(rng: &mut Rng, is_flat: bool) -> (Scene, Vec<Loft>) {
    let mut scene = rich_scene(rng, 4, is_flat);
    scene.settings.transform.position = vector(rng, 4000.0) * dvec3(1.0, 1.0, 0.05);
    (scene.settings.priority, scene.settings.order) = (rng.i32(0..3), rng.i32(0..4));
    scene.layers.push(Layer { offset: DVec3::Y * pick(rng, &[0.0, 300.0, 2500.0]), ..posts(ON_ALL) });
    let mut deck = flat(pick(rng, &[600.0, 3000.0]));
    (deck.ground.follow_hills, deck.ground.follow_hollows, deck.ground.rays.on) = (rng.bool(), rng.bool(), ON_ALL);
    (scene, if rng.bool() { vec![deck] } else { vec![] })
}

fn join((scene, lofts): &(Scene, Vec<Loft>), level: &Arc<Level>) -> Spline {
    let mut spline = scene.spline_in(level);
    spline.set_lofts(lofts.clone()).unwrap();
    spline
}

/// Rebuilds due splines one by one in a random order, and gives each result with the index of its spline.
fn settle_randomly(rng: &mut Rng, level: &Level, splines: &mut [Spline]) -> Vec<(usize, Result<Arc<Layout>>)> {
    let mut results = Vec::new();
    while let Some(id) = rng.choice(level.due().to_vec()) {
        let index = splines.iter().position(|spline| spline.id() == id).unwrap();
        results.push((index, Ok(rebuild(&mut splines[index]))));
        assert!(results.len() < 500, "the level does not settle");
    }
    results
}

#[test]
fn edits_to_a_level_of_many_splines_give_exactly_a_fresh_build_in_any_order() {
    for seed in seeds().step_by(6) {
        let rng = &mut Rng::with_seed(seed);
        let (is_flat, mut peak) = (seed % 4 != 0, DVec3::ZERO);
        let mut scenes: Vec<_> = (0..8).map(|_| neighbour(rng, is_flat)).collect();
        let terrain = Terrain::new(mound(peak));
        let level = terrain.level();
        let mut splines: Vec<_> = scenes.iter().map(|scene| join(scene, &level)).collect();
        let mut hosts: Vec<_> = scenes.iter().map(|_| (Mirror::default(), None)).collect();
        for step in 0..10 {
            // A host that reads only what is listed as changed must end up with everything.
            let mut results = if rng.u8(..5) == 0 { rebuild_level(&level, &mut splines, &Cancelled) } else { vec![] };
            results.retain(|result| result.1.is_ok());
            results.extend(match rng.u8(..3) {
                0 => settle_randomly(rng, &level, &mut splines),
                1 => rebuild_level(&level, &mut splines, &Serial),
                _ => rebuild_level(&level, &mut splines, &Threads(2)),
            });
            assert!(stale(&splines).is_empty(), "seed {seed}, step {step}");
            for (index, layout) in results {
                let ((mirror, geometry), layout) = (&mut hosts[index], layout.unwrap());
                mirror.apply(&layout);
                let next = plan(&layout, Contents::Flagged, geometry.as_ref());
                mirror.apply_chunks(geometry.insert(next));
            }

            // With all the corridors known, building in order needs no staleness at all.
            let fresh_level = terrain.level();
            let mut corridors: Vec<_> = scenes.iter().map(|scene| join(scene, &fresh_level)).collect();
            let mut unlent: Vec<_> = corridors.iter_mut().map(Some).collect();
            let lend = |id| unlent.iter_mut().find_map(|spline| spline.take_if(|spline| spline.id() == id));
            assert_eq!(fresh_level.claim(lend, &Serial, <[_]>::len).unwrap(), 0);
            let mut order: Vec<_> = (0..scenes.len()).collect();
            rng.shuffle(&mut order);
            order.sort_by_key(|&index| scenes[index].0.settings.order);
            for index in order {
                let (layout, mut fresh) = (rebuild(&mut corridors[index]), Mirror::default());
                fresh.apply(&layout);
                fresh.apply_chunks(&plan(&layout, Contents::Flagged, None));
                assert_eq!(listing(splines[index].layout()), listing(&layout), "seed {seed}, step {step}");
                hosts[index].0.assert_is(&fresh, &format!("seed {seed}, step {step}, spline {index}"));
            }

            for _ in 0..rng.usize(1..4) {
                let index = rng.usize(..scenes.len());
                let (scene, spline) = (&mut scenes[index].0, &mut splines[index]);
                match rng.u8(..10) {
                    0 => annotate(rng, scene),
                    1 => scene.settings.priority = rng.i32(0..3),
                    2 => scene.settings.order = rng.i32(0..4),
                    3 => {
                        scenes[index] = neighbour(rng, is_flat);
                        (splines[index], hosts[index]) = (join(&scenes[index], &level), Default::default());
                    }
                    4 | 5 => {
                        let moved = [std::mem::replace(&mut peak, vector(rng, 4000.0)), peak];
                        terrain.reshape(mound(peak));
                        moved
                            .iter()
                            .for_each(|&at| level.ground_changed(Some(Bounds::around([at]).grown(401.0))).unwrap());
                    }
                    _ => edit(rng, scene, spline, is_flat),
                }
                scenes[index].0.apply(&mut splines[index]).unwrap();
            }
        }
    }
}
