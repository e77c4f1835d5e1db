#pragma once

#include "CoreMinimal.h"
#include "SplinelaySavedBase.generated.h"

/** The base terrain's samples under an actor's path. A game has only the shaped terrain, so the path reads these. */
USTRUCT()
struct SPLINELAYRUNTIME_API FSplinelaySavedBase
{
	GENERATED_BODY()

	/** These three place the grid, as in FSplinelayTerrainGrid. */
	UPROPERTY()
	FVector Origin = FVector::ZeroVector;

	UPROPERTY()
	FVector ColumnStep = FVector::ZeroVector;

	UPROPERTY()
	FVector RowStep = FVector::ZeroVector;

	/** Each has a sample's row in its high half and its column in its low one. They ascend. */
	UPROPERTY()
	TArray<int64> Samples;

	UPROPERTY()
	TArray<float> Heights;
};

/** The foot of each mesh that stands on the ground. A game cannot read the triangles that those were found from. */
USTRUCT()
struct SPLINELAYRUNTIME_API FSplinelaySavedFeet
{
	GENERATED_BODY()

	UPROPERTY()
	TArray<int64> Meshes;

	/** Each mesh has the nine floats of its foot's triangle. */
	UPROPERTY()
	TArray<float> Corners;
};
