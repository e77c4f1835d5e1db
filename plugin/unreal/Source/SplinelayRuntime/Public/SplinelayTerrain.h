// What another module implements to give the Splinelay actors of a world a terrain to shape.
#pragma once

#include "CoreMinimal.h"

#include <memory>

class UWorld;

/** A rectangle of a terrain's samples. */
struct FSplinelayTerrainWindow
{
	int32 Column = 0;
	int32 Row = 0;
	int32 Columns = 0;
	int32 Rows = 0;
};

/** Where a terrain's samples lie in the world. Heights are centimetres above the origin. */
struct FSplinelayTerrainGrid
{
	/** Tiles start at multiples of this many samples. */
	static constexpr int32 TileSide = 64;

	int32 Columns = 0;
	int32 Rows = 0;
	/** The first sample is here if its height is zero. */
	FVector Origin = FVector::ZeroVector;
	/** These lead to the next sample in a row, and to the one in the next row. They are level and at a right angle. */
	FVector ColumnStep = FVector::ZeroVector;
	FVector RowStep = FVector::ZeroVector;
	/** The heights differ by multiples of this. It is zero if they may be any numbers. */
	double HeightStep = 0.0;
};

/** One tile of the terrain as the actors shape it. Each array is packed, row by row. */
struct FSplinelayShapedTile
{
	FSplinelayTerrainWindow Window;
	/** A sample that no actor moves has exactly its base height. */
	TArray<float> Heights;
	/** A sample has 1 where the terrain is opened, and otherwise 0. */
	TArray<uint8> Holes;
	/** Each paint has an array of weights, from 0 to 255. */
	TArray<TArray<uint8>> Weights;
	/** It may lack the junctions of roads that are not loaded, so the terrain should keep what it has here. */
	bool bIncomplete = false;
};

/** The terrain of one world. Every call comes from the game thread. */
class ISplinelayTerrain
{
public:
	virtual ~ISplinelayTerrain() = default;

	/** Whether Read would find the same grid as it last did, or again none. It is asked in each frame. */
	virtual bool IsCurrent() const = 0;
	/** Reads the base heights, which must hold nothing that Write has written. False if there is no terrain. */
	virtual bool Read() = 0;
	virtual const FSplinelayTerrainGrid& GetGrid() const = 0;
	/** Gives a height of the last Read, which is not finite where the terrain is missing. */
	virtual float GetBaseHeight(int32 Column, int32 Row) const = 0;

	/** Says that an actor was unloaded and not deleted, so the next Write must leave its earthworks in place. */
	virtual void NoteUnloadedActor() = 0;
	/** Shows the tiles that have changed. The first call after a Read has every tile that an actor reaches. */
	virtual void Write(const TArray<FSplinelayShapedTile>& Tiles, const TArray<FString>& PaintNames) = 0;

	/** The actors that shape the terrain show these. They say why there is none, or what could not be written. */
	virtual TArray<FString> GetWarnings() const = 0;
};

namespace Splinelay
{
using FTerrainMaker = std::unique_ptr<ISplinelayTerrain> (*)(UWorld& World);

/** Sets what makes the terrain of each editor world, and drops those that were made before. Null is nothing. */
SPLINELAYRUNTIME_API void SetTerrainMaker(FTerrainMaker Maker);
} // namespace Splinelay
