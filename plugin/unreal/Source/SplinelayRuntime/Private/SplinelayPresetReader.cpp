#include "SplinelayPresetReader.h"

#include "Engine/EngineTypes.h"
#include "Engine/StaticMesh.h"
#include "Materials/MaterialInterface.h"
#include "SplinelayConvert.h"
#include "SplinelayPreset.h"

#include <type_traits>

namespace Splinelay
{
namespace host = splinelay::host;

/** The reverse of SplinelaySettings.cpp. Each Take copies a setting of the host layer into its property. */
struct FPresetReader
{
	const host::Preset& Preset;
	const FPresetAssets& Assets;

	/** Numbers, flags and enums. */
	template <typename FromType, typename OutType, typename = std::enable_if_t<std::is_arithmetic_v<FromType>>>
	void Take(FromType From, OutType& Out)
	{
		Out = static_cast<OutType>(From);
	}

	template <typename FromType, typename OutType> void Take(const std::vector<FromType>& From, TArray<OutType>& Out)
	{
		Out.Reset();
		for (const FromType& Entry : From)
		{
			Take(Entry, Out.AddDefaulted_GetRef());
		}
	}

	/** Returns whether there is one. */
	template <typename FromType, typename OutType> bool Take(const std::optional<FromType>& From, OutType& Out)
	{
		if (From)
		{
			Take(*From, Out);
		}
		return From.has_value();
	}

	void Take(const std::string& From, FString& Out)
	{
		Out = ToUnreal(From);
	}
	void Take(const SplinelayVec3& From, FVector& Out)
	{
		Out = ToUnreal(From);
	}
	void Take(const SplinelayRotation& From, FRotator& Out)
	{
		Out = FRotator(From.pitch, From.yaw, From.roll);
	}
	void Take(const SplinelayProfileVec& From, FVector2D& Out)
	{
		Out = FVector2D(From.side, From.up);
	}
	void Take(const SplinelayInterval& From, FSplinelayInterval& Out)
	{
		Out = FSplinelayInterval(From.from, From.to);
	}
	void Take(SplinelayHandle From, TObjectPtr<UMaterialInterface>& Out)
	{
		Out = Assets.Materials.FindRef(From);
	}

	template <typename OutType> void TakeMesh(const host::Mesh& From, OutType& Out)
	{
		if (const host::PresetMesh* Named = Preset.find(From))
		{
			Out.Mesh = Assets.Meshes[static_cast<int32>(Named - Preset.meshes.data())];
			Take(Named->scale, Out.MeshScale);
			Take(Named->forward, Out.ForwardAxis);
			Take(Named->pivot, Out.Pivot);
		}
	}

	void Take(const SplinelayStation& From, FSplinelayStation& Out)
	{
		Take(From.kind, Out.Kind);
		Take(From.position, Out.Position);
		Take(From.value, From.kind == SPLINELAY_STATION_KIND_PERCENT ? Out.Percent : Out.Distance);
		Out.PointId = From.kind == SPLINELAY_STATION_KIND_POINT ? static_cast<int64>(From.point) : Out.PointId;
	}

	void Take(const host::Range& From, FSplinelayRange& Out)
	{
		Take(From.begin, Out.Begin);
		Take(From.end_kind, Out.EndKind);
		Take(From.to, Out.To);
		Take(From.length, From.end_kind == SPLINELAY_RANGE_END_PERCENT ? Out.Percent : Out.Length);
	}

	void Take(const host::ZoneFilter& From, FSplinelayZoneFilter& Out)
	{
		Take(From.only, Out.Only);
		Take(From.except, Out.Except);
	}

	void Take(const host::Zone& From, FSplinelayZone& Out)
	{
		Take(From.name, Out.Name);
		Take(From.ranges, Out.Ranges);
		Take(From.turn, Out.Turn);
		Take(From.radius_below, Out.RadiusBelow);
		Take(From.slope_above, Out.SlopeAbove);
		Take(From.slope_below, Out.SlopeBelow);
		Take(From.grow, Out.Grow);
	}

	void Take(const SplinelayChannelKey& From, FSplinelayChannelKey& Out)
	{
		Take(From.at, Out.At);
		Take(From.value, Out.Value);
	}

