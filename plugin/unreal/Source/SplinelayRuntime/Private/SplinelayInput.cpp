#include "SplinelayInput.h"

#include "Components/SplineComponent.h"
#include "Engine/StaticMesh.h"
#include "Materials/MaterialInterface.h"
#include "SplinelayActor.h"
#include "SplinelayAssets.h"
#include "SplinelayConvert.h"
#include "SplinelayMeshReader.h"

namespace Splinelay
{
namespace host = splinelay::host;

/** A Blueprint can get past a clamp. Zero is then refused or harmless, where a wrapped number would be neither. */
static uint32 ToCount(int32 Value)
{
	return static_cast<uint32>(FMath::Max(Value, 0));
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

static std::vector<host::Range> ReadRanges(const TArray<FSplinelayRange>& Ranges)
{
	std::vector<host::Range> Result;
	for (const FSplinelayRange& From : Ranges)
	{
		host::Range& Out = Result.emplace_back();
		Out.begin = ReadStation(From.Begin);
		Out.end = static_cast<SplinelayRangeEnd>(From.End);
		Out.length = From.End == ESplinelayRangeEnd::Percent ? From.Percent : From.Length;
		Out.to = ReadStation(From.To);
	}
	return Result;
}

static std::vector<SplinelayHandle> ReadMaterials(
	const TArray<TObjectPtr<UMaterialInterface>>& Materials, FSplinelayAssets& Assets)
{
	std::vector<SplinelayHandle> Result;
	for (UMaterialInterface* Material : Materials)
	{
		Result.push_back(Assets.Add(Material));
	}
	return Result;
}

static host::MaterialRange ReadMaterialRange(const FSplinelayMaterialRange& From, FSplinelayAssets& Assets)
{
	host::MaterialRange Out;
	Out.materials = ReadMaterials(From.Materials, Assets);
	Out.ranges = ReadRanges(From.Ranges);
	Out.every = ToCount(From.Every);
	return Out;
}

static host::SlotMaterial ReadSlotMaterial(
	const FSplinelaySlotMaterial& From, const UStaticMesh* Mesh, FSplinelayAssets& Assets)
{
	// Names ignore case and the library does not, so take the mesh's spelling.
	const int32 Slot = Mesh ? Mesh->GetMaterialIndex(From.Slot) : INDEX_NONE;
	host::SlotMaterial Out;
	Out.slot =
		ToLibrary((Slot == INDEX_NONE ? From.Slot : Mesh->GetStaticMaterials()[Slot].MaterialSlotName).ToString());
	Out.material = Assets.Add(From.Material);
	Out.ranges = ReadRanges(From.Ranges);
	Out.every = ToCount(From.Every);
	return Out;
}

static host::Random ReadRandom(const FSplinelayRandom& From)
{
	const auto Read = [](const FSplinelayInterval& Interval) { return SplinelayInterval{Interval.From, Interval.To}; };
	host::Random Out;
	Out.scale_uniform = Read(From.ScaleUniform);
	Out.scale_x = Read(From.ScaleX);
	Out.scale_y = Read(From.ScaleY);
	Out.scale_z = Read(From.ScaleZ);
	Out.same_ends = From.bSameEnds;
	Out.match_previous = From.bMatchPrevious;
	Out.offset_x = Read(From.OffsetX);
	Out.offset_y = Read(From.OffsetY);
	Out.offset_z = Read(From.OffsetZ);
	Out.roll = Read(From.Roll);
	Out.pitch = Read(From.Pitch);
	Out.yaw = Read(From.Yaw);
	Out.flip_x = From.bFlipX;
	Out.flip_y = From.bFlipY;
	return Out;
}

/** The settings that layers and actor rows share. */
template <typename FromType, typename OutType> static void ReadPlacement(const FromType& From, OutType& Out)
{
	Out.id = static_cast<uint64>(From.Id);
	Out.name = ToLibrary(From.Name);
	Out.notes = ToLibrary(From.Notes);
	Out.restart = static_cast<SplinelayRestart>(From.Restart);
	Out.start_padding = From.StartPadding;
	Out.end_padding = From.EndPadding;
	Out.offset = ToLibrary(From.Offset);
	Out.rotation = ToLibrary(From.Rotation);
	Out.scale = ToLibrary(From.Scale);
	Out.vertical_align = From.bVerticalAlign;
	Out.twist = From.Twist;
	Out.hidden = ReadRanges(From.Hidden);
	Out.max_pieces = ToCount(From.MaxPieces);
}

static host::Layer ReadLayer(const FSplinelayLayer& From, const host::Mesh& Mesh, FSplinelayAssets& Assets)
{
	host::Layer Out;
	ReadPlacement(From, Out);
	Out.mesh = Mesh;
	Out.mode = static_cast<SplinelayLayerMode>(From.Mode);
	Out.spacing = From.Spacing;
	Out.materials = ReadMaterials(From.Materials, Assets);
	Out.every = ToCount(From.Every);
	for (const FSplinelayMaterialRange& Rule : From.MaterialRanges)
	{
		Out.material_ranges.push_back(ReadMaterialRange(Rule, Assets));
	}
	for (const FSplinelaySlotMaterial& Rule : From.SlotMaterials)
	{
		Out.slot_materials.push_back(ReadSlotMaterial(Rule, From.Mesh, Assets));
	}
	if (From.bRandomize)
	{
		Out.random = ReadRandom(From.Random);
	}
	Out.seed = static_cast<uint64>(From.Seed);
	Out.collision = static_cast<SplinelayCollision>(From.Collision);
	Out.receive_decals = From.bReceiveDecals;
	Out.cast_shadows = From.bCastShadows;
	Out.cull_distance = From.CullDistance;
	Out.cell_size = From.CellSize;
	Out.tolerance = From.Tolerance;
	Out.user_handle = Assets.Add(From.Template);
	return Out;
}

static host::ActorRow ReadActorRow(const FSplinelayActorRow& From, FSplinelayAssets& Assets)
{
	host::ActorRow Out;
	ReadPlacement(From, Out);
	Out.actor_class = Assets.Add(From.ActorClass.Get());
	Out.step = From.Step;
	Out.scale_multiplier = From.ScaleMultiplier;
	return Out;
}

static host::SplineSettings ReadSplineSettings(const ASplinelayActor& From)
{
	const FTransform& Transform = From.Spline->GetComponentTransform();
	host::SplineSettings Out;
	Out.closed = From.Spline->IsClosedLoop();
	Out.mode = static_cast<SplinelayMode>(From.Mode);
	Out.distance = static_cast<SplinelayDistance>(From.DistanceMode);
	Out.orientation = static_cast<SplinelayOrientation>(From.Orientation);
	Out.distance_scale = ToLibrary(From.bScaleWithActor ? FVector::OneVector : Transform.GetScale3D().GetAbs());
	Out.seed = static_cast<uint64>(From.Seed);
	Out.transform = ToLibrary(Transform);
	return Out;
}

/** The stored tangents are passed on: how Unreal computes them depends on its version. */
static std::vector<host::Point> ReadPoints(const USplineComponent& Spline)
{
	const FInterpCurveVector& Positions = Spline.GetSplinePointsPosition();
	const FInterpCurveQuat& Rotations = Spline.GetSplinePointsRotation();
	const FInterpCurveVector& Scales = Spline.GetSplinePointsScale();
	const FVector Up = Spline.GetDefaultUpVector(ESplineCoordinateSpace::Local);

	std::vector<host::Point> Result;
	Result.reserve(Positions.Points.Num());
	for (int32 Index = 0; Index < Positions.Points.Num(); ++Index)
	{
		const FInterpCurvePoint<FVector>& From = Positions.Points[Index];
		host::Point& Out = Result.emplace_back();
		Out.kind = From.InterpMode == CIM_Linear ? SPLINELAY_POINT_LINEAR
			: From.InterpMode == CIM_Constant	 ? SPLINELAY_POINT_CONSTANT
												 : SPLINELAY_POINT_CURVE;
		Out.position = ToLibrary(From.OutVal);
		Out.has_arrive = true;
		Out.has_leave = true;
		Out.arrive = ToLibrary(From.ArriveTangent);
		Out.leave = ToLibrary(From.LeaveTangent);
		// A point's rotation only tilts its up vector, which is how it rolls.
		const FQuat Rotation = Rotations.Points.IsValidIndex(Index) ? Rotations.Points[Index].OutVal : FQuat::Identity;
		Out.up = ToLibrary(Rotation.GetNormalized().RotateVector(Up));
		Out.scale = ToLibrary(Scales.Points.IsValidIndex(Index) ? Scales.Points[Index].OutVal : FVector::OneVector);
	}
	return Result;
}

static ESplinelayTriangles GetTrianglesNeeded(
	ESplinelayMode Mode, const FSplinelayLayer& Layer, ESplinelayPurpose Purpose)
{
	if (Purpose == ESplinelayPurpose::MergedMesh)
	{
		return ESplinelayTriangles::AllLODs;
	}
	const bool bCurve =
		Mode == ESplinelayMode::Curve || (Mode == ESplinelayMode::PerLayer && Layer.Mode == ESplinelayLayerMode::Curve);
	return bCurve ? ESplinelayTriangles::FirstLOD : ESplinelayTriangles::BoundsOnly;
}
} // namespace Splinelay

FSplinelayInput::FSplinelayInput(const ASplinelayActor& Actor, FSplinelayAssets& Assets, ESplinelayPurpose Purpose)
{
	using namespace Splinelay;

	Input.settings = ReadSplineSettings(Actor);
	Input.points = ReadPoints(*Actor.Spline);
	Input.curves = Actor.bBakeCurves ? host::Curves::chunks : host::Curves::spline_meshes;

	for (const FSplinelayLayer& Layer : Actor.MeshLayers)
	{
		if (Layer.Mesh && GetTrianglesNeeded(Actor.Mode, Layer, Purpose) != ESplinelayTriangles::BoundsOnly &&
			!FSplinelayMeshReader::CanRead(*Layer.Mesh))
		{
			UnreadableMesh = Layer.Mesh->GetName();
		}
	}
	for (int32 Index = 0; Index < Actor.MeshLayers.Num() && Error.IsEmpty(); ++Index)
	{
		const FSplinelayLayer& Layer = Actor.MeshLayers[Index];
		const ESplinelayTriangles Triangles =
			UnreadableMesh.IsEmpty() ? GetTrianglesNeeded(Actor.Mode, Layer, Purpose) : ESplinelayTriangles::BoundsOnly;
		host::Status Status;
		Input.layers.push_back(
			ReadLayer(Layer, Layer.Mesh ? Assets.AddMesh(Layer, Triangles, Status) : host::Mesh(), Assets));
		if (!Status.ok())
		{
			Error = FString::Printf(TEXT("layers[%d].mesh: %s"), Index, *ToUnreal(Status.message));
		}
	}
	for (int32 Index = 0; Index < Actor.ActorRows.Num(); ++Index)
	{
		const FSplinelayActorRow& Row = Actor.ActorRows[Index];
		for (const AActor* Parent = &Actor; Parent; Parent = Parent->GetParentActor())
		{
			if (Parent->GetClass() == Row.ActorClass.Get())
			{
				Error = FString::Printf(TEXT("actor_rows[%d].actor_class: an actor cannot place its own class"), Index);
			}
		}
		Input.actor_rows.push_back(ReadActorRow(Row, Assets));
	}
	Assets.DropUnusedMeshes();
}
