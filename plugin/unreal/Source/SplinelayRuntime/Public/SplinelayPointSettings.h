#pragma once

#include "CoreMinimal.h"
#include "SplinelayPointSettings.generated.h"

/** What a spline component cannot hold about one of its points. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayPointSettings
{
	GENERATED_BODY()

	/** The point's entry in the actor's Point Ids. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point", meta = (ClampMin = "1"))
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
};
