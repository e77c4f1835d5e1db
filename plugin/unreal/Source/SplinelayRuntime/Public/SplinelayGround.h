#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "SplinelayEnums.h"
#include "SplinelayGround.generated.h"

/** What a ray may hit. The highest hit counts. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayGroundOn
{
	GENERATED_BODY()

	/** Landscapes, Splinelay Map Actors, and actors with the tag SplinelayTerrain. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surfaces")
	bool bTerrain = true;

	/** Any other actor that no Splinelay actor made. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surfaces")
	bool bProps = false;

	/** This actor's earlier lofts and layers that have collision. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surfaces")
	bool bLayers = false;

	/** Splinelay actors of a lower Order. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surfaces")
	bool bSplines = false;

	/** Of terrain and props. None is World Static. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surfaces")
	TArray<TEnumAsByte<EObjectTypeQuery>> ObjectTypes;
};

/** Stands pieces on the ground; the offset in Z is then their height above it. On a miss they stay on the spline. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayGround
{
	GENERATED_BODY()

	/** What counts as ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	FSplinelayGroundOn On;

	/** How pieces lean. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	ESplinelayTilt Tilt = ESplinelayTilt::None;

	/** Where a rigid piece feels for the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	ESplinelayProbe Probe = ESplinelayProbe::Center;

	/** Curve: pieces are sheared to follow the ground, and baked. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bDrape = false;

	/** The longest distance between the rays under a draped piece. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "cm", ClampMin = "1", EditCondition = "bDrape"))
	double DrapeStep = 100.0;

	/** How far above the piece a ray starts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground", meta = (Units = "cm", ClampMin = "0"))
	double Above = 1000.0;

	/** How far below the piece it reaches. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground", meta = (Units = "cm", ClampMin = "0"))
	double Below = 10000.0;
};

/** How a loft's centre line meets the ground. The rays also serve its groups' seats. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayLoftGround
{
	GENERATED_BODY()

	/** What counts as ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	FSplinelayGroundOn On;

	/** Lifts a ring to the ground where that is higher. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bFollowHills = false;

	/** Drops a ring to the ground where that is lower. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bFollowHollows = false;

	/** Raises rings until nothing is steeper than Road Slope or cuts the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bRoad = false;

	/** The steepest that the road may be. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "Degrees", ClampMin = "0", ClampMax = "90", EditCondition = "bRoad"))
	double RoadSlope = 45.0;

	/** The road also clears the ground at half of this to either side. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "cm", ClampMin = "0", EditCondition = "bRoad"))
	double RoadWidth = 0.0;

	/** The error in height that asks for another ring. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground", meta = (Units = "cm", ClampMin = "0"))
	double Tolerance = 10.0;

	/** The same where the ground is above the spline. Zero takes Tolerance. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground", meta = (Units = "cm", ClampMin = "0"))
	double HillTolerance = 0.0;

	/** How far above the spline a ray starts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground", meta = (Units = "cm", ClampMin = "0"))
	double Above = 1000.0;

	/** How far below the spline it reaches. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground", meta = (Units = "cm", ClampMin = "0"))
	double Below = 10000.0;
};
