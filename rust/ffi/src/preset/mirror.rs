//! The core's settings as the C structs that would give them. Each C enum counts in the order of the core's.

use std::any::Any;
use std::ffi::c_char;
use std::ptr::null;
use std::sync::Arc;

use glam::DVec3;
use splinelay_core::Mesh;
use splinelay_core::settings::*;
use splinelay_formats::preset::{NamedMesh, Owner, Preset};

use super::extras::*;
use super::{SplinelayPresetDef, SplinelayPresetMesh, SplinelayPresetName};
use crate::boundary::*;
use crate::mesh::SplinelayMesh;
use crate::style::{actor_row::*, channel::*, clearing::*, ground::*, layer::*, link::*, loft::*, loft_ground::*};
use crate::style::{materials::*, piece::*, profile::*, random::*, range::*, zone::*};
use crate::world::AXES;

/// A C struct with its size. Fields in `SOURCE => [..]` have the same name there, and those not given are zero.
macro_rules! mirror {
    ($kind:ident { $($source:expr => [$($same:ident),+];)* $(.$field:ident = $value:expr),* $(,)? }) => {
        $kind { size: size_of::<$kind>() as u32, $($($same: $source.$same.into(),)+)* $($field: $value,)* ..blank() }
    };
}

/// Owns what the structs point to.
#[derive(Default)]
pub(super) struct Arena(Vec<Box<dyn Any>>);

fn mesh(mesh: &Option<Arc<Mesh>>) -> *const SplinelayMesh {
    mesh.as_ref().map_or(null(), |mesh| Arc::as_ptr(mesh).cast())
}

/// A box with no size at all must not pass for none.
fn box_size(size: DVec3) -> DVec3 {
    if size == DVec3::ZERO { DVec3::splat(zero_for_none(Some(0.0))) } else { size }
}

fn station(station: Station) -> SplinelayStation {
    let (kind, value, point, position) = match station {
        Station::FromStart(Extent::Distance(distance)) => (SPLINELAY_STATION_KIND_DISTANCE, distance, 0, None),
        Station::FromStart(Extent::Percent(percent)) => (SPLINELAY_STATION_KIND_PERCENT, percent, 0, None),
        Station::FromEnd(distance) => (SPLINELAY_STATION_KIND_FROM_END, distance, 0, None),
        Station::Point { id, plus } => (SPLINELAY_STATION_KIND_POINT, plus, id, None),
        Station::Near(position) => (SPLINELAY_STATION_KIND_NEAR, 0.0, 0, Some(position)),
    };
    SplinelayStation { kind, reserved: 0, value, point, position: position.unwrap_or_default().into() }
}

