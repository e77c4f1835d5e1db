#include "SplinelayRoadSubsystem.h"

#include "SplinelayActor.h"
#include "SplinelayConvert.h"
#include "SplinelayEngine.h"
#include "SplinelayLevel.h"
#include "SplinelayProjectSettings.h"
#include "SplinelaySceneActor.h"
#include "splinelay/host/spline_actor.h"

namespace Splinelay
{
/** A deleted road stays in the graph until the next frame, but its actor is not given out. */
static ASplinelayActor* GetActorOf(const splinelay::host::SplineActor* Road)
{
	AActor* Owner = Road ? static_cast<const FSplinelayEngine&>(Road->engine()).GetOwner() : nullptr;
	return IsValid(Owner) ? Cast<ASplinelayActor>(Owner) : nullptr;
}

static TArray<FVector> ToLocations(const std::vector<SplinelayVec3>& Points)
{
	TArray<FVector> Locations;
	Locations.Reserve(static_cast<int32>(Points.size()));
	for (const SplinelayVec3& Point : Points)
	{
		Locations.Add(ToUnreal(Point));
	}
	return Locations;
}

static FSplinelayJunctionInfo ToJunctionInfo(const splinelay::host::JunctionInfo& From)
{
	FSplinelayJunctionInfo Out;
	Out.Id = static_cast<int64>(From.id);
	Out.Location = ToUnreal(From.position);
	Out.bPlain = From.is_plain;
	for (const splinelay::host::Arm& Arm : From.arms)
	{
		FSplinelayArm& Added = Out.Arms.AddDefaulted_GetRef();
		Added.Road = GetActorOf(Arm.road);
		Added.Distance = Arm.distance;
		Added.bIncoming = Arm.is_incoming;
	}
	for (size_t Ring = 0; Ring < From.rings.size(); ++Ring)
	{
		(Ring == 0 ? Out.Outline : Out.Islands.AddDefaulted_GetRef().Outline) = ToLocations(From.rings[Ring]);
	}
	return Out;
}

static FSplinelayLane ToLane(const splinelay::host::Lane& From, const splinelay::host::RoadGraph& Graph)
{
	FSplinelayLane Out;
	Out.Id = static_cast<int64>(From.id);
	Out.Kind = static_cast<ESplinelayLaneKind>(From.kind);
	Out.Road = GetActorOf(From.road);
	Out.JunctionId = static_cast<int64>(From.junction_id);
	Out.Width = From.width;
	Out.Points = ToLocations(From.points);
	for (const uint32 Index : From.next)
	{
		Out.Next.Add(static_cast<int64>(Graph.lanes[Index].id));
	}
	return Out;
}
} // namespace Splinelay

TArray<FSplinelayJunctionInfo> USplinelayRoadSubsystem::GetJunctions()
{
	const auto Graph = FSplinelayLevel::Get(GetWorld()).GetRoadGraph();
	TArray<FSplinelayJunctionInfo> Junctions;
	for (const splinelay::host::JunctionInfo& Junction : Graph->junctions)
	{
		Junctions.Add(Splinelay::ToJunctionInfo(Junction));
	}
	return Junctions;
}

TArray<FSplinelayLane> USplinelayRoadSubsystem::GetLanes()
{
	const auto Graph = FSplinelayLevel::Get(GetWorld()).GetRoadGraph();
	TArray<FSplinelayLane> Lanes;
	for (const splinelay::host::Lane& Lane : Graph->lanes)
	{
		Lanes.Add(Splinelay::ToLane(Lane, *Graph));
	}
	return Lanes;
}

TArray<FSplinelayBlock> USplinelayRoadSubsystem::GetBlocks()
{
	TArray<FSplinelayBlock> Blocks;
	for (const splinelay::host::Block& Block : FSplinelayLevel::Get(GetWorld()).GetBlocks())
	{
		FSplinelayBlock& Added = Blocks.AddDefaulted_GetRef();
		Added.Id = static_cast<int64>(Block.id);
		Added.Outline = Splinelay::ToLocations(Block.outline);
	}
	return Blocks;
}

bool USplinelayRoadSubsystem::FindJunction(int64 Id, FSplinelayJunctionInfo& Junction)
{
	const auto Graph = FSplinelayLevel::Get(GetWorld()).GetRoadGraph();
	const splinelay::host::JunctionInfo* Found = Graph->find_junction(static_cast<uint64>(Id));
	Junction = Found ? Splinelay::ToJunctionInfo(*Found) : FSplinelayJunctionInfo();
	return Found != nullptr;
}

bool USplinelayRoadSubsystem::FindLane(int64 Id, FSplinelayLane& Lane)
{
	const auto Graph = FSplinelayLevel::Get(GetWorld()).GetRoadGraph();
	const splinelay::host::Lane* Found = Graph->find_lane(static_cast<uint64>(Id));
	Lane = Found ? Splinelay::ToLane(*Found, *Graph) : FSplinelayLane();
	return Found != nullptr;
}

ESplinelayTraffic USplinelayRoadSubsystem::GetTraffic() const
{
	ESplinelayTraffic Side = GetDefault<USplinelayProjectSettings>()->Traffic;
	for (const TWeakObjectPtr<const ASplinelaySceneActor>& Scene : Scenes)
	{
		Side = Scene.IsValid() ? Scene.Get()->Traffic : Side;
	}
	return bHasOwnTraffic ? OwnTraffic : Side;
}

void USplinelayRoadSubsystem::SetTraffic(ESplinelayTraffic Side)
{
	bHasOwnTraffic = true;
	OwnTraffic = Side;
}
