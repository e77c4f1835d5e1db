#pragma once

#include "CoreMinimal.h"
#include "SplinelayTerrain.h"
#include "splinelay/host/level.h"

#include <map>
#include <utility>

class UWorld;

namespace Splinelay
{
/** Gives the level a copy of the heights that the terrain last read. */
splinelay::host::Status LendBase(const ISplinelayTerrain& Terrain, const splinelay::host::Level& Level);
} // namespace Splinelay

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
	/** The next Flush looks at the incomplete tiles again, as when a road's neighbours have come. */
	void DoubtIncompleteTiles()
	{
		bDoubtsIncompleteTiles = true;
	}

	/** Gives the level the base, unless it is up to date. Returns whether it was not. */
	bool Lend(const splinelay::host::Level& Level);
	/** Writes the level's dirty tiles, and returns whether there was anything to write. Unless an edit dirtied them,
	 * those in a box of the world that LacksRoads are incomplete, and are written again once it no longer does. */
	bool Flush(const splinelay::host::Level& Level, bool bAfterEdit, const TFunctionRef<bool(const FBox&)>& LacksRoads);
	/** Takes the base from the level, and drops the terrain. */
	void Close(const splinelay::host::Level& Level);

	static inline Splinelay::FTerrainMaker Maker = nullptr;

private:
	/** Gives the tiles that were incomplete, and no longer lack roads. */
	std::vector<splinelay::host::TerrainWindow> ListCompletedTiles(
		const TFunctionRef<bool(const FBox&)>& LacksRoads) const;

	std::unique_ptr<ISplinelayTerrain> Terrain;
	/** Why the library refused the base, or could not shape it. */
	FString Error;
	/** The keys are the tiles' first rows and columns. */
	std::map<std::pair<uint32, uint32>, splinelay::host::TerrainWindow> IncompleteTiles;
	bool bDoubtsIncompleteTiles = false;
	bool bBaseIsRead = false;
	bool bLent = false;
	/** The terrain needs a Write even if no tile is dirty. */
	bool bOwesWrite = false;
};
