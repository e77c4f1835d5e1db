// The ids and names by which ASplinelayActor's entries, points and targets are known through edits and loads.
#include "SplinelayActor.h"

#include "Components/SplineComponent.h"
#include "SplinelayConvert.h"
#include "SplinelayLevel.h"
#include "SplinelayShapes.h"
#include "SplinelayState.h"

#include <unordered_map>
#include <utility>

namespace Splinelay
{
/** A scene file's ids are hashes of all 64 bits. New ids count on from the others, far below those. */
static int64 RaiseId(int64 Highest, int64 Id)
{
	constexpr int64 LowestHash = int64{1} << 53;
	return Id < LowestHash ? FMath::Max(Highest, Id) : Highest;
}

/** A new entry has no id, and a duplicated one has its original's. New ids are above Highest. */
template <typename EntryType> static void GiveIds(TArray<EntryType>& Entries, int64 Highest)
{
	for (const EntryType& Entry : Entries)
	{
		Highest = RaiseId(Highest, Entry.Id);
	}
	TSet<int64> Seen;
	for (EntryType& Entry : Entries)
	{
		if (Entry.Id == 0 || Seen.Contains(Entry.Id))
		{
			Entry.Id = ++Highest;
		}
		Seen.Add(Entry.Id);
	}
}

/** Puts the actor's Point Settings in the order of its points, whose ids are those that the next rebuild will give. */
static void OrderPointSettings(const ASplinelayActor& Actor, FSplinelayState& State)
{
	State.SettingsOfPoints.Reset();
	if (Actor.PointSettings.IsEmpty())
	{
		return;
	}
	std::vector<splinelay::host::Point> Points = ReadPoints(*Actor.Spline);
	splinelay::host::PointIds(State.Host.point_ids()).assign(Points);
	State.SettingsOfPoints.SetNum(static_cast<int32>(Points.size()));
	std::unordered_map<int64, int32> Places;
	for (int32 Index = 0; Index < State.SettingsOfPoints.Num(); ++Index)
	{
		Places[static_cast<int64>(Points[Index].id)] = Index;
	}
	for (const FSplinelayPointSettings& Settings : Actor.PointSettings)
	{
		if (const auto Found = Places.find(Settings.PointId); Found != Places.end())
		{
			State.SettingsOfPoints[Found->second] = Settings;
			continue;
		}
		State.InputWarnings.Add(FString::Printf(
			TEXT("Point Settings: no point has the id %lld. Choose one of Point Ids, or delete the entry."),
			Settings.PointId));
	}
}
} // namespace Splinelay

void ASplinelayActor::GiveIds()
{
	// The overrides of a deleted layer must not pass to a new one.
	int64 Overridden = 0;
	for (const FSplinelayOverride& Override : Overrides)
	{
		Overridden = Splinelay::RaiseId(Overridden, Override.Key.LayerId);
	}
	Splinelay::GiveIds(Lofts, 0);
	Splinelay::GiveIds(MeshLayers, Overridden);
	Splinelay::GiveIds(ActorRows, Overridden);
	Splinelay::GiveIds(Fills, Overridden);
}

bool ASplinelayActor::NameTargets()
{
	const FSplinelayRoster& Roster = FSplinelayLevel::Get(GetWorld()).GetRoster();
	const auto Update = [&Roster](const TSoftObjectPtr<ASplinelayActor>& Reference, FString& Name)
	{
		const ASplinelayActor* Target = Reference.Get();
		// A reference that finds nothing cannot be to an actor that is here.
		const bool bMayBeUnloaded = !Reference.IsNull() && !Roster.Find(Name);
		const FString Now = Target ? Target->UniqueName : bMayBeUnloaded ? Name : FString();
		return std::exchange(Name, Now) != Now;
	};
	bool bChanged = Update(StartOn.Target, StartOnName);
	bChanged |= Update(EndOn.Target, EndOnName);
	for (FSplinelayHole& Hole : Holes)
	{
		bChanged |= Update(Hole.Target, Hole.TargetName);
	}
	return bChanged;
}

void ASplinelayActor::RestorePointIds()
{
	// The properties win over the cache: an undo or a load has restored them.
	splinelay::host::SavedPointIds Saved;
	Saved.next_id = static_cast<uint64>(NextPointId);
	for (const int64 Id : PointIds)
	{
		Saved.ids.push_back(static_cast<uint64>(Id));
	}
	for (const FVector& Position : PointIdPositions)
	{
		Saved.positions.push_back(Splinelay::ToLibrary(Position));
	}
	State->Host.point_ids().restore(MoveTemp(Saved));
	Splinelay::OrderPointSettings(*this, *State);
}

void ASplinelayActor::SavePointIds()
{
	// The spline's own points keep their ids.
	if (bPreviewShape)
	{
		return;
	}
	const splinelay::host::SavedPointIds& Saved = State->Host.point_ids().saved();
	NextPointId = static_cast<int64>(Saved.next_id);
	PointIds.Reset();
	PointIdPositions.Reset();
	for (size_t Index = 0; Index < Saved.ids.size(); ++Index)
	{
		PointIds.Add(static_cast<int64>(Saved.ids[Index]));
		PointIdPositions.Add(Splinelay::ToUnreal(Saved.positions[Index]));
	}
}
