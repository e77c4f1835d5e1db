#pragma once

#include "CoreMinimal.h"
#include "SplinelayTerrain.h"

class ALandscape;
class ULandscapeLayerInfoObject;

/**
 * A Landscape's edit layer named Splinelay. It holds all that differs between engine versions, and can write to no
 * other layer. Windows are in the Landscape's vertices, and values are packed row by row.
 */
class FSplinelayEditLayer
{
public:
	/** The Landscape must have its info, but need not have the layer. */
	explicit FSplinelayEditLayer(ALandscape& InLandscape);

	bool Exists() const
	{
		return Guid.IsValid();
	}
	const FGuid& GetGuid() const
	{
		return Guid;
	}
	/** Gives the share of its heights that shows. */
	double GetAlpha() const
	{
		return Alpha;
	}
	bool HasLayersAbove() const
	{
		return bHasLayersAbove;
	}
	/** Adds the layer on top, unless it exists. False if the Landscape has no edit layers, or no room for another. */
	bool Create();

	/** Gives the heights of all layers together, after any merge that is due. */
	TArray<uint16> ReadMergedHeights(const FSplinelayTerrainWindow& Window) const;
	/** These two give the values of an empty layer if it does not exist. */
	TArray<uint16> ReadHeights(const FSplinelayTerrainWindow& Window) const;
	TArray<uint8> ReadWeights(const FSplinelayTerrainWindow& Window, ULandscapeLayerInfoObject& Target) const;
	/** These two create the layer if need be, and return whether it exists. */
	bool WriteHeights(const FSplinelayTerrainWindow& Window, const TArray<uint16>& Heights);
	bool WriteWeights(
		const FSplinelayTerrainWindow& Window, ULandscapeLayerInfoObject& Target, const TArray<uint8>& Weights);

private:
	void Find();

	ALandscape& Landscape;
	FGuid Guid;
	double Alpha = 0.0;
	bool bHasLayersAbove = false;
};
