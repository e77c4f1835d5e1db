#pragma once

#include "CoreMinimal.h"
#include "SplinelayLandscapeSurvey.h"
#include "SplinelayTerrain.h"
#include "SplinelayVertexSet.h"
#include "UObject/WeakObjectPtr.h"

#include <set>

class FSplinelayEditLayer;
class UWorld;

/**
 * A world's Landscape as its terrain. The edit layer Splinelay holds the difference between the shaped heights and the
 * base, so the base is the merged heights less that layer, in this session and in any later one.
 */
class FSplinelayLandscapeTerrain final : public ISplinelayTerrain
{
public:
	explicit FSplinelayLandscapeTerrain(UWorld& InWorld);

	virtual bool IsCurrent() const override;
	virtual bool Read() override;
	virtual const FSplinelayTerrainGrid& GetGrid() const override;
	virtual float GetBaseHeight(int32 Column, int32 Row) const override;
	virtual void NoteUnloadedActor() override;
	virtual void Write(const TArray<FSplinelayShapedTile>& Tiles, const TArray<FString>& PaintNames) override;
	virtual TArray<FString> GetWarnings() const override;

private:
	/** A tile's first row and column. */
	using FTileKey = std::pair<int32, int32>;

	/** What the edit layer holds, or should hold, in one tile. Weights has an array for each of the targets. */
	struct FContent
	{
		TArray<uint16> Heights;
		TArray<TArray<uint8>> Weights;
		bool bIncomplete = false;

		bool IsEmptyAt(int32 Index) const;
	};

	using FTargets = TArray<ULandscapeLayerInfoObject*>;

	FSplinelayTerrainWindow ToVertices(const FSplinelayTerrainWindow& Window) const;
	FContent MakeEmptyContent(const FSplinelayTerrainWindow& Window, const FTargets& Targets) const;
	FContent ReadContent(
		const FSplinelayEditLayer& Layer, const FSplinelayTerrainWindow& Window, const FTargets& Targets) const;
	/** Paints has the target of each of the tile's weights, or null. */
	FContent ToContent(const FSplinelayShapedTile& Tile, const FTargets& Paints, const FTargets& Targets);
	/** Of incomplete content, it only notes which vertices are shaped. */
	void WriteContent(
		FSplinelayEditLayer& Layer, const FSplinelayTerrainWindow& Window, const FTargets& Targets, FContent Wanted);
	/** Empties the tiles that no actor reaches. */
	void ClearOtherTiles(FSplinelayEditLayer& Layer, const FTargets& Targets, const std::set<FTileKey>& Reached);

	TWeakObjectPtr<UWorld> World;
	FSplinelayLandscapeSurvey Survey;
	TArray<uint16> Base;
	std::vector<bool> Loaded;
	bool bIsFirstWrite = false;

	/** Where actors may be unloaded, only the vertices that the loaded ones have shaped are ever restored. */
	FSplinelayVertexSet Shaped;
	bool bMayHaveUnloadedActors = false;
	/** The next Write gives up the vertices that it would restore, and leaves them as they are. */
	bool bRestoresNothing = false;

	TArray<FString> MissingPaints;
	std::set<FTileKey> ClippedTiles;
	bool bLayerWasRefused = false;
};
