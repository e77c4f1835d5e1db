// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#pragma once

#include "CoreMinimal.h"
#include "SplinelayRules.h"

#include "SplinelayZones.generated.h"

/** A name for some parts of a spline, such as its bridges. The zone covers the ranges that you give it. It also
 * covers each part that meets all the conditions that you set on turn, radius, slope and height. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayZone
{
	GENERATED_BODY()

	/** The name by which layers, lofts and rows refer to the zone. It is required, and unique in the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone")
	FString Name;

	/** The parts of the zone that you place yourself. On a closed spline, a range may run on past the first point. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone")
	TArray<FSplinelayRange> Ranges;

	/** Finds the bends that turn to one side. Without Radius Below, any bend with a radius under 10 km counts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rule")
	ESplinelayTurn Turn = ESplinelayTurn::Either;

	/** Finds the bends whose radius is less than this, as seen from above. A corner has a radius of zero. Zero is
	 * none. */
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

	/** Lengthens each part of the zone by this much at both ends. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone",
		meta = (Units = "cm", ClampMin = "0"))
	double Grow = 0.0;

	/** Turns Above Ground on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rule")
	bool bHasAboveGround = false;

	/** Finds the parts that are more than this above the ground, as for a bridge. It measures to the ground as that
	 * was before any spline shaped it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rule",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bHasAboveGround"))
	double AboveGround = 0.0;

	/** Turns Below Ground on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rule")
	bool bHasBelowGround = false;

	/** Finds the parts that are more than this below the ground, as for a tunnel. It measures to the ground as that
	 * was before any spline shaped it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rule",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bHasBelowGround"))
	double BelowGround = 0.0;

	/** Measures a bend's radius in three dimensions rather than from above, so that the zone finds a pipe's elbows
	 * too. It is only for a radius without a Turn. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rule",
		meta = (EditConditionHides, EditCondition = "RadiusBelow != 0.0 && Turn == ESplinelayTurn::Either || bInSpace"))
	bool bInSpace = false;
};

/** A channel's value at one place. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayChannelKey
{
	GENERATED_BODY()

	/** The key's place on the spline. If that names a point which has been deleted, the key is left out, with a
	 * warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Channel Key")
	FSplinelayStation At;

	/** The channel's value at that place. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Channel Key")
	double Value = 0.0;
};

/** A named number that varies along the spline, such as a road's width. Its keys give its value at some places,
 * and it is blended between them without overshoot. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayChannel
{
	GENERATED_BODY()

	/** The name by which drives and custom data refer to the channel. It is required, and unique in the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Channel")
	FString Name;

	/** The channel's values at places along the spline, in any order. Two keys at the same place make the value jump
	 * there. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Channel")
	TArray<FSplinelayChannelKey> Keys;
};

/** The corridor that a spline keeps free, which is a strip along its path. The corridor's lengths ignore the
 * spline's scale. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayClearing
{
	GENERATED_BODY()

	/** The full width of the strip to keep free of what you scatter yourself, such as trees and rocks. Is Cleared
	 * tells where that is. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Clearing",
		meta = (Units = "cm", ClampMin = "0"))
	double Width = 0.0;

	/** The width of a ragged band that is also cleared on each side of Width. The band is the same after every
	 * rebuild. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Clearing",
		meta = (Units = "cm", ClampMin = "0"))
	double Fuzz = 0.0;

	/** The full width of the gap that this spline opens in the layers, lofts and rows of splines with a lower
	 * priority. */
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

	/** The zones that the corridor keeps in or out of. It is only for a corridor that has some width. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels",
		meta = (EditConditionHides, EditCondition = "Width != 0.0 || Fuzz != 0.0 || GeneratedWidth != 0.0"))
	FSplinelayZoneFilter Zones;
};

/** Lets a channel move or scale something. The channel's value is multiplied by Factor, and Plus is added. The
 * result is added to an offset, or multiplies a scale. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayDrive
{
	GENERATED_BODY()

	/** The name of the channel to read. If the spline has no such channel, the drive is off, with a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Drive")
	FString Channel;

	/** What the channel changes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Drive")
	ESplinelayDriveTarget Target = ESplinelayDriveTarget::OffsetY;

	/** Multiplies the channel's value. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Drive")
	double Factor = 1.0;

	/** A number that is added after the channel's value has been multiplied by Factor. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Drive")
	double Plus = 0.0;
};
