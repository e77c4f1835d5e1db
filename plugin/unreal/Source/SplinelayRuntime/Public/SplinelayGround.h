// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#pragma once

#include "CoreMinimal.h"
#include "SplinelayZones.h"

#include "SplinelayGround.generated.h"

/** Stands pieces on the ground. Their offset upward is then their height above it. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayGround
{
	GENERATED_BODY()

	/** What the rays may hit. The highest hit counts, and without one the spline's own height stays. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	FSplinelayGroundOn On;

	/** How a piece leans on the ground. It is only for pieces that are not draped. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	ESplinelayTilt Tilt = ESplinelayTilt::None;

	/** Where a piece feels for the ground. It is only for rigid pieces, and only for pieces that have a length. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	ESplinelayProbe Probe = ESplinelayProbe::Center;

	/** Pieces are sheared to follow the ground, and their verticals stay vertical. They need baking. It is only for
	 * bent pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bDrape = false;

	/** The longest distance between the rays under a piece. It is only for draped pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "cm", ClampMin = "1", EditConditionHides, EditCondition = "bDrape || DrapeStep != 100.0"))
	double DrapeStep = 100.0;

	/** How far above the spline a ray starts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Above = 1000.0;

	/** How far below the spline a ray reaches. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Below = 10000.0;
};

/** How a loft's centre line meets the ground. The rays also serve its groups' seats. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayLoftGround
{
	GENERATED_BODY()

	/** What the rays may hit. The highest hit counts, and without one the spline's own height stays. It is only for
	 * a loft that meets the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground")
	FSplinelayGroundOn On;

	/** Lifts a ring to the ground where that is higher. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground")
	bool bFollowHills = false;

	/** Drops a ring to the ground where that is lower. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground")
	bool bFollowHollows = false;

	/** Raises rings until nothing is steeper than Road Slope or cuts the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground")
	bool bRoad = false;

	/** The steepest that the loft may be. It is only for a road. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (Units = "Degrees", ClampMin = "0", ClampMax = "90", EditConditionHides, EditCondition = "bRoad || RoadSlope != 45.0"))
	double RoadSlope = 45.0;

	/** The loft also clears the ground at half of this to either side. It is only for a road. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bRoad || RoadWidth != 0.0"))
	double RoadWidth = 0.0;

	/** The error in height that asks for another ring. It is only for a loft that meets the ground, and only for
	 * rings that are not counted. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Tolerance = 10.0;

	/** Takes the place of Tolerance where the ground is above the spline. It is only for a loft that meets the
	 * ground, and only for rings that are not counted. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double HillTolerance = 0.0;

	/** How far above the spline a ray starts. It is only for a loft that meets the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Above = 1000.0;

	/** How far below the spline a ray reaches. It is only for a loft that meets the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Below = 10000.0;
};
