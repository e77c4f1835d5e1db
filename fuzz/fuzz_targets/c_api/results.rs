//! Asks for all that a layout gives, and checks it.

use std::ffi::c_void;
use std::hash::{DefaultHasher, Hasher};
use std::mem::zeroed;
use std::ptr::null;

use crate::api::*;
use crate::source::Source;

/// Of chunks, primitives or cells that are written for one call.
const MOST_WRITTEN: u32 = 3;
/// Follows what a buffer has room for.
const FENCE: f32 = -12345.0;

#[track_caller]
pub fn finite<T: Into<f64>>(numbers: impl IntoIterator<Item = T>) {
    assert!(numbers.into_iter().all(|number| number.into().is_finite()), "a result is not finite");
}

#[track_caller]
pub fn indices(indices: &[u32], vertex_count: u32) {
    assert!(indices.len().is_multiple_of(3) && indices.iter().all(|&index| index < vertex_count), "a bad index");
}

pub fn parts(SplinelayVec3 { x, y, z }: SplinelayVec3) -> [f64; 3] {
    [x, y, z]
}

pub unsafe fn items<'a, T>(first: *const T, count: u32) -> &'a [T] {
    if first.is_null() { &[] } else { std::slice::from_raw_parts(first, count as usize) }
}

/// Null, or one that cancels after a few questions.
pub unsafe fn cancel(source: &mut Source) -> *const SplinelayCancel {
    unsafe extern "C" fn is_cancelled(user: *mut c_void) -> u32 {
        let left = &mut *user.cast::<usize>();
        *left = left.saturating_sub(1);
        (*left == 0).into()
    }
    source.maybe(8, |source| {
        let left = source.below(12);
        SplinelayCancel { is_cancelled: Some(is_cancelled), user: source.packed(&[left]).cast_mut().cast() }
    })
}

/// A hash of every piece.
pub unsafe fn layout(layout: *mut SplinelayLayout) -> u64 {
    let mut hash = DefaultHasher::new();
    let mut add = |numbers: &mut dyn Iterator<Item = f64>| {
        finite(numbers.inspect(|number| hash.write_u64(number.to_bits())));
    };
    add(&mut [splinelay_layout_length(layout)].into_iter());
    for index in 0..splinelay_layout_group_count(layout) {
        let group: SplinelayGroup = fetch!(splinelay_layout_group(layout, index)).unwrap();
        for run in 0..group.run_count {
            let run: SplinelayRun = fetch!(splinelay_layout_run(layout, index, run)).unwrap();
            add(&mut [run.origin, run.bounds.min, run.bounds.max].into_iter().flat_map(parts).chain([run.distance]));
            add(&mut items(run.custom_data, run.count * group.custom_data_count).iter().map(|&value| value.into()));
            for it in items(run.instances, run.count) {
                add(&mut it
                    .position
                    .into_iter()
                    .chain(it.rotation)
                    .chain(it.scale)
                    .chain([it.distance])
                    .map(f64::from));
            }
            for (it, end) in items(run.segments, run.count).iter().flat_map(|it| [(it, &it.start), (it, &it.end)]) {
                let floats = end.tangent.into_iter().chain(end.scale).chain(it.up).chain([end.roll]);
                add(&mut floats.map(f64::from).chain(parts(end.position)).chain([end.distance]));
            }
        }
    }
    for index in 0..splinelay_layout_zone_part_count(layout) {
        let part: SplinelayZonePart = fetch!(splinelay_layout_zone_part(layout, index)).unwrap();
        add(&mut [part.from, part.to].into_iter());
    }
    for index in 0..splinelay_layout_change_count(layout) {
        fetch!(splinelay_layout_change(layout, index)).unwrap();
        fetch!(splinelay_layout_change_group(layout, index));
        fetch!(splinelay_layout_change_run(layout, index));
    }
    (0..splinelay_layout_warning_count(layout))
        .for_each(|at| _ = fetch!(splinelay_layout_warning(layout, at)).unwrap());
    hash.finish()
}

pub unsafe fn queries(source: &mut Source, layout: *mut SplinelayLayout) {
    let (mut station, mut distance) = (zeroed::<SplinelayStation>(), 100.0);
    source.vary(&mut [&mut distance, &mut station]);
    if let Some(SplinelayTransform { position, rotation, scale }) =
        create!(splinelay_layout_transform_at(layout, distance))
    {
        finite([position, scale].into_iter().flat_map(parts).chain([rotation.x, rotation.y, rotation.z, rotation.w]));
    }
    finite(create!(splinelay_layout_nearest_distance(layout, &station.position)));
    finite(create!(splinelay_layout_station_distance(layout, &station)));
    let (mut room, size) = ([0_u64; 64], source.pick(&[size_of::<SplinelayRun>(), 512, 0, 3]));
    call!(splinelay_layout_run(layout, source.mostly(0), source.mostly(0), room.as_mut_ptr().cast(), size));
    frame_queries(source, layout, distance, station.position);
}

