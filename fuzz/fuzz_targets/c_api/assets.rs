//! The world, meshes, the ground, shapes, patches and presets.

use std::ffi::{CStr, c_void};
use std::mem::zeroed;
use std::ptr::null;
use std::slice::{from_raw_parts, from_raw_parts_mut};

use crate::api::*;
use crate::results::{self, finite};
use crate::source::Source;
use crate::style::{self, POINTS, SOME};

pub unsafe fn world(source: &mut Source) -> Option<*mut SplinelayWorld> {
    let mut it = source.init(splinelay_world_def_init);
    (it.forward, it.right, it.up) = source.pick(&[(0, 1, 2), (0, 2, 1), (5, 0, 1), (4, 3, 2)]);
    (it.centimetres_per_unit, it.forward) = (source.mostly(1.0), source.mostly(it.forward));
    (it.winding, it.simd) = (source.pick(&[0, 1]), source.pick(&[0, 1, 2]));
    it.memory_budget = source.mostly(splinelay_fuzz::check::MEMORY_BUDGET).min(4 << 20);
    create!(splinelay_world_create(source.packed(&[it])))
}

unsafe fn attribute<const N: usize>(source: &mut Source, mut values: [[f32; N]; 4]) -> SplinelayAttribute {
    (0..source.below(3)).for_each(|_| values = source.mostly(values));
    SplinelayAttribute { data: source.packed(&values).cast(), stride: source.pick(&[0, 4 * N]) }
}

/// A tetrahedron, as the vertices and indices of a part or a hull.
macro_rules! tetrahedron {
    ($source:ident, $it:ident) => {
        let corners = [[-100.0, 0.0, 0.0], [100.0, -30.0, 0.0], [100.0, 30.0, 0.0], [0.0, 0.0, 80.0]];
        let indices = $source.mostly([0_u32, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3]);
        ($it.positions, $it.indices) = (attribute($source, corners), $source.packed(&indices).cast());
        ($it.vertex_count, $it.index_count) = ($source.mostly(4_u32).min(4), $source.mostly(12_u32).min(12));
        $it.index_size = $source.mostly(4);
    };
}

pub unsafe fn mesh(source: &mut Source, world: *mut SplinelayWorld) -> Option<*mut SplinelayMesh> {
    let mut it = SplinelayMeshDef { handle: 1, ..source.init(splinelay_mesh_def_init) };
    vary!(source, it: forward pivot scale handle);
    (it.slots, it.slot_count, it.slot_stride) = source
        .list(SOME, |source, index| SplinelaySlot { name: source.name(index), ..source.init(splinelay_slot_init) });
    (it.parts, it.part_count, it.part_stride) = source.list(SOME, |source, _| {
        let mut part = source.init(splinelay_mesh_part_init);
        tetrahedron!(source, part);
        (part.lod, part.slot) = (source.mostly(0), source.mostly(0));
        if source.one_in(2) {
            part.normals = attribute(source, [[0.0, 0.0, 1.0]; 4]);
            part.tangents = attribute(source, [[1.0, 0.0, 0.0, 1.0]; 4]);
            (part.colors, part.uv_sets[0]) = (attribute(source, [[1.0; 4]; 4]), attribute(source, [[0.5; 2]; 4]));
        }
        part
    });
    (it.hulls, it.hull_count, it.hull_stride) = source.list(&[0, 1, 2], |source, _| {
        let mut hull = source.init(splinelay_mesh_hull_init);
        tetrahedron!(source, hull);
        vary!(source, hull: is_sight level);
        hull
    });
    it.bounds = source.maybe(8, |source| bounds(source));
    let mesh = create!(splinelay_mesh_create(world, source.packed(&[it])))?;
    let hulls = create!(splinelay_mesh_hulls(mesh, source.below(4) as u32, results::hulls_def(source)));
    hulls.inspect(|&hulls| results::hulls(hulls));
    Some(mesh)
}

pub unsafe fn bounds(source: &mut Source) -> SplinelayBounds {
    let mut it = SplinelayBounds { min: zeroed(), max: SplinelayVec3 { x: 100.0, y: 100.0, z: 100.0 } };
    vary!(source, it: max min);
    it
}

