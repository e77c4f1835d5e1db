#include "SplinelayLanding.h"

#include "Engine/StaticMesh.h"
#include "SplinelayActor.h"
#include "SplinelayMeshReader.h"

namespace Splinelay
{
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