	void Take(const host::Channel& From, FSplinelayChannel& Out)
	{
		Take(From.name, Out.Name);
		Take(From.keys, Out.Keys);
	}

	void Take(const host::Drive& From, FSplinelayDrive& Out)
	{
		Take(From.channel, Out.Channel);
		Take(From.target, Out.Target);
		Take(From.factor, Out.Factor);
		Take(From.plus, Out.Plus);
	}

	void Take(const host::Clearing& From, FSplinelayClearing& Out)
	{
		Take(From.width, Out.Width);
		Take(From.fuzz, Out.Fuzz);
		Take(From.generated_width, Out.GeneratedWidth);
		Take(From.height, Out.Height);
		Take(From.depth, Out.Depth);
		Take(From.zones, Out.Zones);
	}

	void Take(const host::MaterialRange& From, FSplinelayMaterialRange& Out)
	{
		Take(From.materials, Out.Materials);
		Take(From.ranges, Out.Ranges);
		Take(From.zones, Out.Zones);
		Take(From.every, Out.Every);
	}

	void Take(const host::SlotMaterial& From, FSplinelaySlotMaterial& Out)
	{
		Take(From.material, Out.Material);
		Take(From.ranges, Out.Ranges);
		Take(From.zones, Out.Zones);
		Take(From.every, Out.Every);
		Out.Slot = From.slot.empty() ? FName() : FName(*ToUnreal(From.slot));
	}

	void Take(const host::Random& From, FSplinelayRandom& Out)
	{
		Take(From.scale_uniform, Out.ScaleUniform);
		Take(From.scale_x, Out.ScaleX);
		Take(From.scale_y, Out.ScaleY);
		Take(From.scale_z, Out.ScaleZ);
		Take(From.same_ends, Out.bSameEnds);
		Take(From.match_previous, Out.bMatchPrevious);
		Take(From.offset_x, Out.OffsetX);
		Take(From.offset_y, Out.OffsetY);
		Take(From.offset_z, Out.OffsetZ);
		Take(From.roll, Out.Roll);
		Take(From.pitch, Out.Pitch);
		Take(From.yaw, Out.Yaw);
		Take(From.flip_x, Out.bFlipX);
		Take(From.flip_y, Out.bFlipY);
	}

	template <typename FromType, typename OutType> void TakeRays(const FromType& From, OutType& Out)
	{
		Take(From.above, Out.Above);
		Take(From.below, Out.Below);
		Take(From.on & SPLINELAY_GROUND_ON_TERRAIN, Out.On.bTerrain);
		Take(From.on & SPLINELAY_GROUND_ON_PROPS, Out.On.bProps);
		Take(From.on & SPLINELAY_GROUND_ON_LAYERS, Out.On.bLayers);
		Take(From.on & SPLINELAY_GROUND_ON_SPLINES, Out.On.bSplines);
		for (uint32 Channel = 0; Channel < 32; ++Channel)
		{
			if (((From.mask >> Channel) & 1) != 0)
			{
				Out.On.ObjectTypes.Add(UEngineTypes::ConvertToObjectType(static_cast<ECollisionChannel>(Channel)));
			}
		}
		// Another engine's mask may name channels that are no object types here.
		Out.On.ObjectTypes.RemoveAll([](EObjectTypeQuery Type) { return Type == ObjectTypeQuery_MAX; });
	}

	void Take(const host::Ground& From, FSplinelayGround& Out)
	{
		Take(From.tilt, Out.Tilt);
		Take(From.probe, Out.Probe);
		Take(From.drape, Out.bDrape);
		Take(From.drape_step, Out.DrapeStep);
		TakeRays(From, Out);
	}

	void Take(const host::LoftGround& From, FSplinelayLoftGround& Out)
	{
		Take(From.follow_hills, Out.bFollowHills);
		Take(From.follow_hollows, Out.bFollowHollows);
		Take(From.road, Out.bRoad);
		Take(From.road_slope, Out.RoadSlope);
		Take(From.road_width, Out.RoadWidth);
		Take(From.tolerance, Out.Tolerance);
		Take(From.hill_tolerance, Out.HillTolerance);
		TakeRays(From, Out);
	}

