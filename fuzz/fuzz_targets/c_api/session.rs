//! The objects that a host holds, and the order of its calls.

use std::mem::zeroed;
use std::ptr::null;

use crate::api::*;
use crate::source::Source;
use crate::style::{self, POINTS, SOME};
use crate::{assets, results};

const MOST_CALLS: usize = 40;

type Setter = Box<dyn Fn(*mut SplinelaySpline) -> bool>;

#[derive(Default)]
struct Session {
    worlds: Vec<*mut SplinelayWorld>,
    levels: Vec<*mut SplinelayLevel>,
    splines: Vec<*mut SplinelaySpline>,
    layouts: Vec<*mut SplinelayLayout>,
    geometries: Vec<*mut SplinelayGeometry>,
    targets: Vec<*mut SplinelayRayTarget>,
    presets: Vec<*mut SplinelayPreset>,
    /// The setters that succeeded.
    history: Vec<(*mut SplinelaySpline, Setter)>,
    /// Something that the history points at has been freed.
    has_lost_history: bool,
}

pub unsafe fn run(source: &mut Source) {
    let mut session = Session { worlds: Vec::from_iter(assets::world(source)), ..Session::default() };
    // A start from which most calls have something to work on.
    let plain = &mut Source::new(&[]);
    source.meshes.extend(session.worlds.first().and_then(|&world| assets::mesh(plain, world)));
    session.levels.extend(session.worlds.first().and_then(|&world| assets::level(source, world)));
    session.add_spline(source);
    for _ in 0..MOST_CALLS {
        if source.is_empty() {
            break;
        }
        session.act(source);
    }
    session.rebuild(source);
    while session.free_one(source) {}
}

unsafe fn free<T>(source: &mut Source, objects: &mut Vec<*mut T>, free: unsafe extern "C" fn(*mut T)) -> bool {
    let object = (!objects.is_empty()).then(|| objects.remove(source.below(objects.len())));
    object.map(|object| free(object)).is_some()
}

impl Session {
    fn set(&mut self, spline: *mut SplinelaySpline, setter: impl Fn(*mut SplinelaySpline) -> bool + 'static) {
        if setter(spline) {
            self.history.push((spline, Box::new(setter)));
        }
    }

    unsafe fn add_spline(&mut self, source: &mut Source) {
        let Some(spline) = create!(splinelay_spline_create(source.object(&self.worlds))) else { return };
        self.splines.push(spline);
        let (level, order) = (source.object(&self.levels), self.splines.len() as i32);
        let settings = SplinelaySplineSettings { order, priority: -order, ..style::settings(source) };
        let settings = source.packed(&[settings]);
        let (points, count, stride) = source.list(POINTS, |source, index| style::point(source, index));
        self.set(spline, move |spline| call!(splinelay_spline_set_level(spline, level)));
        self.set(spline, move |spline| call!(splinelay_spline_set_settings(spline, settings)));
        self.set(spline, move |spline| call!(splinelay_spline_set_points(spline, points, count, stride)));
    }

    unsafe fn act(&mut self, source: &mut Source) {
        let (world, level, spline) =
            (source.object(&self.worlds), source.object(&self.levels), source.object(&self.splines));
        macro_rules! set_list {
            ($setter:ident, $item:path) => {{
                let (items, count, stride) = source.list(SOME, |source, index| $item(source, index));
                self.set(spline, move |spline| call!($setter(spline, items, count, stride)));
            }};
        }
        macro_rules! set_one {
            ($setter:ident, $value:path) => {{
                let value = $value(source);
                let value = source.packed(&[value]);
                self.set(spline, move |spline| call!($setter(spline, value)));
            }};
        }
        match source.below(32) {
            0..5 => self.rebuild(source),
            5..9 => set_list!(splinelay_spline_set_layers, style::layer),
            9..12 => set_list!(splinelay_spline_set_lofts, style::loft),
            12 => set_list!(splinelay_spline_set_actor_rows, style::row),
            13 => set_list!(splinelay_spline_set_zones, style::zone),
            14 => set_list!(splinelay_spline_set_channels, style::channel),
            15 => set_list!(splinelay_spline_set_overrides, style::piece_override),
            16 => set_one!(splinelay_spline_set_settings, style::settings),
            17 => set_one!(splinelay_spline_set_clearing, style::clearing),
            18..21 => {
                let (first, removed) = (source.below(5) as u32, source.mostly(1));
                let (points, count, stride) = source.list(SOME, |source, at| style::point(source, first as usize + at));
                self.set(spline, move |it| {
                    call!(splinelay_spline_edit_points(it, first, removed, points, count, stride))
                });
            }
            21 => {
                let points = assets::shape(source, world, level);
                let (count, stride) = (points.len().min(50) as u32, size_of::<SplinelayPoint>() as u32);
                self.set(spline, move |spline| {
                    call!(splinelay_spline_set_points(spline, points.as_ptr(), count, stride))
                });
            }
            22 => self.set_preset(source, spline),
            23 => self.add_spline(source),
            24 => {
                let mesh = assets::mesh(source, world);
                source.meshes.extend(mesh);
            }
            25 => {
                self.levels.extend(assets::level(source, world));
                let level = source.object(&self.levels);
                self.set(spline, move |spline| call!(splinelay_spline_set_level(spline, level)));
            }
            26 => {
                let (bounds, mut cleared) = (assets::bounds(source), 0);
                call!(splinelay_level_ground_changed(level, source.maybe(2, |_| bounds)));
                call!(splinelay_level_cleared(level, &bounds.max, 1, source.mostly(24), &raw mut cleared));
                splinelay_spline_is_stale(spline);
            }
            27 => assets::patches(source, world),
            28 => _ = self.free_one(source),
            _ => self.consume(source),
        }
    }

