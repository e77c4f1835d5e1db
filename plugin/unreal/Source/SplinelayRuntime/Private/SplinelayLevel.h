#pragma once

#include "CoreMinimal.h"
#include "SplinelayTerrainLink.h"
#include "UObject/WeakObjectPtr.h"
#include "splinelay/host/level.h"

#include <memory>

class ASplinelayActor;
class USplinelayPreset;
class UWorld;

/** The Splinelay actors of one world. It rebuilds those that another actor or the ground has made stale. */
class FSplinelayLevel
{
public:
	/** It lasts while it has actors, and at least until the next frame. */
	static FSplinelayLevel& Get(const UWorld* InWorld);
	/** Rebuilds the actors, in all worlds, that follow the preset. */
	static void RebuildFollowers(const USplinelayPreset& Preset);
	/** Takes every actor out of its level, which ends the jobs that wait for rays. */
	static void Shutdown();
	/** Drops every world's terrain, whose module may be about to go. */
	static void CloseTerrains();

	explicit FSplinelayLevel(const UWorld* InWorld);

	const splinelay::host::Level& GetHost() const
	{
		return Host;
	}

	const FSplinelayTerrainLink& GetTerrain() const
	{
		return Terrain;
	}

	/** An actor that is deleted or unloaded leaves in the next frame. */
	void Add(ASplinelayActor& Actor);
	/** Rebuilds what the actor rests on, then the actor, then what that made stale. */
	bool Rebuild(ASplinelayActor& Actor);
	/** Applies an actor's background result, if there is one. */
	bool Poll(ASplinelayActor& Actor);
	void GroundChanged(const std::optional<SplinelayBounds>& Bounds);
	/** 1 for each location in a corridor, and 0 for the others. */
	std::vector<uint8_t> GetCleared(const TArray<FVector>& Locations);

	/** An actor was changed or deleted, so those that it makes stale must follow it and not keep what they saved. */
	void NoteEdit()
	{
		bSettlingAnEdit = true;
	}
	/** How many built actors lie near this one, and could carry its pieces, shape their ground or open gaps in it. */
	int32 CountSupports(const ASplinelayActor& Actor) const;
	/** Whether an actor of a higher order lands on other actors. */
	bool IsLandedOn(const ASplinelayActor& Actor) const;
	/** The name of a mesh that the actor would land on, but whose triangles cannot be read, or nothing. */
	FString FindUnreadableGround(const ASplinelayActor& Actor) const;

private:
	static std::vector<std::unique_ptr<FSplinelayLevel>>& GetAll();
	static bool TickAll();
	static void Follow(ASplinelayActor& Actor, bool bNow);

	void Tick();
	void DropAbsentMembers();
	TArray<ASplinelayActor*> GetActors() const;
	bool DoActorsInteract() const;
	/** Builds the actors that the library has not seen as the others need them, or only those that `For` rests on. */
	void Wake(const ASplinelayActor* For);
	void Settle(bool bNow);
	/** Brings the level's base up to date, once any actor needs it. It builds again those that meet it, but for one. */
	void LendTerrain(const ASplinelayActor* Except);
	void WriteTerrain();

	TWeakObjectPtr<const UWorld> World;
	splinelay::host::Level Host;
	FSplinelayTerrainLink Terrain;
	TArray<TWeakObjectPtr<ASplinelayActor>> Members;
	bool bMayHaveSleepers = false;
	bool bSettlingAnEdit = false;
	/** Spawning a child actor can start another rebuild. Only the outermost one looks after the others. */
	bool bBusy = false;
};
