#include "SplinelayInput.h"

#include "Components/SplineComponent.h"
#include "Engine/StaticMesh.h"
#include "SplinelayActor.h"
#include "SplinelayConvert.h"
#include "SplinelayMeshReader.h"
#include "SplinelaySettings.h"
#include "SplinelayShapes.h"

#include <algorithm>

namespace Splinelay
{
static host::SplineSettings ReadSplineSettings(const ASplinelayActor& From, FSplinelayAssets& Assets)
{
	const FTransform& Transform = From.Spline->GetComponentTransform();
	host::SplineSettings Out;
	Give(From, Out, Assets);
	Give(From.Blend, Out.blend, Assets);
	Out.closed = From.Spline->IsClosedLoop();
	Out.distance_scale =
		ToLibrary(From.DistanceScale * (From.bScaleWithActor ? FVector::OneVector : Transform.GetScale3D().GetAbs()));
	Out.transform = ToLibrary(Transform);
	return Out;
}

static std::optional<host::Attachment> ReadAttachment(
	const FSplinelayAttachment& From, const FString& TargetName, FSplinelayAssets& Assets)
{
	if (From.Target.IsNull())
	{
		return std::nullopt;
	}
	host::Attachment Out;
	Out.spline = ToLibrary(TargetName);
	Give(From.At, Out.at, Assets);
	Give(From.Offset, Out.offset, Assets);
	return Out;
}

/** Gives the unique names of a fill's holes. A name that finds no target stays, so that the library warns of it. */
static std::vector<std::string> NameHoles(const TArray<FSplinelayHole>& Holes, const std::vector<std::string>& Listed)
{
	std::vector<std::string> Names;
	std::vector<std::string> Unfound = Listed;
	for (int32 Index = 0; Index < Holes.Num(); ++Index)
	{
		const FSplinelayHole& Hole = Holes[Index];
		const std::string Name = ToLibrary(Hole.Name);
		if (!Hole.Target.IsNull() && (Name.empty() || std::find(Listed.begin(), Listed.end(), Name) != Listed.end()))
		{
			const bool bIsGone = Hole.TargetName.IsEmpty();
			Names.push_back(ToLibrary(bIsGone ? FString::Printf(TEXT("Holes[%d]"), Index) : Hole.TargetName));
			Unfound.erase(std::remove(Unfound.begin(), Unfound.end(), Name), Unfound.end());
		}
	}
	Names.insert(Names.end(), Unfound.begin(), Unfound.end());
	return Names;
}
} // namespace Splinelay

FSplinelayInput::FUse FSplinelayInput::GetLayerUse(int32 Index, ESplinelayRole Role) const
{
	const FSplinelayLayer& Layer = Actor.MeshLayers[Index];
	const bool bCurve = Actor.Mode == ESplinelaySplineMode::Curve ||
		(Actor.Mode == ESplinelaySplineMode::PerLayer && Layer.Mode == ESplinelayLayerMode::Curve);
	const bool bBent = bCurve && (Role == ESplinelayRole::Ordinary || Role == ESplinelayRole::Filler);
	return {bBent || splinelay::host::has_baked_piers(Input.layers[Index]),
		Index < LandedOn.Layers && Layer.Collision != ESplinelayCollision::NoCollision, Layer.bOnGround};
}

FSplinelayInput::FUse FSplinelayInput::GetFillUse(int32 Index) const
{
	return {false, Index < LandedOn.Fills && Actor.Fills[Index].Collision != ESplinelayCollision::NoCollision, true};
}

ESplinelayTriangles FSplinelayInput::ChooseTriangles(const UStaticMesh& Mesh, const FUse& Use)
{
	const bool bMerged = Purpose == ESplinelayPurpose::MergedMesh;
	// A foot must be neither drawn nor landed on.
	const bool bOnlyStands = Use.bStands && !bMerged && !Use.bIsBaked && !Use.bIsGround;
	if (bOnlyStands)
	{
		return ESplinelayTriangles::Foot;
	}
	if (!FSplinelayMeshReader::CanRead(Mesh))
	{
		UnreadableMesh = bMerged || Use.bIsBaked ? Mesh.GetName() : UnreadableMesh;
		return ESplinelayTriangles::BoundsOnly;
	}
	if (bMerged)
	{
		return ESplinelayTriangles::AllLODs;
	}
	if (Use.bIsBaked && Purpose == ESplinelayPurpose::BakeInPlace)
	{
		return ESplinelayTriangles::Source;
	}
	return Use.bIsBaked || Use.bIsGround ? ESplinelayTriangles::FirstLOD : ESplinelayTriangles::BoundsOnly;
}

