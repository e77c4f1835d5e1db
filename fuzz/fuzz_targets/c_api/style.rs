//! Points and the settings of a style.

use std::mem::zeroed;

use crate::api::*;
use crate::source::Source;

/// For lists that most settings leave empty.
const FEW: &[usize] = &[0, 0, 0, 0, 0, 1, 1, 2];
pub const SOME: &[usize] = &[1, 2, 1, 3, 0];
pub const POINTS: &[usize] = &[4, 2, 3, 6, 1, 0];

pub unsafe fn point(source: &mut Source, index: usize) -> SplinelayPoint {
    let mut it = source.init(splinelay_point_init);
    it.position = SplinelayVec3 { x: 300.0 * index as f64, y: [0.0, 0.0, 400.0][index % 3], z: 0.0 };
    vary!(source, it: position r#type id has_arrive has_leave arrive leave up roll scale);
    it
}

pub unsafe fn settings(source: &mut Source) -> SplinelaySplineSettings {
    let mut it = source.init(splinelay_spline_settings_init);
    vary!(source, it: closed mode distance orientation distance_scale seed transform priority order);
    it
}

unsafe fn range(source: &mut Source, _: usize) -> SplinelayRange {
    let mut it = source.init(splinelay_range_init);
    vary!(source, it: begin length end_kind to);
    it
}

unsafe fn zones(source: &mut Source) -> *const SplinelayZoneFilter {
    source.maybe(6, |source| {
        let (mut it, names) = (source.init(splinelay_zone_filter_init), [source.some_name(), source.some_name()]);
        (it.only, it.only_count) = (source.packed(&names), source.pick(&[1, 0, 2]));
        (it.except, it.except_count) = (source.packed(&names[1..]), source.pick(&[0, 1]));
        it
    })
}

pub unsafe fn zone(source: &mut Source, index: usize) -> SplinelayZone {
    let mut it = source.init(splinelay_zone_init);
    vary!(source, it: turn radius_below slope_above slope_below grow);
    (it.ranges, it.range_count, it.range_stride) = source.list(SOME, |source, index| range(source, index));
    SplinelayZone { name: source.name(index), ..it }
}

pub unsafe fn channel(source: &mut Source, index: usize) -> SplinelayChannel {
    let it = source.init(splinelay_channel_init);
    let keys = [(); 3].map(|()| {
        let mut key: SplinelayChannelKey = zeroed();
        vary!(source, key: value at);
        key
    });
    SplinelayChannel { keys: source.packed(&keys), key_count: source.pick(&[3, 1, 0]), name: source.name(index), ..it }
}

unsafe fn drive(source: &mut Source, _: usize) -> SplinelayDrive {
    let mut it = source.init(splinelay_drive_init);
    vary!(source, it: target factor plus);
    SplinelayDrive { channel: source.some_name(), ..it }
}

unsafe fn materials(source: &mut Source) -> (*const SplinelayHandle, u32) {
    (source.packed(&[1, 0, 2]), source.pick(&[0, 0, 1, 3]))
}

unsafe fn ground(source: &mut Source) -> *const SplinelayGround {
    source.maybe(3, |source| {
        let mut it = SplinelayGround { on: source.pick(&[1, 4, 8, 15]), ..source.init(splinelay_ground_init) };
        vary!(source, it: tilt probe drape on mask above below drape_step);
        it
    })
}

unsafe fn random(source: &mut Source) -> *const SplinelayRandom {
    source.maybe(4, |source| {
        let mut it = source.init(splinelay_random_init);
        vary!(source, it: same_ends match_previous flip_x flip_y scale_uniform scale_x scale_y scale_z offset_x offset_y
            offset_z roll pitch yaw);
        it
    })
}

unsafe fn piece(source: &mut Source, _: usize) -> SplinelayPiece {
    let mut it = source.init(splinelay_piece_init);
    (it.role, it.tag) = (source.below(5) as u32, source.pick(&[0, 0, 0, 'a'.into()]));
    vary!(source, it: takes_room facing weight length stretch offset rotation scale role tag);
    SplinelayPiece { random: random(source), mesh: source.mesh(), ..it }
}

/// The fields that layers, lofts and rows all have.
macro_rules! common {
    ($source:ident, $it:ident, $index:ident) => {
        vary!($source, $it: restart vertical_align start_padding end_padding cleared_by offset scale id seed);
        ($it.hidden, $it.hidden_count, $it.hidden_stride) = $source.list(FEW, |source, index| range(source, index));
        ($it.drives, $it.drive_count, $it.drive_stride) = $source.list(FEW, |source, index| drive(source, index));
        ($it.zones, $it.name) = (zones($source), $source.name($index));
    };
}

/// Those that layers and lofts both have.
macro_rules! surface {
    ($source:ident, $it:ident) => {
        vary!($source, $it: tolerance use_point_scale use_point_roll collision collider cull_distance);
        ($it.material_ranges, $it.material_range_count, $it.material_range_stride) = $source.list(FEW, |source, _| {
            let mut rule = source.init(splinelay_material_range_init);
            (rule.materials, rule.material_count) = materials(source);
            (rule.ranges, rule.range_count, rule.range_stride) = source.list(SOME, |source, at| range(source, at));
            SplinelayMaterialRange { every: source.mostly(1), zones: zones(source), ..rule }
        });
        ($it.slot_materials, $it.slot_material_count, $it.slot_material_stride) = $source.list(FEW, |source, _| {
            let mut rule = source.init(splinelay_slot_material_init);
            vary!(source, rule: material every);
            (rule.ranges, rule.range_count, rule.range_stride) = source.list(SOME, |source, at| range(source, at));
            SplinelaySlotMaterial { slot: source.some_name(), zones: zones(source), ..rule }
        });
    };
}

pub unsafe fn layer(source: &mut Source, index: usize) -> SplinelayLayer {
    let mut it = source.init(splinelay_layer_init);
    (it.mesh, it.mode, it.is_far) = (source.mesh(), source.pick(&[1, 0]), source.pick(&[1, 0]));
    it.fit = source.pick(&[0, 1, 2, if it.mode == 0 { 3 } else { 4 }]);
    vary!(source, it: mode fit align measure length step step_jitter start_jitter spacing rotation twist cell_size
        max_pieces every);
    common!(source, it, index);
    surface!(source, it);
    (it.random, it.ground) = (random(source), ground(source));
    (it.materials, it.material_count) = materials(source);
    (it.pieces, it.piece_count, it.piece_stride) = source.list(FEW, |source, index| piece(source, index));
    if it.piece_count > 0 && source.one_in(8) {
        it.sequence = source.some_name();
    }
    (it.custom_data, it.custom_data_count, it.custom_data_stride) = source.list(FEW, |source, _| {
        let mut value = source.init(splinelay_custom_value_init);
        vary!(source, value: kind constant random);
        SplinelayCustomValue { channel: source.some_name(), ..value }
    });
    it.link = source.maybe(8, |source| {
        let mut link = source.init(splinelay_link_init);
        vary!(source, link: sag socket sag_jitter);
        SplinelayLink { between: source.some_name(), ..link }
    });
    it
}

pub unsafe fn row(source: &mut Source, index: usize) -> SplinelayActorRow {
    let mut it = SplinelayActorRow { actor_class: 1, step: 200.0, ..source.init(splinelay_actor_row_init) };
    vary!(source, it: step step_jitter start_jitter rotation scale_multiplier twist max_pieces actor_class);
    common!(source, it, index);
    SplinelayActorRow { ground: ground(source), ..it }
}

pub unsafe fn loft(source: &mut Source, index: usize) -> SplinelayLoft {
    let mut it = source.init(splinelay_loft_init);
    vary!(source, it: closed subdivisions flip caps ring_mode ring_count max_rings max_angle min_step max_step probe_step
        roll restart_u u_size v_scale v_offset snap_limit snap swap_uv opacity_fade opacity_along opacity_across
        normal_direction normals visible draw_order material);
    common!(source, it, index);
    surface!(source, it);
    (it.groups, it.group_count, it.group_stride) = source.list(FEW, |source, index| {
        let mut group = source.init(splinelay_profile_group_init);
        vary!(source, group: seat material);
        SplinelayProfileGroup { name: source.name(index), ..group }
    });
    (it.profile, it.profile_count, it.profile_stride) = source.list(POINTS, |source, index| {
        let mut point = source.init(splinelay_profile_point_init);
        point.position = SplinelayProfileVec { side: 50.0 * index as f64, up: [0.0, 20.0][index % 2] };
        vary!(source, point: position smooth v has_v);
        (point.drives, point.drive_count, point.drive_stride) = source.list(FEW, |source, at| drive(source, at));
        if it.group_count > 0 && source.one_in(2) {
            (point.group, point.edge_group) = (source.name(0), source.name(0));
        }
        point
    });
    it.ground = source.maybe(3, |source| {
        let mut ground = source.init(splinelay_loft_ground_init);
        vary!(source, ground: follow_hills follow_hollows road on above below tolerance hill_tolerance road_slope road_width);
        ground
    });
    if source.one_in(8) {
        it.opacity_channel = source.some_name();
    }
    it
}

pub unsafe fn piece_override(source: &mut Source, index: usize) -> SplinelayOverride {
    let mut it = source.init(splinelay_override_init);
    let mut key = SplinelayPieceKey { source_id: 1, ordinal: index as u32, ..it.key };
    vary!(source, key: ordinal role section source_id source);
    vary!(source, it: hidden offset rotation scale);
    (it.materials, it.material_count) = materials(source);
    SplinelayOverride { key, mesh: source.mesh(), ..it }
}

pub unsafe fn clearing(source: &mut Source) -> SplinelayClearing {
    let mut it = SplinelayClearing { width: 100.0, generated_width: 100.0, ..source.init(splinelay_clearing_init) };
    vary!(source, it: width fuzz generated_width height depth);
    SplinelayClearing { zones: zones(source), ..it }
}
