#pragma once

#include "CoreMinimal.h"
#include "SplinelayTerrain.h"
#include "UObject/WeakObjectPtr.h"

#include <vector>

class ALandscape;
class ULandscapeLayerInfoObject;
class UWorld;

/** Which Landscape a world's actors shape, where it lies and how much of it is loaded. It is cheap to take. */
struct FSplinelayLandscapeSurvey
{
	FSplinelayLandscapeSurvey() = default;
	explicit FSplinelayLandscapeSurvey(UWorld* World);

	bool IsSameAs(const FSplinelayLandscapeSurvey& Other) const;

	/** The rest need a Landscape. This one says for each sample of the grid whether a loaded component has it. */
	std::vector<bool> FindLoadedSamples() const;
	/** Gives the target layers that can be painted, and last the one for holes. */
	TArray<ULandscapeLayerInfoObject*> GetTargets() const;
	/** Null if the Landscape has no such target layer, or that has no layer info. */
	ULandscapeLayerInfoObject* FindTarget(const FString& Name) const;

	/** Null if there is none that can be shaped, and Problem then says why. */
	TWeakObjectPtr<ALandscape> Landscape;
	FString Problem;
	/** This holds the vertices of the loaded components, and Grid places them. */
	FSplinelayTerrainWindow Extent;
	FSplinelayTerrainGrid Grid;
	int32 ComponentCount = 0;
	/** The id of the edit layer Splinelay, which is invalid while there is none. */
	FGuid Layer;
};