	template <typename FromType, typename OutType> void TakeTransform(const FromType& From, OutType& Out)
	{
		Take(From.offset, Out.Offset);
		Take(From.rotation, Out.Rotation);
		Take(From.scale, Out.Scale);
	}

	template <typename FromType, typename OutType> void TakeSections(const FromType& From, OutType& Out)
	{
		Take(From.name, Out.Name);
		Take(From.notes, Out.Notes);
		Take(From.restart, Out.Restart);
		Take(From.start_padding, Out.StartPadding);
		Take(From.end_padding, Out.EndPadding);
		Take(From.vertical_align, Out.bVerticalAlign);
		Take(From.hidden, Out.Hidden);
		Take(From.zones, Out.Zones);
		Take(From.cleared_by, Out.ClearedBy);
		Take(From.drives, Out.Drives);
		Take(From.seed, Out.Seed);
	}

	template <typename FromType, typename OutType> void TakePlacement(const FromType& From, OutType& Out)
	{
		Take(From.step, Out.Step);
		Take(From.step_jitter, Out.StepJitter);
		Take(From.start_jitter, Out.StartJitter);
		Take(From.twist, Out.Twist);
		Take(From.max_pieces, Out.MaxPieces);
		TakeTransform(From, Out);
		Out.bOnGround = Take(From.ground, Out.Ground);
	}

	template <typename FromType, typename OutType> void TakeSurface(const FromType& From, OutType& Out)
	{
		Take(From.use_point_scale, Out.bUsePointScale);
		Take(From.use_point_roll, Out.bUsePointRoll);
		Take(From.tolerance, Out.Tolerance);
		Take(From.material_ranges, Out.MaterialRanges);
		Take(From.collision, Out.Collision);
		Take(From.collider, Out.Collider);
		Take(From.receive_decals, Out.bReceiveDecals);
		Take(From.cast_shadows, Out.bCastShadows);
		Take(From.cull_distance, Out.CullDistance);
		Take(From.slot_materials, Out.SlotMaterials);
	}

	void Take(const host::Piece& From, FSplinelayPiece& Out)
	{
		Take(From.role, Out.Role);
		Take(From.weight, Out.Weight);
		Take(From.length, Out.Length);
		Take(From.stretch, Out.Stretch);
		Take(From.takes_room, Out.bTakesRoom);
		Take(From.facing, Out.Facing);
		TakeMesh(From.mesh, Out);
		TakeTransform(From, Out);
		Out.Tag = ToUnreal(EncodeTag(From.tag));
		Out.bRandomize = Take(From.random, Out.Random);
	}

	void Take(const host::Link& From, FSplinelayLink& Out)
	{
		Take(From.between, Out.Between);
		Take(From.socket, Out.Socket);
		Take(From.sag, Out.Sag);
		Take(From.sag_jitter, Out.SagJitter);
	}

	void Take(const host::CustomValue& From, FSplinelayCustomValue& Out)
	{
		Take(From.kind, Out.Kind);
		Take(From.constant, Out.Constant);
		Take(From.random, Out.Random);
		Take(From.channel, Out.Channel);
	}

	void Take(const host::Layer& From, FSplinelayLayer& Out)
	{
		Take(From.mode, Out.Mode);
		Take(From.pieces, Out.Pieces);
		Take(From.sequence, Out.Sequence);
		Take(From.fit, Out.Fit);
		Take(From.measure, Out.Measure);
		Take(From.length, Out.Length);
		Take(From.spacing, Out.Spacing);
		Take(From.materials, Out.Materials);
		Take(From.every, Out.Every);
		Take(From.custom_data, Out.CustomData);
		Take(From.is_far, Out.bFar);
		Take(From.cell_size, Out.CellSize);
		Take(From.align, Out.Align);
		Take(From.link, Out.Link);
		Out.bRandomize = Take(From.random, Out.Random);
		TakeMesh(From.mesh, Out);
		TakeSections(From, Out);
		TakePlacement(From, Out);
		TakeSurface(From, Out);
	}