template <typename SourceType>
splinelay::host::Mesh FSplinelayInput::AddMesh(
	const SourceType& Source, const std::optional<FUse>& Use, const FString& Field)
{
	if (!Source.Mesh)
	{
		return {};
	}
	const ESplinelayTriangles Triangles = Use ? ChooseTriangles(*Source.Mesh, *Use) : ESplinelayTriangles::BoundsOnly;
	splinelay::host::Status Status;
	splinelay::host::Mesh Mesh =
		Assets.AddMesh({Source.Mesh, Source.MeshScale, Source.ForwardAxis, Source.Pivot}, Triangles, Status);
	if (!Status.ok())
	{
		Error = FString::Printf(TEXT("%s.mesh: %s"), *Field, *Splinelay::ToUnreal(Status.message));
	}
	return Mesh;
}

template <typename EntryType, typename OutType, typename GetUseType>
void FSplinelayInput::AddMeshes(
	const TArray<EntryType>& List, std::vector<OutType>& Out, const TCHAR* Field, GetUseType GetUse)
{
	for (int32 Index = 0; Index < List.Num(); ++Index)
	{
		const EntryType& Entry = List[Index];
		Out[Index].mesh =
			AddMesh(Entry, GetUse(Index, ESplinelayRole::Ordinary), FString::Printf(TEXT("%s[%d]"), Field, Index));
		for (int32 PieceIndex = 0; PieceIndex < Entry.Pieces.Num(); ++PieceIndex)
		{
			const FSplinelayPiece& Piece = Entry.Pieces[PieceIndex];
			const FString PieceField = FString::Printf(TEXT("%s[%d].pieces[%d]"), Field, Index, PieceIndex);
			Out[Index].pieces[PieceIndex].mesh = AddMesh(Piece, GetUse(Index, Piece.Role), PieceField);
			if (Piece.Role == ESplinelayRole::Ordinary && Splinelay::DecodeTag(Piece.Tag).second > 1)
			{
				Error = FString::Printf(TEXT("%s.tag: must be one character"), *PieceField);
			}
		}
	}
}

FSplinelayInput::FSplinelayInput(
	const ASplinelayActor& InActor, FSplinelayAssets& InAssets, ESplinelayPurpose InPurpose, bool bIsGround)
	: Actor(InActor), Assets(InAssets), Purpose(InPurpose), LandedOn(Splinelay::CountLandedOn(InActor, bIsGround))
{
	using namespace Splinelay;

	Input.name = ToLibrary(Actor.UniqueName);
	Input.start_on = ReadAttachment(Actor.StartOn, Actor.StartOnName, Assets);
	Input.end_on = ReadAttachment(Actor.EndOn, Actor.EndOnName, Assets);
	Input.settings = ReadSplineSettings(Actor, Assets);
	Input.points = ReadPoints(*Actor.Spline, Actor.bSceneTangents);
	Input.curves = Actor.bBakeCurves ? host::Curves::chunks : host::Curves::spline_meshes;
	Input.slabs.for_collision = true;
	GiveStyle(Actor, Input, Assets);
	Give(Actor.Overrides, Input.overrides, Assets);
	if (Actor.Preset)
	{
		Input.optional_zones = GetZoneNames(*Actor.Preset);
	}
	for (host::Fill& Fill : Input.fills)
	{
		Fill.holes.list = NameHoles(Actor.Holes, Fill.holes.list);
	}
	AddMeshes(Actor.MeshLayers, Input.layers, TEXT("layers"),
		[this](int32 Index, ESplinelayRole Role) { return GetLayerUse(Index, Role); });
	AddMeshes(
		Actor.Fills, Input.fills, TEXT("fills"), [this](int32 Index, ESplinelayRole) { return GetFillUse(Index); });
	AddOverrideMeshes();
	CheckActorClasses();
	Assets.DropUnusedMeshes();
}

void FSplinelayInput::AddOverrideMeshes()
{
	for (int32 Index = 0; Index < Actor.Overrides.Num(); ++Index)
	{
		const FSplinelayPieceKey& Key = Actor.Overrides[Index].Key;
		const auto IsNamed = [&Key](const auto& Entry) { return !Key.bActorRow && Entry.Id == Key.LayerId; };
		const int32 Owner =
			Key.bFill ? Actor.Fills.IndexOfByPredicate(IsNamed) : Actor.MeshLayers.IndexOfByPredicate(IsNamed);
		std::optional<FUse> Use;
		if (Owner != INDEX_NONE)
		{
			Use = Key.bFill ? GetFillUse(Owner) : GetLayerUse(Owner, Key.Role);
		}
		Input.overrides[Index].mesh =
			AddMesh(Actor.Overrides[Index], Use, FString::Printf(TEXT("overrides[%d]"), Index));
	}
}

void FSplinelayInput::CheckActorClasses()
{
	for (int32 Index = 0; Index < Actor.ActorRows.Num(); ++Index)
	{
		for (const AActor* Parent = &Actor; Parent; Parent = Parent->GetParentActor())
		{
			if (Parent->GetClass() == Actor.ActorRows[Index].ActorClass.Get())
			{
				Error = FString::Printf(TEXT("actor_rows[%d].actor_class: an actor cannot place its own class"), Index);
			}
		}
	}
}