unsafe fn frame_queries(source: &mut Source, layout: *mut SplinelayLayout, distance: f64, position: SplinelayVec3) {
    if let Some(sample) = fetch!(splinelay_layout_sample(layout, &distance, 1)) {
        finite(
            parts(sample.transform.position).into_iter().chain([sample.sideways_curvature, sample.vertical_curvature]),
        );
    }
    let channel = create!(splinelay_layout_channel_index(layout, source.some_name())).unwrap_or(source.mostly(0));
    finite(create!(splinelay_layout_channel_values(layout, channel, &distance, 1)));
    create!(splinelay_layout_zone_index(layout, source.some_name()));
    let mut zones = [0; 2];
    create!(splinelay_layout_zones_at(layout, distance, zones.as_mut_ptr(), source.pick(&[2, 1, 0])));
    let mut followed = distance;
    if call!(splinelay_layout_follow(layout, &position, 1, source.mostly(2000.0), &raw mut followed)) {
        assert!((0.0..=splinelay_layout_length(layout)).contains(&followed));
    }
}

pub unsafe fn hulls_def(source: &mut Source) -> *const SplinelayHullsDef {
    source.maybe(2, |source| {
        let mut it = source.init(splinelay_hulls_def_init);
        vary!(source, it: against max_vertices max_slabs tolerance thickness);
        it
    })
}

/// It frees them.
pub unsafe fn hulls(hulls: *mut SplinelayHulls) {
    finite([splinelay_hulls_deviation(hulls)]);
    for index in 0..splinelay_hulls_count(hulls) {
        let hull: SplinelayHull = fetch!(splinelay_hulls_hull(hulls, index)).unwrap();
        finite(items(hull.positions, 3 * hull.vertex_count).iter().copied());
        indices(items(hull.indices, hull.index_count), hull.vertex_count);
    }
    splinelay_hulls_free(hulls);
}

unsafe fn write(source: &mut Source, geometry: *mut SplinelayGeometry, chunk_index: u32, primitive_index: u32) {
    let sizes: SplinelayPrimitive =
        fetch!(splinelay_geometry_primitive(geometry, chunk_index, primitive_index)).unwrap();
    let mut it =
        SplinelayPrimitiveBuffers { chunk_index, primitive_index, ..source.init(splinelay_primitive_buffers_init) };
    it.vertex_capacity = source.mostly(sizes.vertex_count).min(sizes.vertex_count + 8);
    it.index_capacity = source.mostly(sizes.index_count).min(sizes.index_count + 8);
    let mut corners = vec![0_u32; it.index_capacity as usize + 1];
    (it.indices, it.index_size) = (corners.as_mut_ptr().cast(), source.mostly(4));

    let ([uvs, ..], [custom, _]) = (&mut it.uv_sets, &mut it.custom_data);
    let streams = [
        (&mut it.positions, 3),
        (&mut it.normals, 3),
        (&mut it.tangents, 4),
        (&mut it.colors, 4),
        (uvs, 2),
        (custom, 4),
    ];
    // Other strides are allowed, but mix the bytes of two floats.
    let mut is_aligned = true;
    let buffers = streams.map(|(stream, width)| {
        let stride = width + source.pick(&[0, 0, 1, 5]);
        let mut floats = vec![FENCE; stride * it.vertex_capacity as usize + 4];
        if !source.one_in(4) {
            let stride = if source.one_in(64) { source.below(4 * stride) } else { 4 * stride };
            is_aligned &= stride.is_multiple_of(4);
            *stream = SplinelayAttributeBuffer { data: floats.as_mut_ptr(), stride };
        }
        floats
    });
    let size = size_of_val(&it) as u32;
    if call!(splinelay_geometry_write(geometry, source.packed(&[it]), 1, size, cancel(source))) {
        finite(buffers.iter().flatten().copied().filter(|_| is_aligned));
        indices(&corners[..if it.index_size == 4 { sizes.index_count as usize } else { 0 }], sizes.vertex_count);
    }
    assert!(buffers.iter().all(|floats| floats.ends_with(&[FENCE; 4])) && corners.ends_with(&[0]), "a buffer overran");
}

