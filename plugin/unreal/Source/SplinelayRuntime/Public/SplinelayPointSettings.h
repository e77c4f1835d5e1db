#pragma once

#include "CoreMinimal.h"
#include "SplinelayPointSettings.generated.h"

/** What a spline component cannot hold about one of its points. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayPointSettings
{
	GENERATED_BODY()

	/** The point's entry in the actor's Point Ids. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point")
	int64 PointId = 1;

	/** The point keeps its own height under Follow Ground, and its place under the step Simplify. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point")
	bool bPinned = false;

	/** Turns Radius on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point")
	bool bHasRadius = false;

	/** The radius that the step Round gives this corner, in place of the step's own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bHasRadius"))
	double Radius = 0.0;

	/** Adds to the roll of the point's rotation, and may be more than half a turn. Positive lowers the right side. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point", meta = (Units = "Degrees"))
	double Roll = 0.0;

	/** Turns Arrive Tangent on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point")
	bool bHasArriveTangent = false;

	/** The tangent with which a curve arrives at a Linear or Constant point, which cannot keep one of its own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point",
		meta = (EditConditionHides, EditCondition = "bHasArriveTangent"))
	FVector ArriveTangent = FVector::ZeroVector;
};