/// A slope with a hole. Part of it gives the answer that `user` points at, which may be nonsense.
unsafe extern "C" fn trace(
    user: *mut c_void,
    _: SplinelayGroundOn,
    _: u32,
    rays: *const SplinelayGroundRay,
    hits: *mut SplinelayGroundHit,
    count: u32,
) {
    for (ray, hit) in from_raw_parts(rays, count as usize).iter().zip(from_raw_parts_mut(hits, count as usize)) {
        let SplinelayVec3 { x, y, z } = ray.origin;
        finite([x, y, z, ray.length]);
        let normal = SplinelayVec3 { x: 0.1, y: 0.2, z: 1.0 };
        match x {
            400.0..500.0 => {}
            100.0..400.0 => *hit = *user.cast(),
            _ => *hit = SplinelayGroundHit { result: 1, reserved: 0, distance: y.max(z) + 0.1 * x, normal },
        }
    }
}

pub unsafe fn level(source: &mut Source, world: *mut SplinelayWorld) -> Option<*mut SplinelayLevel> {
    let mut odd = SplinelayGroundHit { result: 1, distance: 900.0, ..zeroed() };
    vary!(source, odd: distance normal result);
    let (trace, user) = ((!source.one_in(8)).then_some(trace as _), source.packed(&[odd]).cast_mut().cast());
    let def = SplinelayLevelDef { trace, user, ..source.init(splinelay_level_def_init) };
    create!(splinelay_level_create(world, source.packed(&[def])))
}

unsafe fn step(source: &mut Source) -> SplinelayShapeStep {
    let index = source.below(splinelay_shape_step_kind_count() as usize) as u32;
    let kind: SplinelayShapeStepKind = fetch!(splinelay_shape_step_kind(index)).unwrap();
    let settings = [(); 3].map(|()| {
        let which = source.below(kind.parameter_count as usize) as u32;
        let it: SplinelayShapeStepParameter = fetch!(splinelay_shape_step_parameter(index, which)).unwrap();
        let mut values = from_raw_parts(it.defaults, it.default_count).to_vec();
        values.resize(source.mostly(values.len() as u32).min(5) as usize, 1.0);
        for value in &mut values {
            // The most points are a stated limit, and only slow.
            let most = if it.unit == SPLINELAY_PARAMETER_UNIT_COUNT { it.max.min(500.0) } else { it.max };
            let near = source.pick(&[*value * 0.5, *value * 3.0, it.min, most]);
            *value = source.mostly(near);
        }
        SplinelayShapeStepSetting { name: it.name, values: source.packed(&values), value_count: values.len() }
    });
    let it = SplinelayShapeStep { kind: kind.name, ..source.init(splinelay_shape_step_init) };
    SplinelayShapeStep { settings: source.packed(&settings), setting_count: source.below(4) as u32, ..it }
}

/// The points of a shape that has been through some operations.
pub unsafe fn shape(
    source: &mut Source,
    world: *mut SplinelayWorld,
    level: *mut SplinelayLevel,
) -> Vec<SplinelayPoint> {
    let mut def = source.init(splinelay_shape_def_init);
    vary!(source, def: closed transform);
    (def.points, def.point_count, def.point_stride) = source.list(POINTS, |source, index| style::point(source, index));
    let mut shapes = Vec::from_iter(create!(splinelay_shape_create(world, source.packed(&[def]))));
    for _ in 0..=source.below(3) {
        let shape = source.object(&shapes);
        shapes.extend(match source.below(4) {
            3 => create!(splinelay_shape_align_end(shape, source.object(&shapes))),
            2 => create!(splinelay_shape_copy(shape, &source.mostly(def.transform))),
            _ => {
                let (steps, count, stride) = source.list(SOME, |source, _| step(source));
                create!(splinelay_shape_run(shape, steps, count, stride, level))
            }
        });
    }
    let shape = source.object(&shapes);
    let points =
        (0..splinelay_shape_point_count(shape)).map(|index| fetch!(splinelay_shape_point(shape, index)).unwrap());
    let points: Vec<SplinelayPoint> = points.collect();
    let vectors = points.iter().flat_map(|it| [it.position, it.arrive, it.leave, it.up, it.scale]);
    finite(vectors.flat_map(results::parts).chain(points.iter().map(|point| point.roll)));
    shapes.into_iter().for_each(|shape| splinelay_shape_free(shape));
    points
}

