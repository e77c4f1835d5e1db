#include "SplinelaySettings.h"

#include "CollisionQueryParams.h"
#include "Engine/StaticMesh.h"
#include "Materials/MaterialInterface.h"
#include "SplinelayAssets.h"
#include "SplinelayConvert.h"

namespace Splinelay
{
/** A Blueprint can get past a clamp. Zero is then refused or harmless, where a wrapped number would be neither. */
static uint32 ToCount(int32 Value)
{
	return static_cast<uint32>(FMath::Max(Value, 0));
}

static SplinelayInterval ReadInterval(const FSplinelayInterval& Interval)
{
	return {Interval.From, Interval.To};
}

static SplinelayProfileVec ReadProfileVec(const FVector2D& Vector)
{
	return {Vector.X, Vector.Y};
}

static SplinelayStation ReadStation(const FSplinelayStation& From)
{
	SplinelayStation Out{};
	Out.kind = static_cast<SplinelayStationKind>(From.Kind);
	Out.value = From.Kind == ESplinelayStationKind::Percent ? From.Percent : From.Distance;
	Out.point = static_cast<uint64>(From.PointId);
	Out.position = ToLibrary(From.Position);
	return Out;
}

static host::Range ReadRange(const FSplinelayRange& From)
{
	host::Range Out;
	Out.begin = ReadStation(From.Begin);
	Out.end_kind = static_cast<SplinelayRangeEnd>(From.EndKind);
	Out.length = From.EndKind == ESplinelayRangeEnd::Percent ? From.Percent : From.Length;
	Out.to = ReadStation(From.To);
	return Out;
}

static host::ZoneFilter ReadZoneFilter(const FSplinelayZoneFilter& From)
{
	const auto ReadName = [](const FString& Name) { return ToLibrary(Name); };
	host::ZoneFilter Out;
	Out.only = ReadEach(From.Only, ReadName);
	Out.except = ReadEach(From.Except, ReadName);
	return Out;
}

host::Zone ReadZone(const FSplinelayZone& From)
{
	host::Zone Out;
	Out.name = ToLibrary(From.Name);
	Out.ranges = ReadEach(From.Ranges, ReadRange);
	Out.turn = static_cast<SplinelayTurn>(From.Turn);
	Out.radius_below = From.RadiusBelow;
	Out.slope_above = From.SlopeAbove;
	Out.slope_below = From.SlopeBelow;
	Out.grow = From.Grow;
	return Out;
}

host::Channel ReadChannel(const FSplinelayChannel& From)
{
	const auto ReadKey = [](const FSplinelayChannelKey& Key) {
		return SplinelayChannelKey{ReadStation(Key.At), Key.Value};
	};
	host::Channel Out;
	Out.name = ToLibrary(From.Name);
	Out.keys = ReadEach(From.Keys, ReadKey);
	return Out;
}

static host::Drive ReadDrive(const FSplinelayDrive& From)
{
	host::Drive Out;
	Out.channel = ToLibrary(From.Channel);
	Out.target = static_cast<SplinelayDriveTarget>(From.Target);
	Out.factor = From.Factor;
	Out.plus = From.Plus;
	return Out;
}

host::Clearing ReadClearing(const FSplinelayClearing& From)
{
	host::Clearing Out;
	Out.width = From.Width;
	Out.fuzz = From.Fuzz;
	Out.generated_width = From.GeneratedWidth;
	Out.height = From.Height;
	Out.depth = From.Depth;
	Out.zones = ReadZoneFilter(From.Zones);
	return Out;
}

static std::vector<SplinelayHandle> ReadMaterials(
	const TArray<TObjectPtr<UMaterialInterface>>& Materials, FSplinelayAssets& Assets)
{
	return ReadEach(Materials, [&Assets](UMaterialInterface* Material) { return Assets.Add(Material); });
}

static host::MaterialRange ReadMaterialRange(const FSplinelayMaterialRange& From, FSplinelayAssets& Assets)
{
	host::MaterialRange Out;
	Out.materials = ReadMaterials(From.Materials, Assets);
	Out.ranges = ReadEach(From.Ranges, ReadRange);
	Out.zones = ReadZoneFilter(From.Zones);
	Out.every = ToCount(From.Every);
	return Out;
}

/** Names ignore case and the library does not, so these two take the owner's spelling. */
static FString SpellSlot(FName Slot, const FSplinelayLayer& Layer)
{
	TArray<const UStaticMesh*> Meshes = {Layer.Mesh.Get()};
	for (const FSplinelayPiece& Piece : Layer.Pieces)
	{
		Meshes.Add(Piece.Mesh.Get());
	}
	for (const UStaticMesh* Mesh : Meshes)
	{
		const int32 Index = Mesh ? Mesh->GetMaterialIndex(Slot) : INDEX_NONE;
		if (Index != INDEX_NONE)
		{
			return Mesh->GetStaticMaterials()[Index].MaterialSlotName.ToString();
		}
	}
	return Slot == NAME_None ? FString() : Slot.ToString();
}

static FString SpellSlot(FName Slot, const FSplinelayLoft& Loft)
{
	for (const FSplinelayProfileGroup& Group : Loft.Groups)
	{
		if (FName(*Group.Name) == Slot)
		{
			return Group.Name;
		}
	}
	return Slot == NAME_None ? FString() : Slot.ToString();
}

static host::SlotMaterial ReadSlotMaterial(
	const FSplinelaySlotMaterial& From, const FString& Slot, FSplinelayAssets& Assets)
{
	host::SlotMaterial Out;
	Out.slot = ToLibrary(Slot);
	Out.material = Assets.Add(From.Material);
	Out.ranges = ReadEach(From.Ranges, ReadRange);
	Out.zones = ReadZoneFilter(From.Zones);
	Out.every = ToCount(From.Every);
	return Out;
}

static host::Random ReadRandom(const FSplinelayRandom& From)
{
	host::Random Out;
	Out.scale_uniform = ReadInterval(From.ScaleUniform);
	Out.scale_x = ReadInterval(From.ScaleX);
	Out.scale_y = ReadInterval(From.ScaleY);
	Out.scale_z = ReadInterval(From.ScaleZ);
	Out.same_ends = From.bSameEnds;
	Out.match_previous = From.bMatchPrevious;
	Out.offset_x = ReadInterval(From.OffsetX);
	Out.offset_y = ReadInterval(From.OffsetY);
	Out.offset_z = ReadInterval(From.OffsetZ);
	Out.roll = ReadInterval(From.Roll);
	Out.pitch = ReadInterval(From.Pitch);
	Out.yaw = ReadInterval(From.Yaw);
	Out.flip_x = From.bFlipX;
	Out.flip_y = From.bFlipY;
	return Out;
}

template <typename FromType, typename OutType> static void ReadRays(const FromType& From, OutType& Out)
{
	const FSplinelayGroundOn& On = From.On;
	Out.on = (On.bTerrain ? SPLINELAY_GROUND_ON_TERRAIN : 0) | (On.bProps ? SPLINELAY_GROUND_ON_PROPS : 0) |
		(On.bLayers ? SPLINELAY_GROUND_ON_LAYERS : 0) | (On.bSplines ? SPLINELAY_GROUND_ON_SPLINES : 0);
	Out.mask = static_cast<uint32>(FCollisionObjectQueryParams(On.ObjectTypes).ObjectTypesToQuery);
	Out.above = From.Above;
	Out.below = From.Below;
}

static host::Ground ReadGround(const FSplinelayGround& From)
{
	host::Ground Out;
	ReadRays(From, Out);
	Out.tilt = static_cast<SplinelayTilt>(From.Tilt);
	Out.probe = static_cast<SplinelayProbe>(From.Probe);
	Out.drape = From.bDrape;
	Out.drape_step = From.DrapeStep;
	return Out;
}

static host::LoftGround ReadLoftGround(const FSplinelayLoftGround& From)
{
	host::LoftGround Out;
	ReadRays(From, Out);
	Out.follow_hills = From.bFollowHills;
	Out.follow_hollows = From.bFollowHollows;
	Out.road = From.bRoad;
	Out.road_slope = From.RoadSlope;
	Out.road_width = From.RoadWidth;
	Out.tolerance = From.Tolerance;
	Out.hill_tolerance = From.HillTolerance;
	return Out;
}

template <typename FromType, typename OutType> static void ReadTransform(const FromType& From, OutType& Out)
{
	Out.offset = ToLibrary(From.Offset);
	Out.rotation = ToLibrary(From.Rotation);
	Out.scale = ToLibrary(From.Scale);
}

/** The settings that layers, lofts and actor rows share. */
template <typename FromType, typename OutType> static void ReadSections(const FromType& From, OutType& Out)
{
	Out.id = static_cast<uint64>(From.Id);
	Out.name = ToLibrary(From.Name);
	Out.notes = ToLibrary(From.Notes);
	Out.restart = static_cast<SplinelayRestart>(From.Restart);
	Out.start_padding = From.StartPadding;
	Out.end_padding = From.EndPadding;
	Out.vertical_align = From.bVerticalAlign;
	Out.hidden = ReadEach(From.Hidden, ReadRange);
	Out.zones = ReadZoneFilter(From.Zones);
	Out.cleared_by = static_cast<SplinelayClearedBy>(From.ClearedBy);
	Out.drives = ReadEach(From.Drives, ReadDrive);
	Out.seed = static_cast<uint64>(From.Seed);
}

/** Those that layers and actor rows share. */
template <typename FromType, typename OutType> static void ReadPlacement(const FromType& From, OutType& Out)
{
	ReadTransform(From, Out);
	Out.step = From.Step;
	Out.step_jitter = From.StepJitter;
	Out.start_jitter = From.StartJitter;
	Out.twist = From.Twist;
	Out.max_pieces = ToCount(From.MaxPieces);
	if (From.bOnGround)
	{
		Out.ground = ReadGround(From.Ground);
	}
}

/** Those that layers and lofts share. */
template <typename FromType, typename OutType>
static void ReadSurface(const FromType& From, OutType& Out, FSplinelayAssets& Assets)
{
	Out.use_point_scale = From.bUsePointScale;
	Out.use_point_roll = From.bUsePointRoll;
	Out.tolerance = From.Tolerance;
	Out.material_ranges = ReadEach(From.MaterialRanges, ReadMaterialRange, Assets);
	for (const FSplinelaySlotMaterial& Rule : From.SlotMaterials)
	{
		Out.slot_materials.push_back(ReadSlotMaterial(Rule, SpellSlot(Rule.Slot, From), Assets));
	}
	Out.collision = static_cast<SplinelayCollision>(From.Collision);
	Out.collider = static_cast<SplinelayCollider>(From.Collider);
	Out.receive_decals = From.bReceiveDecals;
	Out.cast_shadows = From.bCastShadows;
	Out.cull_distance = From.CullDistance;
}

std::pair<uint32, int32> DecodeTag(const FString& Tag)
{
	uint32 First = 0;
	int32 Count = 0;
	for (const char Letter : ToLibrary(Tag))
	{
		const uint32 Byte = static_cast<uint8>(Letter);
		const bool bContinues = (Byte & 0xC0) == 0x80;
		Count += bContinues ? 0 : 1;
		if (Count == 1)
		{
			const uint32 LeadBits = Byte >= 0xF0 ? 0x07 : Byte >= 0xE0 ? 0x0F : Byte >= 0xC0 ? 0x1F : 0x7F;
			First = bContinues ? (First << 6) | (Byte & 0x3F) : Byte & LeadBits;
		}
	}
	return {First, Count};
}

static host::Piece ReadPiece(const FSplinelayPiece& From)
{
	host::Piece Out;
	ReadTransform(From, Out);
	Out.role = static_cast<SplinelayRole>(From.Role);
	Out.tag = From.Role == ESplinelayRole::Ordinary ? DecodeTag(From.Tag).first : 0;
	Out.weight = From.Weight;
	Out.length = From.Length;
	Out.stretch = ReadInterval(From.Stretch);
	Out.takes_room = From.bTakesRoom;
	Out.facing = static_cast<SplinelayFacing>(From.Facing);
	if (From.bRandomize)
	{
		Out.random = ReadRandom(From.Random);
	}
	return Out;
}

static host::Link ReadLink(const FSplinelayLink& From)
{
	host::Link Out;
	Out.between = ToLibrary(From.Between);
	Out.socket = ToLibrary(From.Socket);
	Out.sag = From.Sag;
	Out.sag_jitter = From.SagJitter;
	return Out;
}

static host::CustomValue ReadCustomValue(const FSplinelayCustomValue& From)
{
	host::CustomValue Out;
	Out.kind = static_cast<SplinelayCustomKind>(From.Kind);
	Out.constant = From.Constant;
	Out.random = ReadInterval(From.Random);
	Out.channel = ToLibrary(From.Channel);
	return Out;
}

SplinelayPieceKey ReadPieceKey(const FSplinelayPieceKey& From)
{
	SplinelayPieceKey Out{};
	Out.source_id = static_cast<uint64>(From.LayerId);
	Out.source = From.bActorRow ? SPLINELAY_SOURCE_ACTOR_ROW : SPLINELAY_SOURCE_LAYER;
	Out.section = static_cast<uint64>(From.Section);
	Out.role = static_cast<SplinelayRole>(From.Role);
	Out.ordinal = ToCount(From.Ordinal);
	return Out;
}

host::Override ReadOverride(const FSplinelayOverride& From, FSplinelayAssets& Assets)
{
	host::Override Out;
	ReadTransform(From, Out);
	Out.key = ReadPieceKey(From.Key);
	Out.hidden = From.bHidden;
	Out.materials = ReadMaterials(From.Materials, Assets);
	return Out;
}

host::Layer ReadLayer(const FSplinelayLayer& From, FSplinelayAssets& Assets)
{
	host::Layer Out;
	ReadSections(From, Out);
	ReadPlacement(From, Out);
	ReadSurface(From, Out, Assets);
	Out.mode = static_cast<SplinelayLayerMode>(From.Mode);
	Out.pieces = ReadEach(From.Pieces, ReadPiece);
	Out.sequence = ToLibrary(From.Sequence);
	Out.fit = static_cast<SplinelayFit>(From.Fit);
	Out.align = static_cast<SplinelayAlign>(From.Align);
	Out.measure = static_cast<SplinelayMeasure>(From.Measure);
	Out.length = From.Length;
	Out.spacing = From.Spacing;
	if (!From.Link.Between.IsEmpty())
	{
		Out.link = ReadLink(From.Link);
	}
	Out.materials = ReadMaterials(From.Materials, Assets);
	Out.every = ToCount(From.Every);
	Out.custom_data = ReadEach(From.CustomData, ReadCustomValue);
	if (From.bRandomize)
	{
		Out.random = ReadRandom(From.Random);
	}
	Out.is_far = From.bFar;
	Out.cell_size = From.CellSize;
	Out.user_handle = Assets.Add(From.Template);
	return Out;
}

host::ActorRow ReadActorRow(const FSplinelayActorRow& From, FSplinelayAssets& Assets)
{
	host::ActorRow Out;
	ReadSections(From, Out);
	ReadPlacement(From, Out);
	Out.actor_class = Assets.Add(From.ActorClass.Get());
	Out.scale_multiplier = From.ScaleMultiplier;
	return Out;
}

static host::ProfilePoint ReadProfilePoint(const FSplinelayProfilePoint& From)
{
	host::ProfilePoint Out;
	Out.position = ReadProfileVec(From.Position);
	Out.smooth = From.bSmooth;
	Out.group = ToLibrary(From.Group);
	if (From.bHasEdgeGroup)
	{
		Out.edge_group = ToLibrary(From.EdgeGroup);
	}
	Out.has_v = From.bHasV;
	Out.v = From.V;
	Out.drives = ReadEach(From.Drives, ReadDrive);
	return Out;
}

static host::ProfileGroup ReadProfileGroup(const FSplinelayProfileGroup& From, FSplinelayAssets& Assets)
{
	host::ProfileGroup Out;
	Out.name = ToLibrary(From.Name);
	Out.material = Assets.Add(From.Material);
	Out.seat = static_cast<SplinelaySeat>(From.Seat);
	return Out;
}

host::Loft ReadLoft(const FSplinelayLoft& From, FSplinelayAssets& Assets)
{
	host::Loft Out;
	ReadSections(From, Out);
	ReadSurface(From, Out, Assets);
	Out.profile = ReadEach(From.Profile, ReadProfilePoint);
	Out.groups = ReadEach(From.Groups, ReadProfileGroup, Assets);
	Out.closed = From.bClosed;
	Out.flip = From.bFlip;
	Out.caps = From.bCaps;
	Out.subdivisions = ToCount(From.Subdivisions);
	Out.offset = ReadProfileVec(From.Offset);
	Out.scale = ReadProfileVec(From.Scale);
	Out.roll = From.Roll;
	Out.ground = ReadLoftGround(From.Ground);
	Out.ring_mode = static_cast<SplinelayRingMode>(From.RingMode);
	Out.ring_count = ToCount(From.RingCount);
	Out.max_angle = From.MaxAngle;
	Out.min_step = From.MinStep;
	Out.max_step = From.MaxStep;
	Out.probe_step = From.ProbeStep;
	Out.max_rings = ToCount(From.MaxRings);
	Out.material = Assets.Add(From.Material);
	Out.normals = static_cast<SplinelayNormals>(From.Normals);
	Out.normal_direction = ToLibrary(From.NormalDirection);
	Out.u_size = From.USize;
	Out.restart_u = From.bRestartU;
	Out.snap = static_cast<SplinelaySnap>(From.Snap);
	Out.snap_limit = From.SnapLimit;
	Out.v_scale = From.VScale;
	Out.v_offset = From.VOffset;
	Out.swap_uv = From.bSwapUV;
	Out.opacity_fade = From.OpacityFade;
	Out.opacity_channel = ToLibrary(From.OpacityChannel);
	Out.opacity_along = ReadInterval(From.OpacityAlong);
	Out.opacity_across = ReadInterval(From.OpacityAcross);
	Out.visible = From.bVisible;
	Out.draw_order = From.DrawOrder;
	FSplinelayTemplate Template;
	Template.Chunk = From.Template;
	Out.user_handle = Assets.Add(Template);
	return Out;
}
} // namespace Splinelay
