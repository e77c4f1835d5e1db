// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#include "SplinelayDeclared.h"

#include "SplinelaySettings.h"

namespace Splinelay
{

void Give(const FSplinelayZone& From, host::Zone& Out, FSplinelayAssets& Assets)
{
	Give(From.Name, Out.name, Assets);
	Give(From.Turn, Out.turn, Assets);
	Give(From.RadiusBelow, Out.radius_below, Assets);
	Give(From.SlopeAbove, Out.slope_above, Assets);
	Give(From.SlopeBelow, Out.slope_below, Assets);
	Out.has_above_ground = From.bHasAboveGround; Give(From.AboveGround, Out.above_ground, Assets);
	Out.has_below_ground = From.bHasBelowGround; Give(From.BelowGround, Out.below_ground, Assets);
	Give(From.bInSpace, Out.in_space, Assets);
	Give(From.Grow, Out.grow, Assets);
	Give(From.Ranges, Out.ranges, Assets);
}

void Take(const host::Zone& From, FSplinelayZone& Out, const FPresetAssets& Preset)
{
	Take(From.name, Out.Name, Preset);
	Take(From.turn, Out.Turn, Preset);
	Take(From.radius_below, Out.RadiusBelow, Preset);
	Take(From.slope_above, Out.SlopeAbove, Preset);
	Take(From.slope_below, Out.SlopeBelow, Preset);
	Out.bHasAboveGround = From.has_above_ground != 0; Take(From.above_ground, Out.AboveGround, Preset);
	Out.bHasBelowGround = From.has_below_ground != 0; Take(From.below_ground, Out.BelowGround, Preset);
	Take(From.in_space, Out.bInSpace, Preset);
	Take(From.grow, Out.Grow, Preset);
	Take(From.ranges, Out.Ranges, Preset);
}

void Give(const FSplinelayChannelKey& From, SplinelayChannelKey& Out, FSplinelayAssets& Assets)
{
	Give(From.At, Out.at, Assets);
	Give(From.Value, Out.value, Assets);
}

void Take(const SplinelayChannelKey& From, FSplinelayChannelKey& Out, const FPresetAssets& Preset)
{
	Take(From.at, Out.At, Preset);
	Take(From.value, Out.Value, Preset);
}

void Give(const FSplinelayChannel& From, host::Channel& Out, FSplinelayAssets& Assets)
{
	Give(From.Name, Out.name, Assets);
	Give(From.Keys, Out.keys, Assets);
}

void Take(const host::Channel& From, FSplinelayChannel& Out, const FPresetAssets& Preset)
{
	Take(From.name, Out.Name, Preset);
	Take(From.keys, Out.Keys, Preset);
}

void Give(const FSplinelayZoneFilter& From, host::ZoneFilter& Out, FSplinelayAssets& Assets)
{
	Give(From.Only, Out.only, Assets);
	Give(From.Except, Out.except, Assets);
}

void Take(const host::ZoneFilter& From, FSplinelayZoneFilter& Out, const FPresetAssets& Preset)
{
	Take(From.only, Out.Only, Preset);
	Take(From.except, Out.Except, Preset);
}

void Give(const FSplinelayClearing& From, host::Clearing& Out, FSplinelayAssets& Assets)
{
	Give(From.Zones, Out.zones, Assets);
	Give(From.Width, Out.width, Assets);
	Give(From.Fuzz, Out.fuzz, Assets);
	Give(From.GeneratedWidth, Out.generated_width, Assets);
	Give(From.Height, Out.height, Assets);
	Give(From.Depth, Out.depth, Assets);
}

void Take(const host::Clearing& From, FSplinelayClearing& Out, const FPresetAssets& Preset)
{
	Take(From.zones, Out.Zones, Preset);
	Take(From.width, Out.Width, Preset);
	Take(From.fuzz, Out.Fuzz, Preset);
	Take(From.generated_width, Out.GeneratedWidth, Preset);
	Take(From.height, Out.Height, Preset);
	Take(From.depth, Out.Depth, Preset);
}

void Give(const FSplinelayDrive& From, host::Drive& Out, FSplinelayAssets& Assets)
{
	Give(From.Channel, Out.channel, Assets);
	Give(From.Target, Out.target, Assets);
	Give(From.Factor, Out.factor, Assets);
	Give(From.Plus, Out.plus, Assets);
}

void Take(const host::Drive& From, FSplinelayDrive& Out, const FPresetAssets& Preset)
{
	Take(From.channel, Out.Channel, Preset);
	Take(From.target, Out.Target, Preset);
	Take(From.factor, Out.Factor, Preset);
	Take(From.plus, Out.Plus, Preset);
}

void Give(const FSplinelayGround& From, host::Ground& Out, FSplinelayAssets& Assets)
{
	Give(From.On, Out.on, Assets);
	Give(From.On.ObjectTypes, Out.mask, Assets);
	Give(From.Above, Out.above, Assets);
	Give(From.Below, Out.below, Assets);
	Give(From.Tilt, Out.tilt, Assets);
	Give(From.Probe, Out.probe, Assets);
	Give(From.bDrape, Out.drape, Assets);
	Give(From.DrapeStep, Out.drape_step, Assets);
	Give(From.bFollowSlope, Out.follow_slope, Assets);
	Give(From.bSink, Out.sink, Assets);
	Give(From.bStretch, Out.stretch, Assets);
	Give(From.KeepTop, Out.keep_top, Assets);
	Give(From.KeepBottom, Out.keep_bottom, Assets);
}

void Take(const host::Ground& From, FSplinelayGround& Out, const FPresetAssets& Preset)
{
	Take(From.on, Out.On, Preset);
	Take(From.mask, Out.On.ObjectTypes, Preset);
	Take(From.above, Out.Above, Preset);
	Take(From.below, Out.Below, Preset);
	Take(From.tilt, Out.Tilt, Preset);
	Take(From.probe, Out.Probe, Preset);
	Take(From.drape, Out.bDrape, Preset);
	Take(From.drape_step, Out.DrapeStep, Preset);
	Take(From.follow_slope, Out.bFollowSlope, Preset);
	Take(From.sink, Out.bSink, Preset);
	Take(From.stretch, Out.bStretch, Preset);
	Take(From.keep_top, Out.KeepTop, Preset);
	Take(From.keep_bottom, Out.KeepBottom, Preset);
}

void Give(const FSplinelayCustomValue& From, host::CustomValue& Out, FSplinelayAssets& Assets)
{
	Give(From.Kind, Out.kind, Assets);
	Give(From.Constant, Out.constant, Assets);
	Give(From.Random, Out.random, Assets);
	Give(From.Channel, Out.channel, Assets);
}

void Take(const host::CustomValue& From, FSplinelayCustomValue& Out, const FPresetAssets& Preset)
{
	Take(From.kind, Out.Kind, Preset);
	Take(From.constant, Out.Constant, Preset);
	Take(From.random, Out.Random, Preset);
	Take(From.channel, Out.Channel, Preset);
}

void Give(const FSplinelayRandom& From, host::Random& Out, FSplinelayAssets& Assets)
{
	Give(From.ScaleUniform, Out.scale_uniform, Assets);
	Give(From.bSameEnds, Out.same_ends, Assets);
	Give(From.bMatchPrevious, Out.match_previous, Assets);
	Give(From.ScaleX, Out.scale_x, Assets);
	Give(From.ScaleY, Out.scale_y, Assets);
	Give(From.ScaleZ, Out.scale_z, Assets);
	Give(From.OffsetX, Out.offset_x, Assets);
	Give(From.OffsetY, Out.offset_y, Assets);
	Give(From.OffsetZ, Out.offset_z, Assets);
	Give(From.Roll, Out.roll, Assets);
	Give(From.Pitch, Out.pitch, Assets);
	Give(From.Yaw, Out.yaw, Assets);
	Give(From.bFlipX, Out.flip_x, Assets);
	Give(From.bFlipY, Out.flip_y, Assets);
}

void Take(const host::Random& From, FSplinelayRandom& Out, const FPresetAssets& Preset)
{
	Take(From.scale_uniform, Out.ScaleUniform, Preset);
	Take(From.same_ends, Out.bSameEnds, Preset);
	Take(From.match_previous, Out.bMatchPrevious, Preset);
	Take(From.scale_x, Out.ScaleX, Preset);
	Take(From.scale_y, Out.ScaleY, Preset);
	Take(From.scale_z, Out.ScaleZ, Preset);
	Take(From.offset_x, Out.OffsetX, Preset);
	Take(From.offset_y, Out.OffsetY, Preset);
	Take(From.offset_z, Out.OffsetZ, Preset);
	Take(From.roll, Out.Roll, Preset);
	Take(From.pitch, Out.Pitch, Preset);
	Take(From.yaw, Out.Yaw, Preset);
	Take(From.flip_x, Out.bFlipX, Preset);
	Take(From.flip_y, Out.bFlipY, Preset);
}

void Give(const FSplinelayLink& From, host::Link& Out, FSplinelayAssets& Assets)
{
	Give(From.Between, Out.between, Assets);
	Give(From.Socket, Out.socket, Assets);
	Give(From.Sag, Out.sag, Assets);
	Give(From.SagJitter, Out.sag_jitter, Assets);
}

void Take(const host::Link& From, FSplinelayLink& Out, const FPresetAssets& Preset)
{
	Take(From.between, Out.Between, Preset);
	Take(From.socket, Out.Socket, Preset);
	Take(From.sag, Out.Sag, Preset);
	Take(From.sag_jitter, Out.SagJitter, Preset);
}

void Give(const FSplinelayPiece& From, host::Piece& Out, FSplinelayAssets& Assets)
{
	Give(From.Role, Out.role, Assets);
	Give(From.Tag, Out.tag, Assets);
	Give(From.Stretch, Out.stretch, Assets);
	Give(From.bTakesRoom, Out.takes_room, Assets);
	Give(From.Facing, Out.facing, Assets);
	Give(From.Weight, Out.weight, Assets);
	Give(From.Length, Out.length, Assets);
	Give(From.Offset, Out.offset, Assets);
	Give(From.Rotation, Out.rotation, Assets);
	Give(From.Scale, Out.scale, Assets);
	if (From.bRandomize) { Give(From.Random, Out.random.emplace(), Assets); }
}

void Take(const host::Piece& From, FSplinelayPiece& Out, const FPresetAssets& Preset)
{
	TakeMesh(From.mesh, Out, Preset);
	Take(From.role, Out.Role, Preset);
	Take(From.tag, Out.Tag, Preset);
	Take(From.stretch, Out.Stretch, Preset);
	Take(From.takes_room, Out.bTakesRoom, Preset);
	Take(From.facing, Out.Facing, Preset);
	Take(From.weight, Out.Weight, Preset);
	Take(From.length, Out.Length, Preset);
	Take(From.offset, Out.Offset, Preset);
	Take(From.rotation, Out.Rotation, Preset);
	Take(From.scale, Out.Scale, Preset);
	Out.bRandomize = Take(From.random, Out.Random, Preset);
}

void Give(const FSplinelayMaterialRange& From, host::MaterialRange& Out, FSplinelayAssets& Assets)
{
	Give(From.Materials, Out.materials, Assets);
	Give(From.Zones, Out.zones, Assets);
	Give(From.Ranges, Out.ranges, Assets);
	Give(From.Every, Out.every, Assets);
}

void Take(const host::MaterialRange& From, FSplinelayMaterialRange& Out, const FPresetAssets& Preset)
{
	Take(From.materials, Out.Materials, Preset);
	Take(From.zones, Out.Zones, Preset);
	Take(From.ranges, Out.Ranges, Preset);
	Take(From.every, Out.Every, Preset);
}

void Give(const FSplinelaySlotMaterial& From, host::SlotMaterial& Out, FSplinelayAssets& Assets)
{
	Give(From.Slot, Out.slot, Assets);
	Give(From.Material, Out.material, Assets);
	Give(From.Zones, Out.zones, Assets);
	Give(From.Ranges, Out.ranges, Assets);
	Give(From.Every, Out.every, Assets);
}

void Take(const host::SlotMaterial& From, FSplinelaySlotMaterial& Out, const FPresetAssets& Preset)
{
	Take(From.slot, Out.Slot, Preset);
	Take(From.material, Out.Material, Preset);
	Take(From.zones, Out.Zones, Preset);
	Take(From.ranges, Out.Ranges, Preset);
	Take(From.every, Out.Every, Preset);
}

void Give(const FSplinelayLayer& From, host::Layer& Out, FSplinelayAssets& Assets)
{
	Give(From.Name, Out.name, Assets);
	Give(From.Id, Out.id, Assets);
	Give(From.Zones, Out.zones, Assets);
	Give(From.Restart, Out.restart, Assets);
	Give(From.StartPadding, Out.start_padding, Assets);
	Give(From.EndPadding, Out.end_padding, Assets);
	Give(From.ClearedBy, Out.cleared_by, Assets);
	Give(From.Notes, Out.notes, Assets);
	Give(From.Mode, Out.mode, Assets);
	Give(From.Fit, Out.fit, Assets);
	Give(From.Align, Out.align, Assets);
	Give(From.Measure, Out.measure, Assets);
	Give(From.bFitPivot, Out.fit_pivot, Assets);
	Give(From.Length, Out.length, Assets);
	Give(From.Step, Out.step, Assets);
	Give(From.StepJitter, Out.step_jitter, Assets);
	Give(From.Spacing, Out.spacing, Assets);
	Give(From.Offset, Out.offset, Assets);
	Give(From.Rotation, Out.rotation, Assets);
	Give(From.Scale, Out.scale, Assets);
	Give(From.bVerticalAlign, Out.vertical_align, Assets);
	Give(From.bPlumb, Out.plumb, Assets);
	Give(From.bUsePointScale, Out.use_point_scale, Assets);
	Give(From.bUsePointRoll, Out.use_point_roll, Assets);
	Give(From.Twist, Out.twist, Assets);
	Give(From.Tolerance, Out.tolerance, Assets);
	Give(From.bHoldTexture, Out.hold_texture, Assets);
	Give(From.Drives, Out.drives, Assets);
	if (From.bOnGround) { Give(From.Ground, Out.ground.emplace(), Assets); }
	Give(From.CustomData, Out.custom_data, Assets);
	Give(From.Hidden, Out.hidden, Assets);
	Give(From.Materials, Out.materials, Assets);
	Give(From.Every, Out.every, Assets);
	Give(From.CellSize, Out.cell_size, Assets);
	Give(From.Collision, Out.collision, Assets);
	Give(From.Collider, Out.collider, Assets);
	Give(From.bFar, Out.is_far, Assets);
	Give(From.bReceiveDecals, Out.receive_decals, Assets);
	Give(From.bCastShadows, Out.cast_shadows, Assets);
	Give(From.CullDistance, Out.cull_distance, Assets);
	Give(From.Seed, Out.seed, Assets);
	if (From.bRandomize) { Give(From.Random, Out.random.emplace(), Assets); }
	Give(From.StartJitter, Out.start_jitter, Assets);
	Give(From.MaxPieces, Out.max_pieces, Assets);
	Give(From.Sequence, Out.sequence, Assets);
	if (!From.Link.Between.IsEmpty()) { Give(From.Link, Out.link.emplace(), Assets); }
	Give(From.Pieces, Out.pieces, Assets);
	Give(From.MaterialRanges, Out.material_ranges, Assets);
	Give(From.SlotMaterials, Out.slot_materials, Assets);
}

void Take(const host::Layer& From, FSplinelayLayer& Out, const FPresetAssets& Preset)
{
	Take(From.name, Out.Name, Preset);
	TakeMesh(From.mesh, Out, Preset);
	Take(From.zones, Out.Zones, Preset);
	Take(From.restart, Out.Restart, Preset);
	Take(From.start_padding, Out.StartPadding, Preset);
	Take(From.end_padding, Out.EndPadding, Preset);
	Take(From.cleared_by, Out.ClearedBy, Preset);
	Take(From.notes, Out.Notes, Preset);
	Take(From.mode, Out.Mode, Preset);
	Take(From.fit, Out.Fit, Preset);
	Take(From.align, Out.Align, Preset);
	Take(From.measure, Out.Measure, Preset);
	Take(From.fit_pivot, Out.bFitPivot, Preset);
	Take(From.length, Out.Length, Preset);
	Take(From.step, Out.Step, Preset);
	Take(From.step_jitter, Out.StepJitter, Preset);
	Take(From.spacing, Out.Spacing, Preset);
	Take(From.offset, Out.Offset, Preset);
	Take(From.rotation, Out.Rotation, Preset);
	Take(From.scale, Out.Scale, Preset);
	Take(From.vertical_align, Out.bVerticalAlign, Preset);
	Take(From.plumb, Out.bPlumb, Preset);
	Take(From.use_point_scale, Out.bUsePointScale, Preset);
	Take(From.use_point_roll, Out.bUsePointRoll, Preset);
	Take(From.twist, Out.Twist, Preset);
	Take(From.tolerance, Out.Tolerance, Preset);
	Take(From.hold_texture, Out.bHoldTexture, Preset);
	Take(From.drives, Out.Drives, Preset);
	Out.bOnGround = Take(From.ground, Out.Ground, Preset);
	Take(From.custom_data, Out.CustomData, Preset);
	Take(From.hidden, Out.Hidden, Preset);
	Take(From.materials, Out.Materials, Preset);
	Take(From.every, Out.Every, Preset);
	Take(From.cell_size, Out.CellSize, Preset);
	Take(From.collision, Out.Collision, Preset);
	Take(From.collider, Out.Collider, Preset);
	Take(From.is_far, Out.bFar, Preset);
	Take(From.receive_decals, Out.bReceiveDecals, Preset);
	Take(From.cast_shadows, Out.bCastShadows, Preset);
	Take(From.cull_distance, Out.CullDistance, Preset);
	Take(From.seed, Out.Seed, Preset);
	Out.bRandomize = Take(From.random, Out.Random, Preset);
	Take(From.start_jitter, Out.StartJitter, Preset);
	Take(From.max_pieces, Out.MaxPieces, Preset);
	Take(From.sequence, Out.Sequence, Preset);
	Take(From.link, Out.Link, Preset);
	Take(From.pieces, Out.Pieces, Preset);
	Take(From.material_ranges, Out.MaterialRanges, Preset);
	Take(From.slot_materials, Out.SlotMaterials, Preset);
}

void Give(const FSplinelayActorRow& From, host::ActorRow& Out, FSplinelayAssets& Assets)
{
	Give(From.Name, Out.name, Assets);
	Give(From.Id, Out.id, Assets);
	Give(From.Zones, Out.zones, Assets);
	Give(From.Restart, Out.restart, Assets);
	Give(From.StartPadding, Out.start_padding, Assets);
	Give(From.EndPadding, Out.end_padding, Assets);
	Give(From.ClearedBy, Out.cleared_by, Assets);
	Give(From.Notes, Out.notes, Assets);
	Give(From.ActorClass, Out.actor_class, Assets);
	Give(From.Step, Out.step, Assets);
	Give(From.StepJitter, Out.step_jitter, Assets);
	Give(From.Offset, Out.offset, Assets);
	Give(From.Rotation, Out.rotation, Assets);
	Give(From.Scale, Out.scale, Assets);
	Give(From.ScaleMultiplier, Out.scale_multiplier, Assets);
	Give(From.bVerticalAlign, Out.vertical_align, Assets);
	Give(From.bTurnUpright, Out.turn_upright, Assets);
	Give(From.Twist, Out.twist, Assets);
	Give(From.Hidden, Out.hidden, Assets);
	Give(From.Drives, Out.drives, Assets);
	if (From.bOnGround) { Give(From.Ground, Out.ground.emplace(), Assets); }
	Give(From.StartJitter, Out.start_jitter, Assets);
	Give(From.Seed, Out.seed, Assets);
	Give(From.MaxPieces, Out.max_pieces, Assets);
	Give(From.Fit, Out.fit, Assets);
	if (From.bRandomize) { Give(From.Random, Out.random.emplace(), Assets); }
}

void Take(const host::ActorRow& From, FSplinelayActorRow& Out, const FPresetAssets& Preset)
{
	Take(From.name, Out.Name, Preset);
	Take(From.zones, Out.Zones, Preset);
	Take(From.restart, Out.Restart, Preset);
	Take(From.start_padding, Out.StartPadding, Preset);
	Take(From.end_padding, Out.EndPadding, Preset);
	Take(From.cleared_by, Out.ClearedBy, Preset);
	Take(From.notes, Out.Notes, Preset);
	Take(From.actor_class, Out.ActorClass, Preset);
	Take(From.step, Out.Step, Preset);
	Take(From.step_jitter, Out.StepJitter, Preset);
	Take(From.offset, Out.Offset, Preset);
	Take(From.rotation, Out.Rotation, Preset);
	Take(From.scale, Out.Scale, Preset);
	Take(From.scale_multiplier, Out.ScaleMultiplier, Preset);
	Take(From.vertical_align, Out.bVerticalAlign, Preset);
	Take(From.turn_upright, Out.bTurnUpright, Preset);
	Take(From.twist, Out.Twist, Preset);
	Take(From.hidden, Out.Hidden, Preset);
	Take(From.drives, Out.Drives, Preset);
	Out.bOnGround = Take(From.ground, Out.Ground, Preset);
	Take(From.start_jitter, Out.StartJitter, Preset);
	Take(From.seed, Out.Seed, Preset);
	Take(From.max_pieces, Out.MaxPieces, Preset);
	Take(From.fit, Out.Fit, Preset);
	Out.bRandomize = Take(From.random, Out.Random, Preset);
}

void Give(const FSplinelayOverride& From, host::Override& Out, FSplinelayAssets& Assets)
{
	Give(From.Key, Out.key, Assets);
	Give(From.bHidden, Out.hidden, Assets);
	Give(From.Materials, Out.materials, Assets);
	Give(From.Offset, Out.offset, Assets);
	Give(From.Rotation, Out.rotation, Assets);
	Give(From.Scale, Out.scale, Assets);
}

void Take(const host::Override& From, FSplinelayOverride& Out, const FPresetAssets& Preset)
{
	Take(From.key, Out.Key, Preset);
	Take(From.hidden, Out.bHidden, Preset);
	TakeMesh(From.mesh, Out, Preset);
	Take(From.materials, Out.Materials, Preset);
	Take(From.offset, Out.Offset, Preset);
	Take(From.rotation, Out.Rotation, Preset);
	Take(From.scale, Out.Scale, Preset);
}

void Give(const FSplinelayLoftGround& From, host::LoftGround& Out, FSplinelayAssets& Assets)
{
	Give(From.On, Out.on, Assets);
	Give(From.On.ObjectTypes, Out.mask, Assets);
	Give(From.Above, Out.above, Assets);
	Give(From.Below, Out.below, Assets);
	Give(From.bFollowHills, Out.follow_hills, Assets);
	Give(From.bFollowHollows, Out.follow_hollows, Assets);
	Give(From.Tolerance, Out.tolerance, Assets);
	Give(From.HillTolerance, Out.hill_tolerance, Assets);
	Give(From.bRoad, Out.road, Assets);
	Give(From.RoadSlope, Out.road_slope, Assets);
	Give(From.RoadWidth, Out.road_width, Assets);
	Give(From.bFollowAcross, Out.follow_across, Assets);
}

void Take(const host::LoftGround& From, FSplinelayLoftGround& Out, const FPresetAssets& Preset)
{
	Take(From.on, Out.On, Preset);
	Take(From.mask, Out.On.ObjectTypes, Preset);
	Take(From.above, Out.Above, Preset);
	Take(From.below, Out.Below, Preset);
	Take(From.follow_hills, Out.bFollowHills, Preset);
	Take(From.follow_hollows, Out.bFollowHollows, Preset);
	Take(From.tolerance, Out.Tolerance, Preset);
	Take(From.hill_tolerance, Out.HillTolerance, Preset);
	Take(From.road, Out.bRoad, Preset);
	Take(From.road_slope, Out.RoadSlope, Preset);
	Take(From.road_width, Out.RoadWidth, Preset);
	Take(From.follow_across, Out.bFollowAcross, Preset);
}

void Give(const FSplinelayProfileGroup& From, host::ProfileGroup& Out, FSplinelayAssets& Assets)
{
	Give(From.Name, Out.name, Assets);
	Give(From.Material, Out.material, Assets);
	Give(From.Seat, Out.seat, Assets);
}

void Take(const host::ProfileGroup& From, FSplinelayProfileGroup& Out, const FPresetAssets& Preset)
{
	Take(From.name, Out.Name, Preset);
	Take(From.material, Out.Material, Preset);
	Take(From.seat, Out.Seat, Preset);
}

void Give(const FSplinelayProfilePoint& From, host::ProfilePoint& Out, FSplinelayAssets& Assets)
{
	Give(From.Position, Out.position, Assets);
	Give(From.bSmooth, Out.smooth, Assets);
	Out.has_v = From.bHasV; Give(From.V, Out.v, Assets);
	Give(From.Group, Out.group, Assets);
	if (From.bHasEdgeGroup) { Give(From.EdgeGroup, Out.edge_group.emplace(), Assets); }
	Give(From.Drives, Out.drives, Assets);
}

void Take(const host::ProfilePoint& From, FSplinelayProfilePoint& Out, const FPresetAssets& Preset)
{
	Take(From.position, Out.Position, Preset);
	Take(From.smooth, Out.bSmooth, Preset);
	Out.bHasV = From.has_v != 0; Take(From.v, Out.V, Preset);
	Take(From.group, Out.Group, Preset);
	Out.bHasEdgeGroup = Take(From.edge_group, Out.EdgeGroup, Preset);
	Take(From.drives, Out.Drives, Preset);
}

void Give(const FSplinelayLoft& From, host::Loft& Out, FSplinelayAssets& Assets)
{
	Give(From.Name, Out.name, Assets);
	Give(From.Id, Out.id, Assets);
	Give(From.Zones, Out.zones, Assets);
	Give(From.Restart, Out.restart, Assets);
	Give(From.StartPadding, Out.start_padding, Assets);
	Give(From.EndPadding, Out.end_padding, Assets);
	Give(From.ClearedBy, Out.cleared_by, Assets);
	Give(From.Notes, Out.notes, Assets);
	Give(From.Material, Out.material, Assets);
	Give(From.bClosed, Out.closed, Assets);
	Give(From.Subdivisions, Out.subdivisions, Assets);
	Give(From.bFlip, Out.flip, Assets);
	Give(From.bCaps, Out.caps, Assets);
	Give(From.Hidden, Out.hidden, Assets);
	Give(From.RingMode, Out.ring_mode, Assets);
	Give(From.Tolerance, Out.tolerance, Assets);
	Give(From.bHoldTexture, Out.hold_texture, Assets);
	Give(From.RingCount, Out.ring_count, Assets);
	Give(From.MaxAngle, Out.max_angle, Assets);
	Give(From.MinStep, Out.min_step, Assets);
	Give(From.MaxStep, Out.max_step, Assets);
	Give(From.ProbeStep, Out.probe_step, Assets);
	Give(From.Offset, Out.offset, Assets);
	Give(From.Scale, Out.scale, Assets);
	Give(From.Roll, Out.roll, Assets);
	Give(From.bUsePointScale, Out.use_point_scale, Assets);
	Give(From.bUsePointRoll, Out.use_point_roll, Assets);
	Give(From.bVerticalAlign, Out.vertical_align, Assets);
	Give(From.Drives, Out.drives, Assets);
	Give(From.Ground, Out.ground.emplace(), Assets);
	Give(From.USize, Out.u_size, Assets);
	Give(From.bRestartU, Out.restart_u, Assets);
	Give(From.Snap, Out.snap, Assets);
	Give(From.SnapLimit, Out.snap_limit, Assets);
	Give(From.VScale, Out.v_scale, Assets);
	Give(From.VOffset, Out.v_offset, Assets);
	Give(From.bSwapUV, Out.swap_uv, Assets);
	Give(From.OpacityChannel, Out.opacity_channel, Assets);
	Give(From.OpacityFade, Out.opacity_fade, Assets);
	Give(From.OpacityAlong, Out.opacity_along, Assets);
	Give(From.OpacityAcross, Out.opacity_across, Assets);
	Give(From.Normals, Out.normals, Assets);
	Give(From.NormalDirection, Out.normal_direction, Assets);
	Give(From.bVisible, Out.visible, Assets);
	Give(From.DrawOrder, Out.draw_order, Assets);
	Give(From.Collision, Out.collision, Assets);
	Give(From.Collider, Out.collider, Assets);
	Give(From.bReceiveDecals, Out.receive_decals, Assets);
	Give(From.bCastShadows, Out.cast_shadows, Assets);
	Give(From.CullDistance, Out.cull_distance, Assets);
	Give(From.Seed, Out.seed, Assets);
	Give(From.MaxRings, Out.max_rings, Assets);
	Give(From.Groups, Out.groups, Assets);
	Give(From.Profile, Out.profile, Assets);
	Give(From.MaterialRanges, Out.material_ranges, Assets);
	Give(From.SlotMaterials, Out.slot_materials, Assets);
}

void Take(const host::Loft& From, FSplinelayLoft& Out, const FPresetAssets& Preset)
{
	Take(From.name, Out.Name, Preset);
	Take(From.zones, Out.Zones, Preset);
	Take(From.restart, Out.Restart, Preset);
	Take(From.start_padding, Out.StartPadding, Preset);
	Take(From.end_padding, Out.EndPadding, Preset);
	Take(From.cleared_by, Out.ClearedBy, Preset);
	Take(From.notes, Out.Notes, Preset);
	Take(From.material, Out.Material, Preset);
	Take(From.closed, Out.bClosed, Preset);
	Take(From.subdivisions, Out.Subdivisions, Preset);
	Take(From.flip, Out.bFlip, Preset);
	Take(From.caps, Out.bCaps, Preset);
	Take(From.hidden, Out.Hidden, Preset);
	Take(From.ring_mode, Out.RingMode, Preset);
	Take(From.tolerance, Out.Tolerance, Preset);
	Take(From.hold_texture, Out.bHoldTexture, Preset);
	Take(From.ring_count, Out.RingCount, Preset);
	Take(From.max_angle, Out.MaxAngle, Preset);
	Take(From.min_step, Out.MinStep, Preset);
	Take(From.max_step, Out.MaxStep, Preset);
	Take(From.probe_step, Out.ProbeStep, Preset);
	Take(From.offset, Out.Offset, Preset);
	Take(From.scale, Out.Scale, Preset);
	Take(From.roll, Out.Roll, Preset);
	Take(From.use_point_scale, Out.bUsePointScale, Preset);
	Take(From.use_point_roll, Out.bUsePointRoll, Preset);
	Take(From.vertical_align, Out.bVerticalAlign, Preset);
	Take(From.drives, Out.Drives, Preset);
	Take(From.ground, Out.Ground, Preset);
	Take(From.u_size, Out.USize, Preset);
	Take(From.restart_u, Out.bRestartU, Preset);
	Take(From.snap, Out.Snap, Preset);
	Take(From.snap_limit, Out.SnapLimit, Preset);
	Take(From.v_scale, Out.VScale, Preset);
	Take(From.v_offset, Out.VOffset, Preset);
	Take(From.swap_uv, Out.bSwapUV, Preset);
	Take(From.opacity_channel, Out.OpacityChannel, Preset);
	Take(From.opacity_fade, Out.OpacityFade, Preset);
	Take(From.opacity_along, Out.OpacityAlong, Preset);
	Take(From.opacity_across, Out.OpacityAcross, Preset);
	Take(From.normals, Out.Normals, Preset);
	Take(From.normal_direction, Out.NormalDirection, Preset);
	Take(From.visible, Out.bVisible, Preset);
	Take(From.draw_order, Out.DrawOrder, Preset);
	Take(From.collision, Out.Collision, Preset);
	Take(From.collider, Out.Collider, Preset);
	Take(From.receive_decals, Out.bReceiveDecals, Preset);
	Take(From.cast_shadows, Out.bCastShadows, Preset);
	Take(From.cull_distance, Out.CullDistance, Preset);
	Take(From.seed, Out.Seed, Preset);
	Take(From.max_rings, Out.MaxRings, Preset);
	Take(From.groups, Out.Groups, Preset);
	Take(From.profile, Out.Profile, Preset);
	Take(From.material_ranges, Out.MaterialRanges, Preset);
	Take(From.slot_materials, Out.SlotMaterials, Preset);
}

void Give(const ASplinelayActor& From, host::SplineSettings& Out, FSplinelayAssets& Assets)
{
	Give(From.Mode, Out.mode, Assets);
	Give(From.Orientation, Out.orientation, Assets);
	Give(From.DistanceMode, Out.distance, Assets);
	Give(From.Seed, Out.seed, Assets);
	Give(From.Priority, Out.priority, Assets);
	Give(From.Order, Out.order, Assets);
}

void Take(const host::SplineSettings& From, ASplinelayActor& Out, const FPresetAssets& Preset)
{
	Take(From.mode, Out.Mode, Preset);
	Take(From.orientation, Out.Orientation, Preset);
	Take(From.distance, Out.DistanceMode, Preset);
	Take(From.seed, Out.Seed, Preset);
	Take(From.priority, Out.Priority, Preset);
	Take(From.order, Out.Order, Preset);
}

void Give(const FSplinelayLanes& From, host::Lanes& Out, FSplinelayAssets& Assets)
{
	Give(From.Forward, Out.forward, Assets);
	Give(From.Backward, Out.backward, Assets);
}

void Take(const host::Lanes& From, FSplinelayLanes& Out, const FPresetAssets& Preset)
{
	Take(From.forward, Out.Forward, Preset);
	Take(From.backward, Out.Backward, Preset);
}

void Give(const FSplinelayRoad& From, host::Road& Out, FSplinelayAssets& Assets)
{
	Out.has_left = From.bHasLeft; Give(From.Left, Out.left, Assets);
	Out.has_right = From.bHasRight; Give(From.Right, Out.right, Assets);
	Give(From.LeftDrives, Out.left_drives, Assets);
	Give(From.RightDrives, Out.right_drives, Assets);
	Give(From.Lanes, Out.lanes.emplace(), Assets);
	Give(From.bJoin, Out.join, Assets);
	Give(From.JoinHeight, Out.join_height, Assets);
	Give(From.KerbRadius, Out.kerb_radius, Assets);
	Give(From.Material, Out.material, Assets);
	Give(From.Approach, Out.approach, Assets);
}

void Take(const host::Road& From, FSplinelayRoad& Out, const FPresetAssets& Preset)
{
	Out.bHasLeft = From.has_left != 0; Take(From.left, Out.Left, Preset);
	Out.bHasRight = From.has_right != 0; Take(From.right, Out.Right, Preset);
	Take(From.left_drives, Out.LeftDrives, Preset);
	Take(From.right_drives, Out.RightDrives, Preset);
	Take(From.lanes, Out.Lanes, Preset);
	Take(From.join, Out.bJoin, Preset);
	Take(From.join_height, Out.JoinHeight, Preset);
	Take(From.kerb_radius, Out.KerbRadius, Preset);
	Take(From.material, Out.Material, Preset);
	Take(From.approach, Out.Approach, Preset);
}

void Give(const FSplinelaySocket& From, host::Socket& Out, FSplinelayAssets& Assets)
{
	Give(From.Position, Out.position, Assets);
}

void Take(const host::Socket& From, FSplinelaySocket& Out, const FPresetAssets& Preset)
{
	Take(From.position, Out.Position, Preset);
}

void Give(const FSplinelayJunction& From, host::Junction& Out, FSplinelayAssets& Assets)
{
	Give(From.bEnabled, Out.enabled, Assets);
	Out.has_kerb_radius = From.bHasKerbRadius; Give(From.KerbRadius, Out.kerb_radius, Assets);
	Give(From.Material, Out.material, Assets);
	Give(From.Sockets, Out.sockets, Assets);
}

void Take(const host::Junction& From, FSplinelayJunction& Out, const FPresetAssets& Preset)
{
	Take(From.enabled, Out.bEnabled, Preset);
	Out.bHasKerbRadius = From.has_kerb_radius != 0; Take(From.kerb_radius, Out.KerbRadius, Preset);
	Take(From.material, Out.Material, Preset);
	TakeMesh(From.mesh, Out, Preset);
	Take(From.sockets, Out.Sockets, Preset);
}

void Give(const FSplinelayFollowGround& From, host::FollowGround& Out, FSplinelayAssets& Assets)
{
	Out.has_max_slope = From.bHasMaxSlope; Give(From.MaxSlope, Out.max_slope, Assets);
	Give(From.Smooth, Out.smooth, Assets);
	Give(From.Lift, Out.lift, Assets);
}

void Take(const host::FollowGround& From, FSplinelayFollowGround& Out, const FPresetAssets& Preset)
{
	Out.bHasMaxSlope = From.has_max_slope != 0; Take(From.max_slope, Out.MaxSlope, Preset);
	Take(From.smooth, Out.Smooth, Preset);
	Take(From.lift, Out.Lift, Preset);
}

void Give(const FSplinelayPaint& From, host::Paint& Out, FSplinelayAssets& Assets)
{
	Give(From.Name, Out.name, Assets);
	Out.has_width = From.bHasWidth; Give(From.Width, Out.width, Assets);
	Give(From.Fade, Out.fade, Assets);
	Give(From.bBanks, Out.banks, Assets);
}

void Take(const host::Paint& From, FSplinelayPaint& Out, const FPresetAssets& Preset)
{
	Take(From.name, Out.Name, Preset);
	Out.bHasWidth = From.has_width != 0; Take(From.width, Out.Width, Preset);
	Take(From.fade, Out.Fade, Preset);
	Take(From.banks, Out.bBanks, Preset);
}

void Give(const FSplinelayEarthworks& From, host::Earthworks& Out, FSplinelayAssets& Assets)
{
	Give(From.Zones, Out.zones, Assets);
	Out.has_width = From.bHasWidth; Give(From.Width, Out.width, Assets);
	Give(From.Sink, Out.sink, Assets);
	Give(From.CutSlope, Out.cut_slope, Assets);
	Give(From.FillSlope, Out.fill_slope, Assets);
	Out.has_falloff = From.bHasFalloff; Give(From.Falloff, Out.falloff, Assets);
	Give(From.Reach, Out.reach, Assets);
	Give(From.Mode, Out.mode, Assets);
	Give(From.Paint, Out.paint, Assets);
	Give(From.Holes, Out.holes, Assets);
}

void Take(const host::Earthworks& From, FSplinelayEarthworks& Out, const FPresetAssets& Preset)
{
	Take(From.zones, Out.Zones, Preset);
	Out.bHasWidth = From.has_width != 0; Take(From.width, Out.Width, Preset);
	Take(From.sink, Out.Sink, Preset);
	Take(From.cut_slope, Out.CutSlope, Preset);
	Take(From.fill_slope, Out.FillSlope, Preset);
	Out.bHasFalloff = From.has_falloff != 0; Take(From.falloff, Out.Falloff, Preset);
	Take(From.reach, Out.Reach, Preset);
	Take(From.mode, Out.Mode, Preset);
	Take(From.paint, Out.Paint, Preset);
	Take(From.holes, Out.Holes, Preset);
}

void Give(const FSplinelayLand& From, host::Land& Out, FSplinelayAssets& Assets)
{
	if (From.bFollowGround) { Give(From.Heights, Out.follow_ground.emplace(), Assets); }
	if (From.bShapeTerrain) { Give(From.Terrain, Out.terrain.emplace(), Assets); }
	if (From.bIsRoad) { Give(From.Road, Out.road.emplace(), Assets); }
}

void Take(const host::Land& From, FSplinelayLand& Out, const FPresetAssets& Preset)
{
	Out.bFollowGround = Take(From.follow_ground, Out.Heights, Preset);
	Out.bShapeTerrain = Take(From.terrain, Out.Terrain, Preset);
	Out.bIsRoad = Take(From.road, Out.Road, Preset);
}

void Give(const FSplinelayFillGround& From, host::FillGround& Out, FSplinelayAssets& Assets)
{
	Give(From.On, Out.on, Assets);
	Give(From.On.ObjectTypes, Out.mask, Assets);
	Give(From.Above, Out.above, Assets);
	Give(From.Below, Out.below, Assets);
	Give(From.Tilt, Out.tilt, Assets);
	Give(From.bSink, Out.sink, Assets);
}

void Take(const host::FillGround& From, FSplinelayFillGround& Out, const FPresetAssets& Preset)
{
	Take(From.on, Out.On, Preset);
	Take(From.mask, Out.On.ObjectTypes, Preset);
	Take(From.above, Out.Above, Preset);
	Take(From.below, Out.Below, Preset);
	Take(From.tilt, Out.Tilt, Preset);
	Take(From.sink, Out.bSink, Preset);
}

void Give(const FSplinelayFill& From, host::Fill& Out, FSplinelayAssets& Assets)
{
	Give(From.Name, Out.name, Assets);
	Give(From.Id, Out.id, Assets);
	Give(From.Kind, Out.kind, Assets);
	Give(From.Pieces, Out.pieces, Assets);
	Give(From.Notes, Out.notes, Assets);
	Give(From.Inset, Out.inset, Assets);
	Give(From.Holes, Out.holes, Assets);
	Give(From.bBlocks, Out.blocks, Assets);
	Give(From.Angle, Out.angle, Assets);
	Out.has_step = From.bHasStep; Give(From.Step, Out.step, Assets);
	Give(From.Stagger, Out.stagger, Assets);
	Out.has_spacing = From.bHasSpacing; Give(From.Spacing, Out.spacing, Assets);
	Give(From.Density, Out.density, Assets);
	Give(From.EdgeFade, Out.edge_fade, Assets);
	Out.has_slope_below = From.bHasSlopeBelow; Give(From.SlopeBelow, Out.slope_below, Assets);
	if (From.bOnGround) { Give(From.Ground, Out.ground.emplace(), Assets); }
	Give(From.Material, Out.material, Assets);
	Give(From.UvSize, Out.uv_size, Assets);
	Give(From.Thickness, Out.thickness, Assets);
	Give(From.Tolerance, Out.tolerance, Assets);
	Give(From.Offset, Out.offset, Assets);
	Give(From.Rotation, Out.rotation, Assets);
	Give(From.Scale, Out.scale, Assets);
	Give(From.bSpin, Out.spin, Assets);
	Give(From.Seed, Out.seed, Assets);
	if (From.bRandomize) { Give(From.Random, Out.random.emplace(), Assets); }
	Give(From.Materials, Out.materials, Assets);
	Give(From.CustomData, Out.custom_data, Assets);
	Give(From.CellSize, Out.cell_size, Assets);
	Give(From.Collision, Out.collision, Assets);
	Give(From.Collider, Out.collider, Assets);
	Give(From.bFar, Out.is_far, Assets);
	Give(From.bReceiveDecals, Out.receive_decals, Assets);
	Give(From.bCastShadows, Out.cast_shadows, Assets);
	Give(From.CullDistance, Out.cull_distance, Assets);
}

void Take(const host::Fill& From, FSplinelayFill& Out, const FPresetAssets& Preset)
{
	Take(From.name, Out.Name, Preset);
	Take(From.kind, Out.Kind, Preset);
	TakeMesh(From.mesh, Out, Preset);
	Take(From.pieces, Out.Pieces, Preset);
	Take(From.notes, Out.Notes, Preset);
	Take(From.inset, Out.Inset, Preset);
	Take(From.holes, Out.Holes, Preset);
	Take(From.blocks, Out.bBlocks, Preset);
	Take(From.angle, Out.Angle, Preset);
	Out.bHasStep = From.has_step != 0; Take(From.step, Out.Step, Preset);
	Take(From.stagger, Out.Stagger, Preset);
	Out.bHasSpacing = From.has_spacing != 0; Take(From.spacing, Out.Spacing, Preset);
	Take(From.density, Out.Density, Preset);
	Take(From.edge_fade, Out.EdgeFade, Preset);
	Out.bHasSlopeBelow = From.has_slope_below != 0; Take(From.slope_below, Out.SlopeBelow, Preset);
	Out.bOnGround = Take(From.ground, Out.Ground, Preset);
	Take(From.material, Out.Material, Preset);
	Take(From.uv_size, Out.UvSize, Preset);
	Take(From.thickness, Out.Thickness, Preset);
	Take(From.tolerance, Out.Tolerance, Preset);
	Take(From.offset, Out.Offset, Preset);
	Take(From.rotation, Out.Rotation, Preset);
	Take(From.scale, Out.Scale, Preset);
	Take(From.spin, Out.bSpin, Preset);
	Take(From.seed, Out.Seed, Preset);
	Out.bRandomize = Take(From.random, Out.Random, Preset);
	Take(From.materials, Out.Materials, Preset);
	Take(From.custom_data, Out.CustomData, Preset);
	Take(From.cell_size, Out.CellSize, Preset);
	Take(From.collision, Out.Collision, Preset);
	Take(From.collider, Out.Collider, Preset);
	Take(From.is_far, Out.bFar, Preset);
	Take(From.receive_decals, Out.bReceiveDecals, Preset);
	Take(From.cast_shadows, Out.bCastShadows, Preset);
	Take(From.cull_distance, Out.CullDistance, Preset);
}

} // namespace Splinelay
