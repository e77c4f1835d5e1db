#pragma once

#include "CoreMinimal.h"
#include "SplinelayPathSample.generated.h"

/** The spline at one distance, in the world. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayPathSample
{
	GENERATED_BODY()

	/** The place, frame and point scale that a piece would have there. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Sample")
	FTransform Transform = FTransform::Identity;

	/** One over the radius in centimetres, toward the frame's right. It is negative in a turn to the left. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Sample")
	double SidewaysCurvature = 0.0;

	/** One over the radius in centimetres, toward the frame's up. It is positive in a dip, and negative on a crest. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Sample")
	double VerticalCurvature = 0.0;
};