    unsafe fn set_preset(&mut self, source: &mut Source, spline: *mut SplinelaySpline) {
        self.presets.extend(assets::preset(source));
        let preset = source.object(&self.presets);
        let def: SplinelayPresetDef = fetch!(splinelay_preset_def(preset)).unwrap_or(zeroed());
        let (mut assets, meshes) = (source.init(splinelay_preset_assets_init), [source.mesh(); 4]);
        (assets.meshes, assets.mesh_count) = (source.packed(&meshes).cast(), source.mostly(def.mesh_count).min(4));
        (assets.materials, assets.material_count) = (source.packed(&[1, 2, 0, 3]), def.material_count.min(4));
        (assets.classes, assets.class_count) = (assets.materials, def.class_count.min(4));
        let assets = source.packed(&[assets]);
        self.set(spline, move |spline| call!(splinelay_spline_set_preset(spline, preset, assets)));
    }

    unsafe fn rebuild(&mut self, source: &mut Source) {
        let spline = source.object(&self.splines);
        let Some(before) = create!(splinelay_spline_layout(spline)) else { return };
        let revision = splinelay_layout_revision(before);
        splinelay_layout_free(before);
        let is_built =
            create!(splinelay_spline_rebuild(spline, results::cancel(source))).map(|it| splinelay_layout_free(it));
        let layout = create!(splinelay_spline_layout(spline)).unwrap();
        assert_eq!(splinelay_layout_revision(layout), revision + u64::from(is_built.is_some()));
        let pieces = results::layout(layout);
        if is_built.is_some() && !self.has_lost_history {
            assert!(self.build_afresh(spline).is_none_or(|fresh| fresh == pieces), "a fresh build differs");
        }
        self.layouts.push(layout);
        self.consume(source);
    }

    unsafe fn build_afresh(&self, original: *mut SplinelaySpline) -> Option<u64> {
        let spline = create!(splinelay_spline_create(self.worlds[0])).unwrap();
        assert!(self.history.iter().filter(|(owner, _)| *owner == original).all(|(_, setter)| setter(spline)));
        let layout = create!(splinelay_spline_rebuild(spline, null()));
        splinelay_spline_free(spline);
        let pieces = results::layout(layout?);
        splinelay_layout_free(layout?);
        Some(pieces)
    }

    unsafe fn consume(&mut self, source: &mut Source) {
        let (world, layouts) = (source.object(&self.worlds), [(); 2].map(|()| source.object(&self.layouts)));
        match source.below(8) {
            0..4 => {
                let def = SplinelayGeometryDef {
                    contents: source.below(4) as u32,
                    ..source.init(splinelay_geometry_def_init)
                };
                let (def, previous, cancel) =
                    (source.packed(&[def]), source.object(&self.geometries), results::cancel(source));
                self.geometries.extend(create!(splinelay_geometry_create(world, layouts[0], def, previous, cancel)));
                let geometry = source.object(&self.geometries);
                results::geometry(source, geometry);
            }
            4..6 => {
                let (list, count) = (layouts.as_ptr().cast(), source.pick(&[1, 2, 0]));
                let (previous, cancel) = (source.object(&self.targets), results::cancel(source));
                self.targets.extend(create!(splinelay_ray_target_create(world, list, count, previous, cancel)));
                let target = source.object(&self.targets);
                results::rays(source, target);
            }
            6 => results::queries(source, layouts[0]),
            _ => results::far(source, world, layouts),
        }
    }

    /// False if nothing is left.
    unsafe fn free_one(&mut self, source: &mut Source) -> bool {
        let (first, mut meshes) = (source.below(8), std::mem::take(&mut source.meshes));
        let freed = (first..first + 8).map(|kind| kind % 8).find(|kind| match kind {
            0 => free(source, &mut self.layouts, splinelay_layout_free),
            1 => free(source, &mut self.geometries, splinelay_geometry_free),
            2 => free(source, &mut self.targets, splinelay_ray_target_free),
            3 => free(source, &mut self.splines, splinelay_spline_free),
            4 => free(source, &mut meshes, splinelay_mesh_free),
            5 => free(source, &mut self.levels, splinelay_level_free),
            6 => free(source, &mut self.presets, splinelay_preset_free),
            _ => free(source, &mut self.worlds, splinelay_world_free),
        });
        source.meshes = meshes;
        self.history.retain(|(spline, _)| self.splines.contains(spline));
        self.has_lost_history |= freed.is_some_and(|kind| kind > 3);
        freed.is_some()
    }
}
