// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#pragma once

#include "CoreMinimal.h"
#include "SplinelayRules.h"

#include "SplinelayZones.generated.h"

/** Named parts of a spline: its ranges, and wherever all that is set of its turn, radius, slopes and heights
 * holds. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayZone
{
	GENERATED_BODY()

	/** What layers, lofts and rows call the zone. It is required, and unique in the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone")
	FString Name;

	/** The parts that are drawn. On a closed spline they may cross the seam. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone")
	TArray<FSplinelayRange> Ranges;

	/** Finds the bends to one side. Without a radius, those are the bends that are tighter than 10 km. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rule")
	ESplinelayTurn Turn = ESplinelayTurn::Either;

	/** Finds the bends that are tighter than this, as seen from above. A corner has a radius of zero. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rule",
		meta = (Units = "cm", ClampMin = "0"))
	double RadiusBelow = 0.0;

	/** Finds the parts that are steeper than this, uphill or downhill. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rule",
		meta = (Units = "Degrees", ClampMin = "0", ClampMax = "90"))
	double SlopeAbove = 0.0;

	/** Finds the parts that are flatter than this. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rule",
		meta = (Units = "Degrees", ClampMin = "0", ClampMax = "90"))
	double SlopeBelow = 0.0;

	/** The length added at both ends of each part. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone",
		meta = (Units = "cm", ClampMin = "0"))
	double Grow = 0.0;

	/** Turns Above Ground on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rule")
	bool bHasAboveGround = false;

	/** Finds the parts that are more than this above the base ground, as for a bridge. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rule",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bHasAboveGround"))
	double AboveGround = 0.0;

	/** Turns Below Ground on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rule")
	bool bHasBelowGround = false;

	/** Finds the parts that are more than this below the base ground, as for a tunnel. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rule",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bHasBelowGround"))
	double BelowGround = 0.0;

	/** The radius is measured in space, and not as seen from above, so that it finds a pipe's elbows. It is only for
	 * a radius without a Turn. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rule",
		meta = (EditConditionHides, EditCondition = "RadiusBelow != 0.0 && Turn == ESplinelayTurn::Either || bInSpace"))
	bool bInSpace = false;
};

/** A channel's value at one place. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayChannelKey
{
	GENERATED_BODY()

	/** The key's place. If its point is gone, the key is left out with a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Channel Key")
	FSplinelayStation At;

	/** The channel's value at that place. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Channel Key")
	double Value = 0.0;
};

/** A named number along the spline, blended between its keys without overshoot. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayChannel
{
	GENERATED_BODY()

	/** What drives and custom data call the channel. It is required, and unique in the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Channel")
	FString Name;

	/** Its values, in any order. Two at one place make a step. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Channel")
	TArray<FSplinelayChannelKey> Keys;
};

/** The corridor that a spline keeps free in its level. Its lengths are in the world, whatever the spline's
 * scale. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayClearing
{
	GENERATED_BODY()

	/** The full width that is cleared of your own scatter, such as trees and rocks. Is Cleared tells where that is. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Clearing",
		meta = (Units = "cm", ClampMin = "0"))
	double Width = 0.0;

	/** A ragged band on each side of Width, the same on every rebuild. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Clearing",
		meta = (Units = "cm", ClampMin = "0"))
	double Fuzz = 0.0;

	/** The full width of the gap in the layers, lofts and rows of splines with a lower priority. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Clearing",
		meta = (Units = "cm", ClampMin = "0"))
	double GeneratedWidth = 0.0;

	/** How far the corridor reaches above the path. It is only for a corridor that has some width. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Clearing",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "Width != 0.0 || Fuzz != 0.0 || GeneratedWidth != 0.0 || Height != 500.0"))
	double Height = 500.0;

	/** How far the corridor reaches below the path. It is only for a corridor that has some width. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Clearing",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "Width != 0.0 || Fuzz != 0.0 || GeneratedWidth != 0.0 || Depth != 500.0"))
	double Depth = 500.0;

	/** Where there is a corridor. It is only for a corridor that has some width. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels",
		meta = (EditConditionHides, EditCondition = "Width != 0.0 || Fuzz != 0.0 || GeneratedWidth != 0.0"))
	FSplinelayZoneFilter Zones;
};

/** Lets a channel move or scale something: Factor * channel + Plus is added to an offset, or multiplies a scale. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayDrive
{
	GENERATED_BODY()

	/** The channel's name. If the spline lacks it, the drive is off and gives a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Drive")
	FString Channel;

	/** What the channel changes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Drive")
	ESplinelayDriveTarget Target = ESplinelayDriveTarget::OffsetY;

	/** Multiplies the channel's value. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Drive")
	double Factor = 1.0;

	/** Is added to the product of the factor and the channel's value. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Drive")
	double Plus = 0.0;
};