pub unsafe fn geometry(source: &mut Source, geometry: *mut SplinelayGeometry) {
    for index in (0..splinelay_geometry_chunk_count(geometry)).rev().take(MOST_WRITTEN as usize) {
        let chunk: SplinelayChunk = fetch!(splinelay_geometry_chunk(geometry, index)).unwrap();
        finite([chunk.origin, chunk.bounds.min, chunk.bounds.max].into_iter().flat_map(parts));
        (0..chunk.primitive_count.min(MOST_WRITTEN)).for_each(|primitive| write(source, geometry, index, primitive));
        if source.one_in(3) {
            create!(splinelay_geometry_hulls(geometry, index, hulls_def(source))).inspect(|&made| hulls(made));
        }
    }
    for index in 0..splinelay_geometry_change_count(geometry) {
        fetch!(splinelay_geometry_change(geometry, index)).unwrap();
    }
}

pub unsafe fn rays(source: &mut Source, target: *mut SplinelayRayTarget) {
    let rays = [0.0, 100.0, 310.0].map(|x| {
        let [from, to] = [500.0, -500.0].map(|z| SplinelayVec3 { x, y: 5.0, z });
        let mut ray = SplinelayRay { from, to };
        vary!(source, ray: from to);
        ray
    });
    let (mut hits, against) = (zeroed::<[SplinelayRayHit; 3]>(), source.below(3) as u32);
    if call!(splinelay_raycast(target, against, rays.as_ptr(), 3, hits.as_mut_ptr(), size_of::<SplinelayRayHit>())) {
        let hits = hits.iter().filter(|hit| hit.is_hit != 0);
        finite(hits.flat_map(|hit| parts(hit.position).into_iter().chain(parts(hit.normal)).chain([hit.distance])));
    }
}

pub unsafe fn far(source: &mut Source, world: *mut SplinelayWorld, layouts: [*mut SplinelayLayout; 2]) {
    let (layouts, layout_count) = (source.packed(&layouts).cast(), source.pick(&[1, 2, 0]));
    let mut def = SplinelayAtlasDef { layouts, layout_count, ..source.init(splinelay_atlas_def_init) };
    def.tile_size = source.pick(&[32, 32, 32, 33, 0, u32::MAX]);
    let (width, height) = source.pick(&[(2, 2), (1, 4), (0, 0), (0, 3), (u32::MAX, u32::MAX)]);
    let picture = SplinelayPicture { width, height, pixels: source.packed(&[200; 16]), reserved_word: 0 };
    (def.materials, def.material_count, def.material_stride) = source.list(&[0, 1], |source, _| {
        let mut material = SplinelayAtlasMaterial { texture: picture, ..source.init(splinelay_atlas_material_init) };
        vary!(source, material: color alpha_cutoff material);
        material
    });
    (def.sprites, def.sprite_count, def.sprite_stride) = source.list(&[0, 1], |source, _| SplinelaySprite {
        picture,
        mesh: source.mesh(),
        ..source.init(splinelay_sprite_init)
    });
    let Some(atlas) = create!(splinelay_atlas_create(world, source.packed(&[def]), cancel(source))) else { return };

    let mut tree = SplinelayFarInstance { width_scale: 1.0, height_scale: 1.0, mesh: source.mesh(), ..zeroed() };
    vary!(source, tree: pivot width_scale height_scale);
    let mut def = SplinelayFarCellsDef { layouts, layout_count, ..source.init(splinelay_far_cells_def_init) };
    (def.instances, def.instance_count) = if source.one_in(2) { (source.packed(&[tree]), 1) } else { (null(), 0) };
    vary!(source, def: cell_size terrain_size min_billboard_size);
    let cells = create!(splinelay_far_cells_create(atlas, source.packed(&[def])));
    splinelay_atlas_free(atlas);
    let Some(cells) = cells else { return };
    finite([splinelay_far_cells_billboard_size(cells)]);
    for index in 0..splinelay_far_cells_count(cells).min(MOST_WRITTEN) {
        let cell: SplinelayFarCell = fetch!(splinelay_far_cells_cell(cells, index)).unwrap();
        finite([cell.origin, cell.bounds.min, cell.bounds.max].into_iter().flat_map(parts));
        let quads = source.mostly(cell.quad_count).min(cell.quad_count);
        let mut floats = [12, 8, 8].map(|width| vec![0.0_f32; width * quads as usize]);
        let ([positions, uvs, offsets], mut corners) =
            (floats.each_mut().map(Vec::as_mut_ptr), vec![0; 6 * quads as usize]);
        if call!(splinelay_far_cells_write(cells, index, quads, positions, uvs, offsets, corners.as_mut_ptr())) {
            finite(floats.into_iter().flatten());
            indices(&corners, 4 * quads);
        }
    }
    splinelay_far_cells_free(cells);
}