pub unsafe fn patches(source: &mut Source, world: *mut SplinelayWorld) {
    let (patches, count, stride) = source.list(SOME, |source, patch| {
        let points: [_; 15] = std::array::from_fn(|index| {
            let (column, row) = ((2 * patch + index / 3) as f64, (index % 3) as f64);
            let position = SplinelayVec3 { x: 100.0 * column, y: 100.0 * row, z: 30.0 * (row % 2.0) };
            let (uv, color) = (source.mostly([column as f32, row as f32]), source.mostly([1.0; 4]));
            SplinelayControlPoint { position: source.mostly(position), uv, color }
        });
        let mut it = SplinelayPatch { points: source.packed(&points), ..source.init(splinelay_patch_init) };
        (it.columns, it.rows) = source.pick(&[(3, 3), (3, 3), (3, 3), (5, 3), (3, 5), (2, 3), (0, 0), (257, u32::MAX)]);
        vary!(source, it: column_subdivisions row_subdivisions);
        it
    });
    let mut def = source.init(splinelay_tessellation_def_init);
    vary!(source, def: tolerance color_tolerance);
    let (def, cancel) = (source.packed(&[def]), results::cancel(source));
    let Some(all) = create!(splinelay_tessellation_create(world, patches, count, stride, def, cancel)) else { return };
    for index in 0..splinelay_tessellation_mesh_count(all) {
        let it: SplinelayPatchMesh = fetch!(splinelay_tessellation_mesh(all, index)).unwrap();
        for (values, width) in [(it.positions, 3), (it.normals, 3), (it.tangents, 4), (it.uvs, 2), (it.colors, 4)] {
            finite(results::items(values, width * it.vertex_count).iter().copied());
        }
        results::indices(results::items(it.indices, it.index_count), it.vertex_count);
    }
    splinelay_tessellation_free(all);
}

/// One that was made from settings, and read back from its own text.
pub unsafe fn preset(source: &mut Source) -> Option<*mut SplinelayPreset> {
    let mut it = source.init(splinelay_preset_def_init);
    vary!(source, it: mode priority);
    (it.layers, it.layer_count, it.layer_stride) = source.list(&[1, 0], |source, at| style::layer(source, at));
    (it.lofts, it.loft_count, it.loft_stride) = source.list(&[0, 1], |source, at| style::loft(source, at));
    (it.actor_rows, it.actor_row_count, it.actor_row_stride) =
        source.list(&[0, 1], |source, at| style::row(source, at));
    (it.zones, it.zone_count, it.zone_stride) = source.list(&[0, 1], |source, at| style::zone(source, at));
    (it.channels, it.channel_count, it.channel_stride) = source.list(&[0, 1], |source, at| style::channel(source, at));
    it.clearing = source.maybe(2, |source| style::clearing(source));
    (it.meshes, it.mesh_count, it.mesh_stride) = source.list(&[source.meshes.len().min(4)], |source, index| {
        let mut mesh = source.init(splinelay_preset_mesh_init);
        vary!(source, mesh: forward pivot scale box_size);
        SplinelayPresetMesh { mesh: source.meshes[index], name: source.name(index), ..mesh }
    });
    (it.materials, it.material_count, it.material_stride) = source.list(&[4, 2], |source, index| {
        let name = source.init(splinelay_preset_name_init);
        SplinelayPresetName { handle: index as u64 + 1, name: source.name(index), ..name }
    });
    (it.classes, it.class_count, it.class_stride) = (it.materials, it.material_count, it.material_stride);

    let made = create!(splinelay_preset_create(source.packed(&[it])))?;
    let text = CStr::from_ptr(splinelay_preset_text(made)).to_owned();
    splinelay_preset_free(made);
    let read = create!(splinelay_preset_read(text.as_ptr().cast(), text.count_bytes(), null()));
    assert!(read.is_some(), "{text:?} is not read back");
    read
}
