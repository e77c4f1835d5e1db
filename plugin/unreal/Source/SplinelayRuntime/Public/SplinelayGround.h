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

	/** What the rays may hit. The highest hit counts. Without one the spline's own height stays, with a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	FSplinelayGroundOn On;

	/** How a piece leans on the ground. It is only for pieces that are not draped. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	ESplinelayTilt Tilt = ESplinelayTilt::None;

	/** Where a piece feels for the ground, unless it sinks. It is only for rigid pieces, and only for pieces that
	 * have a length. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	ESplinelayProbe Probe = ESplinelayProbe::Center;

	/** Pieces are sheared to lie on the ground, along it and across it, whatever Tilt says. They need baking. It is
	 * only for bent pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bDrape = false;

	/** The longest distance between the rays under a piece. It is only for draped pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "cm", ClampMin = "1", EditConditionHides, EditCondition = "bDrape || bFollowSlope && Tilt == ESplinelayTilt::None || DrapeStep != 100.0"))
	double DrapeStep = 100.0;

	/** How far above the spline a ray starts. While it has its default, a ray that misses is cast from higher. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Above = 1000.0;

	/** How far below the spline a ray reaches. While it has its default, a ray that misses goes on down. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Below = 10000.0;

	/** Bent pieces without a tilt are draped. Otherwise each is level at its lower end, as in a stepped wall. It is
	 * only for bent pieces without a tilt. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (EditConditionHides, EditCondition = "!bDrape && Tilt == ESplinelayTilt::None"))
	bool bFollowSlope = true;

	/** An upright piece sinks until no part of its base floats. That takes a few more rays for a large base. It is
	 * only for rigid meshes, and only for upright pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bSink = true;
};

/** How a loft meets the ground. The rays also serve its groups' seats. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayLoftGround
{
	GENERATED_BODY()

	/** What the rays may hit. The highest hit counts. Without one the spline's own height stays, with a warning. It
	 * is only for a loft that meets the ground. */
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

	/** How far above the spline a ray starts. While it has its default, a ray that misses is cast from higher. It is
	 * only for a loft that meets the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Above = 1000.0;

	/** How far below the spline a ray reaches. While it has its default, a ray that misses goes on down. It is only
	 * for a loft that meets the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Below = 10000.0;

	/** The profile's whole width follows the ground, unless a group has a seat. A road stays level above it. It is
	 * only for a loft that follows the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (EditConditionHides, EditCondition = "bFollowHills || bFollowHollows || bRoad || !bFollowAcross"))
	bool bFollowAcross = true;
};
