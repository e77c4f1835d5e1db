#include "SplinelayLanding.h"

#include "Components/SplineComponent.h"
#include "Engine/StaticMesh.h"
#include "SplinelayActor.h"
#include "SplinelayMeshReader.h"

#include <limits>

namespace Splinelay
{
static FBox GetPointBounds(const ASplinelayActor& Actor)
{
	constexpr double Far = std::numeric_limits<double>::max();
	FVector Low(Far, Far, 0.0);
	FVector High(-Far, -Far, 0.0);
	const FTransform& ToWorld = Actor.Spline->GetComponentTransform();
	for (const FInterpCurvePoint<FVector>& Point : Actor.Spline->GetSplinePointsPosition().Points)
	{
		const FVector At = ToWorld.TransformPosition(Point.OutVal);
		Low = FVector(FMath::Min(Low.X, At.X), FMath::Min(Low.Y, At.Y), 0.0);
		High = FVector(FMath::Max(High.X, At.X), FMath::Max(High.Y, At.Y), 0.0);
	}
	return FBox{Low, High};
}

bool AreNear(const ASplinelayActor& Actor, const ASplinelayActor& Other)
{
	constexpr double Reach = 10000.0;
	const FBox Ours = GetPointBounds(Actor);
	const FBox Theirs = GetPointBounds(Other);
	return Ours.Min.X < Theirs.Max.X + Reach && Theirs.Min.X < Ours.Max.X + Reach &&
		Ours.Min.Y < Theirs.Max.Y + Reach && Theirs.Min.Y < Ours.Max.Y + Reach;
}

bool ReadsBaseGround(const ASplinelayActor& Actor)
{
	const auto GoesByHeight = [](const FSplinelayZone& Zone) { return Zone.bHasAboveGround || Zone.bHasBelowGround; };
	const auto Drops = [](const FSplinelayShapeStep& Step)
	{ return Step.bEnabled && Step.Kind == ESplinelayShapeStepKind::Ground; };
	return Actor.Land.bFollowGround || Actor.Land.bShapeTerrain || Actor.Zones.ContainsByPredicate(GoesByHeight) ||
		Actor.Modifiers.ContainsByPredicate(Drops);
}

static bool LoftLandsOnTerrain(const FSplinelayLoft& Loft)
{
	const FSplinelayLoftGround& Ground = Loft.Ground;
	const auto IsSeated = [](const FSplinelayProfileGroup& Group) { return Group.Seat != ESplinelaySeat::Spline; };
	return Ground.On.bTerrain &&
		(Ground.bFollowHills || Ground.bFollowHollows || Ground.bRoad || Loft.Groups.ContainsByPredicate(IsSeated));
}

bool LandsOnTerrain(const ASplinelayActor& Actor)
{
	const auto Lands = [](const auto& Entry) { return Entry.bOnGround && Entry.Ground.On.bTerrain; };
	return Actor.MeshLayers.ContainsByPredicate(Lands) || Actor.ActorRows.ContainsByPredicate(Lands) ||
		Actor.Lofts.ContainsByPredicate(LoftLandsOnTerrain);
}

bool LandsOnSplines(const ASplinelayActor& Actor)
{
	const auto Lands = [](const auto& Entry) { return Entry.bOnGround && Entry.Ground.On.bSplines; };
	return Actor.MeshLayers.ContainsByPredicate(Lands) || Actor.ActorRows.ContainsByPredicate(Lands) ||
		Actor.Lofts.ContainsByPredicate([](const FSplinelayLoft& Loft) { return Loft.Ground.On.bSplines; });
}

int32 CountLayersLandedOn(const ASplinelayActor& Actor)
{
	const auto Lands = [](const auto& Entry) { return Entry.bOnGround && Entry.Ground.On.bLayers; };
	if (Actor.ActorRows.ContainsByPredicate(Lands))
	{
		return Actor.MeshLayers.Num();
	}
	int32 Count = 0;
	for (int32 Index = 0; Index < Actor.MeshLayers.Num(); ++Index)
	{
		Count = Lands(Actor.MeshLayers[Index]) ? Index : Count;
	}
	return Count;
}

FString FindUnreadableGround(const ASplinelayActor& Actor, int32 LayerCount)
{
	FString Name;
	const auto Look = [&Name](const FSplinelayLayer& Layer, const UStaticMesh* Mesh)
	{
		if (Mesh && Layer.Collision != ESplinelayCollision::NoCollision && !FSplinelayMeshReader::CanRead(*Mesh))
		{
			Name = Mesh->GetName();
		}
	};
	for (int32 Index = 0; Index < LayerCount; ++Index)
	{
		const FSplinelayLayer& Layer = Actor.MeshLayers[Index];
		Look(Layer, Layer.Mesh);
		for (const FSplinelayPiece& Piece : Layer.Pieces)
		{
			Look(Layer, Piece.Mesh);
		}
	}
	return Name;
}
} // namespace Splinelay