	void Take(const host::ActorRow& From, FSplinelayActorRow& Out)
	{
		Take(From.scale_multiplier, Out.ScaleMultiplier);
		Out.ActorClass = Assets.Classes.FindRef(From.actor_class);
		TakeSections(From, Out);
		TakePlacement(From, Out);
	}

	void Take(const host::ProfilePoint& From, FSplinelayProfilePoint& Out)
	{
		Take(From.position, Out.Position);
		Take(From.smooth, Out.bSmooth);
		Take(From.group, Out.Group);
		Take(From.has_v, Out.bHasV);
		Take(From.v, Out.V);
		Take(From.drives, Out.Drives);
		Out.bHasEdgeGroup = Take(From.edge_group, Out.EdgeGroup);
	}

	void Take(const host::ProfileGroup& From, FSplinelayProfileGroup& Out)
	{
		Take(From.name, Out.Name);
		Take(From.material, Out.Material);
		Take(From.seat, Out.Seat);
	}

	void Take(const host::Loft& From, FSplinelayLoft& Out)
	{
		Take(From.profile, Out.Profile);
		Take(From.groups, Out.Groups);
		Take(From.closed, Out.bClosed);
		Take(From.flip, Out.bFlip);
		Take(From.caps, Out.bCaps);
		Take(From.subdivisions, Out.Subdivisions);
		Take(From.offset, Out.Offset);
		Take(From.scale, Out.Scale);
		Take(From.roll, Out.Roll);
		Take(From.ground, Out.Ground);
		Take(From.ring_mode, Out.RingMode);
		Take(From.ring_count, Out.RingCount);
		Take(From.max_angle, Out.MaxAngle);
		Take(From.min_step, Out.MinStep);
		Take(From.max_step, Out.MaxStep);
		Take(From.probe_step, Out.ProbeStep);
		Take(From.max_rings, Out.MaxRings);
		Take(From.material, Out.Material);
		Take(From.normals, Out.Normals);
		Take(From.normal_direction, Out.NormalDirection);
		Take(From.u_size, Out.USize);
		Take(From.restart_u, Out.bRestartU);
		Take(From.snap, Out.Snap);
		Take(From.snap_limit, Out.SnapLimit);
		Take(From.v_scale, Out.VScale);
		Take(From.v_offset, Out.VOffset);
		Take(From.swap_uv, Out.bSwapUV);
		Take(From.opacity_fade, Out.OpacityFade);
		Take(From.opacity_channel, Out.OpacityChannel);
		Take(From.opacity_along, Out.OpacityAlong);
		Take(From.opacity_across, Out.OpacityAcross);
		Take(From.visible, Out.bVisible);
		Take(From.draw_order, Out.DrawOrder);
		TakeSections(From, Out);
		TakeSurface(From, Out);
	}

	/** A code point in UTF-8, and nothing for zero. */
	static std::string EncodeTag(uint32 Tag)
	{
		constexpr uint32 Leads[] = {0x00, 0xC0, 0xE0, 0xF0};
		const uint32 Following = Tag < 0x80 ? 0 : Tag < 0x800 ? 1 : Tag < 0x10000 ? 2 : 3;
		std::string Text(Tag != 0 ? 1 : 0, static_cast<char>(Leads[Following] | (Tag >> (6 * Following))));
		for (uint32 Left = Following; Left-- > 0;)
		{
			Text += static_cast<char>(0x80 | ((Tag >> (6 * Left)) & 0x3F));
		}
		return Text;
	}
};

void TakePreset(const host::Preset& From, const FPresetAssets& Assets, USplinelayPreset& Out)
{
	FPresetReader Reader{From, Assets};
	Reader.Take(From.input.settings.mode, Out.Mode);
	Reader.Take(From.input.settings.priority, Out.Priority);
	Reader.Take(From.input.lofts, Out.Lofts);
	Reader.Take(From.input.layers, Out.MeshLayers);
	Reader.Take(From.input.actor_rows, Out.ActorRows);
	Reader.Take(From.input.zones, Out.Zones);
	Reader.Take(From.input.channels, Out.Channels);
	Reader.Take(From.input.clearing, Out.Clearing);
}
} // namespace Splinelay
