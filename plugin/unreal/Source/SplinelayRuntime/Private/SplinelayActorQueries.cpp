// ASplinelayActor's Blueprint queries. They answer from the last good rebuild.
#include "SplinelayActor.h"

#include "Components/SplineComponent.h"
#include "SplinelayConvert.h"
#include "SplinelayState.h"

#include <map>

bool ASplinelayActor::IsRebuilding() const
{
	return State && State->Host.is_busy();
}

double ASplinelayActor::GetLength() const
{
	return State ? State->Host.layout().length() : 0.0;
}

FTransform ASplinelayActor::GetTransformAtDistance(double Distance) const
{
	const auto Local = State ? State->Host.layout().transform_at(Distance) : std::nullopt;
	return (Local ? Splinelay::ToUnreal(*Local) : FTransform::Identity) * Spline->GetComponentTransform();
}

double ASplinelayActor::FindNearestDistance(const FVector& WorldLocation) const
{
	const FVector Local = Spline->GetComponentTransform().InverseTransformPosition(WorldLocation);
	return State ? State->Host.layout().nearest_distance(Splinelay::ToLibrary(Local)).value_or(0.0) : 0.0;
}

int32 ASplinelayActor::GetPieceCount(int32 LayerIndex) const
{
	if (!State)
	{
		return 0;
	}
	uint32 Count = 0;
	for (const SplinelayGroup& Group : State->Host.layout().groups())
	{
		if (Group.kind != SPLINELAY_PIECE_ACTOR && Group.layer_index == static_cast<uint32>(LayerIndex))
		{
			Count += Group.piece_count;
		}
	}
	return static_cast<int32>(Count);
}

TArray<AActor*> ASplinelayActor::GetRowActors(int32 RowIndex) const
{
	TArray<AActor*> Actors;
	if (!State || !ActorRows.IsValidIndex(RowIndex))
	{
		return Actors;
	}
	// A section is named after its first point.
	TMap<int64, int32> PointIndices;
	for (int32 Index = 0; Index < PointIds.Num(); ++Index)
	{
		PointIndices.Add(PointIds[Index], Index);
	}
	std::map<std::pair<int32, uint32>, AActor*> InOrder;
	State->Engine.ForEachLabelled(
		[&](USceneComponent& Component, const splinelay::host::Label& Label)
		{
			const UChildActorComponent* Child = Cast<UChildActorComponent>(&Component);
			if (Child && Child->GetChildActor() && Label.key.owner == static_cast<uint64>(ActorRows[RowIndex].Id))
			{
				InOrder[{PointIndices.FindRef(static_cast<int64>(Label.key.section)), Label.key.ordinal}] =
					Child->GetChildActor();
			}
		});
	for (const auto& Entry : InOrder)
	{
		Actors.Add(Entry.second);
	}
	return Actors;
}
