#pragma once

#include "CoreMinimal.h"
#include "SplinelayRules.h"
#include "SplinelayZones.generated.h"

/** Named stretches of the spline: its ranges, and wherever all that is set of turn, radius and slopes holds. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayZone
{
	GENERATED_BODY()

	/** What layers call it in their Zones. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone")
	FString Name;

	/** Where it is on this spline. Pin them to points, and they stay as other points move. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone")
	TArray<FSplinelayRange> Ranges;

	/** Finds the bends to one side. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone")
	ESplinelayTurn Turn = ESplinelayTurn::Either;

	/** Finds the bends that are tighter than this, as seen from above. Zero is off. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone", meta = (Units = "cm", ClampMin = "0"))
	double RadiusBelow = 0.0;

	/** Finds the stretches that are steeper than this, up or down. Zero is off. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone",
		meta = (Units = "Degrees", ClampMin = "0", ClampMax = "90"))
	double SlopeAbove = 0.0;

	/** Finds the stretches that are flatter than this. Zero is off. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone",
		meta = (Units = "Degrees", ClampMin = "0", ClampMax = "90"))
	double SlopeBelow = 0.0;

	/** Added at both ends of each stretch. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone", meta = (Units = "cm"))
	double Grow = 0.0;
};

/** A channel's value at one place. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayChannelKey
{
	GENERATED_BODY()

	/** The place. Two keys at one place make a step. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Key")
	FSplinelayStation At;

	/** The value there. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Key")
	double Value = 0.0;
};

/** A named number along the spline, blended between its keys without overshoot. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayChannel
{
	GENERATED_BODY()

	/** What drives and custom data call it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Channel")
	FString Name;

	/** In any order. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Channel")
	TArray<FSplinelayChannelKey> Keys;
};

/** Factor * channel + Plus is added to an offset, or multiplies a scale. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayDrive
{
	GENERATED_BODY()

	/** The name of one of the actor's channels. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Drive")
	FString Channel;

	/** What it changes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Drive")
	ESplinelayDriveTarget Target = ESplinelayDriveTarget::OffsetY;

	/** Multiplies the channel's value. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Drive")
	double Factor = 1.0;

	/** Added after that. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Drive")
	double Plus = 0.0;
};

/** The corridor that an actor keeps free. Its lengths are in the world, whatever the actor's scale. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayClearing
{
	GENERATED_BODY()

	/** The full width in which Is Cleared says yes, for your own trees and rocks. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Clearing", meta = (Units = "cm", ClampMin = "0"))
	double Width = 0.0;

	/** A ragged band on each side of that, the same on every rebuild. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Clearing", meta = (Units = "cm", ClampMin = "0"))
	double Fuzz = 0.0;

	/** The full width of the gap in Splinelay actors of a lower priority. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Clearing", meta = (Units = "cm", ClampMin = "0"))
	double GeneratedWidth = 0.0;

	/** How far the corridor reaches above the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Clearing", meta = (Units = "cm", ClampMin = "0"))
	double Height = 500.0;

	/** How far it reaches below. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Clearing", meta = (Units = "cm", ClampMin = "0"))
	double Depth = 500.0;

	/** Where there is a corridor. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Clearing")
	FSplinelayZoneFilter Zones;
};