// A `From` of a type into itself keeps `mirror!` to one form.
#[allow(clippy::useless_conversion, clippy::needless_update)]
impl Arena {
    /// A vector's items stay where they are when it moves.
    fn keep<T: 'static>(&mut self, items: Vec<T>) -> *const T {
        let first = if items.is_empty() { null() } else { items.as_ptr() };
        self.0.push(Box::new(items));
        first
    }

    /// The first item, the count and the stride.
    fn list<S, T: 'static>(&mut self, items: &[S], convert: impl Fn(&mut Self, &S) -> T) -> (*const T, u32, u32) {
        let converted = items.iter().map(|item| convert(self, item)).collect();
        (self.keep(converted), items.len() as u32, size_of::<T>() as u32)
    }

    fn one<S, T: 'static>(&mut self, item: Option<&S>, convert: impl Fn(&mut Self, &S) -> T) -> *const T {
        self.list(item.map_or(&[], std::slice::from_ref), convert).0
    }

    fn text(&mut self, text: &str) -> *const c_char {
        self.keep(c_string(text).into_bytes_with_nul()).cast()
    }

    fn range(&mut self, range: &Range) -> SplinelayRange {
        let (end, length, to) = match range.end {
            RangeEnd::Length(Extent::Distance(distance)) => (SPLINELAY_RANGE_END_LENGTH, distance, None),
            RangeEnd::Length(Extent::Percent(percent)) => (SPLINELAY_RANGE_END_PERCENT, percent, None),
            RangeEnd::To(to) => (SPLINELAY_RANGE_END_TO, Range::DEFAULT_LENGTH, Some(station(to))),
        };
        mirror!(SplinelayRange { .begin = station(range.begin), .end_kind = end, .length = length, .to = to.unwrap_or_default() })
    }

    fn filter(&mut self, filter: &ZoneFilter) -> *const SplinelayZoneFilter {
        let mut made = mirror!(SplinelayZoneFilter {});
        (made.only, made.only_count, _) = self.list(&filter.only, |arena, name| arena.text(name));
        (made.except, made.except_count, _) = self.list(&filter.except, |arena, name| arena.text(name));
        self.keep(vec![made])
    }

    fn random(&mut self, Random { scale, offset, rotation }: &Random) -> SplinelayRandom {
        mirror!(SplinelayRandom {
            scale => [same_ends, match_previous];
            rotation => [roll, pitch, yaw, flip_x, flip_y];
            .scale_uniform = scale.uniform.into(),
            .scale_x = scale.axes[0].into(), .scale_y = scale.axes[1].into(), .scale_z = scale.axes[2].into(),
            .offset_x = offset[0].into(), .offset_y = offset[1].into(), .offset_z = offset[2].into(),
        })
    }

    fn drive(&mut self, drive: &Drive) -> SplinelayDrive {
        mirror!(SplinelayDrive { drive => [factor, plus]; .target = drive.target as u32, .channel = self.text(&drive.channel) })
    }

    fn ground(&mut self, ground: &Ground) -> SplinelayGround {
        mirror!(SplinelayGround {
            ground => [drape, drape_step];
            ground.rays => [above, below];
            .on = surface_bits(ground.rays.on), .mask = ground.rays.on.mask,
            .tilt = ground.tilt as u32, .probe = ground.probe as u32,
        })
    }

    fn custom_value(&mut self, value: &CustomValue) -> SplinelayCustomValue {
        let any = Interval::new(0.0, 1.0);
        let (kind, constant, random, channel) = match value {
            CustomValue::Constant(constant) => (SPLINELAY_CUSTOM_KIND_CONSTANT, *constant, any, ""),
            CustomValue::Random(interval) => (SPLINELAY_CUSTOM_KIND_RANDOM, 0.0, *interval, ""),
            CustomValue::Distance => (SPLINELAY_CUSTOM_KIND_DISTANCE, 0.0, any, ""),
            CustomValue::Channel(name) => (SPLINELAY_CUSTOM_KIND_CHANNEL, 0.0, any, name.as_str()),
        };
        mirror!(SplinelayCustomValue {
            .kind = kind, .constant = constant, .random = random.into(), .channel = self.text(channel),
        })
    }

    fn material_range(&mut self, rule: &MaterialRange) -> SplinelayMaterialRange {
        let mut made = mirror!(SplinelayMaterialRange { rule => [every]; .zones = self.filter(&rule.zones) });
        (made.materials, made.material_count, _) = self.list(&rule.materials, |_, handle| *handle);
        (made.ranges, made.range_count, made.range_stride) = self.list(&rule.ranges, Self::range);
        made
    }

    fn slot_material(&mut self, rule: &SlotMaterial) -> SplinelaySlotMaterial {
        let mut made = mirror!(SplinelaySlotMaterial {
            rule => [every, material];
            .zones = self.filter(&rule.zones), .slot = self.text(&rule.slot),
        });
        (made.ranges, made.range_count, made.range_stride) = self.list(&rule.ranges, Self::range);
        made
    }

    fn piece(&mut self, piece: &Piece) -> SplinelayPiece {
        mirror!(SplinelayPiece {
            piece => [takes_room, weight, stretch, offset, rotation, scale];
            .role = piece.role as u32, .facing = piece.facing as u32, .tag = piece.tag.map_or(0, u32::from),
            .length = zero_for_none(piece.length), .mesh = mesh(&piece.mesh),
            .random = self.one(piece.random.as_ref(), Self::random),
        })
    }

    fn link(&mut self, link: &Link) -> SplinelayLink {
        mirror!(SplinelayLink { link => [socket, sag, sag_jitter]; .between = self.text(&link.between) })
    }

    fn layer(&mut self, layer: &Layer) -> SplinelayLayer {
        let (sections, fitting) = (&layer.sections, &layer.fitting);
        let mut made = mirror!(SplinelayLayer {
            layer => [id, spacing, offset, rotation, scale, use_point_scale, use_point_roll, vertical_align, twist];
            layer => [tolerance, user_handle, receive_decals, cast_shadows, max_pieces, seed, every];
            sections => [start_padding, end_padding];
            fitting => [step_jitter, start_jitter];
            .restart = sections.restart as u32, .cleared_by = sections.cleared_by as u32,
            .zones = self.filter(&sections.zones), .name = self.text(&layer.name), .notes = self.text(&layer.notes),
            .mode = layer.mode as u32, .mesh = mesh(&layer.mesh), .sequence = self.text(&layer.sequence),
            .fit = fitting.fit as u32, .align = fitting.align as u32, .measure = fitting.measure as u32,
            .length = zero_for_none(fitting.length), .step = zero_for_none(fitting.step),
            .cell_size = zero_for_none(layer.cell_size),
            .collision = layer.collision as u32, .collider = layer.collider as u32, .is_far = layer.far.into(),
            .cull_distance = zero_for_none(layer.cull_distance),
            .random = self.one(Some(&layer.random), Self::random), .link = self.one(layer.link.as_ref(), Self::link),
            .ground = self.one(layer.ground.as_ref(), Self::ground),
        });
        (made.materials, made.material_count, _) = self.list(&layer.materials, |_, handle| *handle);
        (made.pieces, made.piece_count, made.piece_stride) = self.list(&layer.pieces, Self::piece);
        (made.custom_data, made.custom_data_count, made.custom_data_stride) =
            self.list(&layer.custom_data, Self::custom_value);
        (made.hidden, made.hidden_count, made.hidden_stride) = self.list(&layer.hidden, Self::range);
        (made.drives, made.drive_count, made.drive_stride) = self.list(&layer.drives, Self::drive);
        (made.material_ranges, made.material_range_count, made.material_range_stride) =
            self.list(&layer.material_ranges, Self::material_range);
        (made.slot_materials, made.slot_material_count, made.slot_material_stride) =
            self.list(&layer.slot_materials, Self::slot_material);
        made
    }

    fn actor_row(&mut self, row: &ActorRow) -> SplinelayActorRow {
        let mut made = mirror!(SplinelayActorRow {
            row => [id, step, step_jitter, offset, rotation, scale, scale_multiplier, twist, seed, vertical_align];
            row => [start_jitter, max_pieces];
            row.sections => [start_padding, end_padding];
            .restart = row.sections.restart as u32, .cleared_by = row.sections.cleared_by as u32,
            .zones = self.filter(&row.sections.zones), .name = self.text(&row.name), .notes = self.text(&row.notes),
            .actor_class = row.class, .ground = self.one(row.ground.as_ref(), Self::ground),
        });
        (made.hidden, made.hidden_count, made.hidden_stride) = self.list(&row.hidden, Self::range);
        (made.drives, made.drive_count, made.drive_stride) = self.list(&row.drives, Self::drive);
        made
    }

    fn profile_point(&mut self, point: &ProfilePoint) -> SplinelayProfilePoint {
        let mut made = mirror!(SplinelayProfilePoint {
            point => [smooth, position];
            .v = point.v.unwrap_or_default(), .has_v = point.v.is_some().into(), .group = self.text(&point.group),
            .edge_group = point.edge_group.as_ref().map_or(null(), |name| self.text(name)),
        });
        (made.drives, made.drive_count, made.drive_stride) = self.list(&point.drives, Self::drive);
        made
    }

    fn group(&mut self, group: &ProfileGroup) -> SplinelayProfileGroup {
        mirror!(SplinelayProfileGroup { group => [material]; .seat = group.seat as u32, .name = self.text(&group.name) })
    }

    fn loft_ground(&mut self, ground: &LoftGround) -> SplinelayLoftGround {
        mirror!(SplinelayLoftGround {
            ground => [follow_hills, follow_hollows, road, tolerance, road_slope, road_width];
            ground.rays => [above, below];
            .on = surface_bits(ground.rays.on), .mask = ground.rays.on.mask,
            .hill_tolerance = zero_for_none(ground.hill_tolerance),
        })
    }

    fn loft(&mut self, loft: &Loft) -> SplinelayLoft {
        let Loft { sections, rings, mapping, opacity, .. } = loft;
        let mut made = mirror!(SplinelayLoft {
            loft => [id, closed, flip, caps, max_rings, offset, scale, roll, use_point_scale, use_point_roll, seed];
            loft => [vertical_align, normal_direction, visible, draw_order, receive_decals, cast_shadows, user_handle];
            sections => [start_padding, end_padding];
            rings => [tolerance, max_angle, min_step, probe_step];
            mapping => [restart_u, u_size, v_scale, v_offset, swap_uv];
            .restart = sections.restart as u32, .cleared_by = sections.cleared_by as u32,
            .zones = self.filter(&sections.zones), .name = self.text(&loft.name), .notes = self.text(&loft.notes),
            .material = loft.material, .subdivisions = loft.subdivisions.unwrap_or_default(),
            .ring_mode = rings.mode as u32, .ring_count = rings.count, .max_step = zero_for_none(rings.max_step),
            .snap = mapping.snap as u32, .snap_limit = zero_for_none(mapping.snap_limit),
            .opacity_channel = self.text(&opacity.channel), .opacity_fade = opacity.fade,
            .opacity_along = opacity.along.into(), .opacity_across = opacity.across.into(),
            .normals = loft.normals as u32, .collision = loft.collision as u32, .collider = loft.collider as u32,
            .cull_distance = zero_for_none(loft.cull_distance),
            .ground = self.one(Some(&loft.ground), Self::loft_ground),
        });
        (made.profile, made.profile_count, made.profile_stride) = self.list(&loft.profile, Self::profile_point);
        (made.groups, made.group_count, made.group_stride) = self.list(&loft.groups, Self::group);
        (made.hidden, made.hidden_count, made.hidden_stride) = self.list(&loft.hidden, Self::range);
        (made.drives, made.drive_count, made.drive_stride) = self.list(&loft.drives, Self::drive);
        (made.material_ranges, made.material_range_count, made.material_range_stride) =
            self.list(&loft.material_ranges, Self::material_range);
        (made.slot_materials, made.slot_material_count, made.slot_material_stride) =
            self.list(&loft.slot_materials, Self::slot_material);
        made
    }

    fn zone(&mut self, zone: &Zone) -> SplinelayZone {
        let rule = zone.rule.unwrap_or_default();
        let mut made = mirror!(SplinelayZone {
            .name = self.text(&zone.name), .grow = zone.grow, .turn = rule.turn as u32,
            .radius_below = zero_for_none(rule.radius_below), .slope_above = zero_for_none(rule.slope_above),
            .slope_below = zero_for_none(rule.slope_below),
        });
        (made.ranges, made.range_count, made.range_stride) = self.list(&zone.ranges, Self::range);
        made
    }

    fn channel(&mut self, channel: &Channel) -> SplinelayChannel {
        let mut made = mirror!(SplinelayChannel { .name = self.text(&channel.name) });
        (made.keys, made.key_count, _) =
            self.list(&channel.keys, |_, key| SplinelayChannelKey { at: station(key.at), value: key.value });
        made
    }

    fn clearing(&mut self, clearing: &Clearing) -> SplinelayClearing {
        mirror!(SplinelayClearing {
            clearing => [width, fuzz, generated_width, height, depth];
            .zones = self.filter(&clearing.zones),
        })
    }

    fn named_mesh(&mut self, NamedMesh { name, mesh, source }: &NamedMesh) -> SplinelayPresetMesh {
        mirror!(SplinelayPresetMesh {
            .name = self.text(name), .mesh = Arc::as_ptr(mesh).cast(), .scale = source.scale.into(),
            .forward = value_of(source.forward, &AXES), .pivot = source.pivot as u32,
            .file = self.text(&source.file), .node = self.text(&source.node),
            .box_size = source.box_size.map_or(DVec3::ZERO, box_size).into(),
        })
    }

    fn name(&mut self, (name, handle): &(String, Handle)) -> SplinelayPresetName {
        mirror!(SplinelayPresetName { .name = self.text(name), .handle = *handle })
    }

    fn extra(&mut self, &(owner, key, value): &(Owner, &String, &String)) -> SplinelayPresetExtra {
        let (owner, index) = match owner {
            Owner::Preset => (SPLINELAY_EXTRA_OWNER_PRESET, 0),
            Owner::Loft(index) => (SPLINELAY_EXTRA_OWNER_LOFT, index),
            Owner::Layer(index) => (SPLINELAY_EXTRA_OWNER_LAYER, index),
            Owner::ActorRow(index) => (SPLINELAY_EXTRA_OWNER_ACTOR_ROW, index),
        };
        mirror!(SplinelayPresetExtra {
            .owner = owner, .index = index as u32, .key = self.text(key), .value = self.text(value),
        })
    }

    /// Its meshes belong to `preset`.
    pub(super) fn preset(&mut self, preset: &Preset) -> SplinelayPresetDef {
        let style = &preset.style;
        let mut made = mirror!(SplinelayPresetDef {
            .mode = style.mode as u32, .priority = style.priority,
            .clearing = self.one(Some(&style.clearing), Self::clearing),
        });
        (made.lofts, made.loft_count, made.loft_stride) = self.list(&style.lofts, Self::loft);
        (made.layers, made.layer_count, made.layer_stride) = self.list(&style.layers, Self::layer);
        (made.actor_rows, made.actor_row_count, made.actor_row_stride) = self.list(&style.actors, Self::actor_row);
        (made.zones, made.zone_count, made.zone_stride) = self.list(&style.zones, Self::zone);
        (made.channels, made.channel_count, made.channel_stride) = self.list(&style.channels, Self::channel);
        (made.meshes, made.mesh_count, made.mesh_stride) = self.list(&preset.meshes, Self::named_mesh);
        (made.materials, made.material_count, made.material_stride) = self.list(&preset.materials, Self::name);
        (made.classes, made.class_count, made.class_stride) = self.list(&preset.classes, Self::name);
        let extras =
            preset.extras.iter().flat_map(|(&owner, own)| own.iter().map(move |(key, value)| (owner, key, value)));
        (made.extras, made.extra_count, made.extra_stride) = self.list(&extras.collect::<Vec<_>>(), Self::extra);
        made
    }
}
