#pragma once

#include "CoreMinimal.h"
#include "SplinelayTerrain.h"
#include "splinelay/host/level.h"

class UWorld;

/** Carries a world's base heights to its level, and the shaped tiles back. */
class FSplinelayTerrainLink
{
public:
	/** Has the world's terrain made, if it is not yet. */
	void Open(UWorld& World);
	/** Whether a module provides this world's terrain. None does in a game or a cook. */
	bool IsOpen() const
	{
		return Terrain != nullptr;
	}
	/** Null unless the level has its base. */
	const ISplinelayTerrain* GetLent() const
	{
		return bLent ? Terrain.get() : nullptr;
	}
	TArray<FString> GetWarnings() const;

	/** The next Lend reads the base again, as after sculpting. */
	void DoubtBase()
	{
		bBaseIsRead = false;
	}
	void NoteUnloadedActor();

	/** Gives the level the base, unless it is up to date. Returns whether it was not. */
	bool Lend(const splinelay::host::Level& Level);
	/** Writes the level's dirty tiles. Returns whether there was anything to write. */
	bool Flush(const splinelay::host::Level& Level);
	/** Takes the base from the level, and drops the terrain. */
	void Close(const splinelay::host::Level& Level);

	static inline Splinelay::FTerrainMaker Maker = nullptr;

private:
	std::unique_ptr<ISplinelayTerrain> Terrain;
	/** Why the library refused the base, or could not shape it. */
	FString Error;
	bool bBaseIsRead = false;
	bool bLent = false;
	/** The terrain needs a Write even if no tile is dirty. */
	bool bOwesWrite = false;
};
