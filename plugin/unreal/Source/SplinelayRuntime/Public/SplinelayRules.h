#pragma once

#include "CoreMinimal.h"
#include "SplinelayEnums.h"
#include "SplinelayRules.generated.h"

class UMaterialInterface;

/** A place on the spline. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayStation
{
	GENERATED_BODY()

	/** How the place is given. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Station")
	ESplinelayStationKind Kind = ESplinelayStationKind::Distance;

	/** From the start, back from the end, or past the point. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Station",
		meta = (Units = "cm", EditConditionHides,
			EditCondition = "Kind != ESplinelayStationKind::Percent && Kind != ESplinelayStationKind::Near"))
	double Distance = 0.0;

	/** Of the spline's length. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Station",
		meta = (Units = "Percent", ClampMin = "0", ClampMax = "100", EditConditionHides,
			EditCondition = "Kind == ESplinelayStationKind::Percent"))
	double Percent = 0.0;

	/** One of the actor's Point Ids. If that point is deleted, the range is off and gives a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Station",
		meta = (ClampMin = "1", EditConditionHides, EditCondition = "Kind == ESplinelayStationKind::Point"))
	int64 PointId = 1;

	/** Relative to the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Station",
		meta = (Units = "cm", MakeEditWidget, EditConditionHides,
			EditCondition = "Kind == ESplinelayStationKind::Near"))
	FVector Position = FVector::ZeroVector;
};

/** A stretch of the spline. Both ends are inside. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayRange
{
	GENERATED_BODY()

	/** Where the range starts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Range")
	FSplinelayStation Begin;

	/** How its end is given. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Range")
	ESplinelayRangeEnd EndKind = ESplinelayRangeEnd::Length;

	/** Zero turns the range off. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Range",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides,
			EditCondition = "EndKind == ESplinelayRangeEnd::Length"))
	double Length = 100.0;

	/** Of the spline's length. Zero turns the range off. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Range",
		meta = (Units = "Percent", ClampMin = "0", ClampMax = "100", EditConditionHides,
			EditCondition = "EndKind == ESplinelayRangeEnd::Percent"))
	double Percent = 10.0;

	/** Where the range ends. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Range",
		meta = (EditConditionHides, EditCondition = "EndKind == ESplinelayRangeEnd::To"))
	FSplinelayStation To;
};

/** Where something applies, by the names of zones. A zone that the actor lacks is empty. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayZoneFilter
{
	GENERATED_BODY()

	/** None is the whole spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones")
	TArray<FString> Only;

	/** These are taken out. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones")
	TArray<FString> Except;
};

/** Materials for the pieces in some ranges. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayMaterialRange
{
	GENERATED_BODY()

	/** By slot. An empty entry keeps the mesh's material. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TArray<TObjectPtr<UMaterialInterface>> Materials;

	/** Where the rule applies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TArray<FSplinelayRange> Ranges;

	/** 2 matches every second piece, 3 every third. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials", meta = (ClampMin = "1"))
	int32 Every = 1;

	/** Narrows the ranges. Without ranges, it alone says where the rule applies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	FSplinelayZoneFilter Zones;
};

/** One slot's material for the pieces in some ranges. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelaySlotMaterial
{
	GENERATED_BODY()

	/** The name of one of the mesh's material slots. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	FName Slot;

	/** Empty is the mesh's own material. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TObjectPtr<UMaterialInterface> Material = nullptr;

	/** Where the rule applies. Without ranges or zones it does nothing. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TArray<FSplinelayRange> Ranges;

	/** 2 matches every second piece, 3 every third. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials", meta = (ClampMin = "1"))
	int32 Every = 1;

	/** Narrows the ranges. Without ranges, it alone says where the rule applies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	FSplinelayZoneFilter Zones;
};

/** Each piece draws a value between these two. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayInterval
{
	GENERATED_BODY()

	FSplinelayInterval() = default;
	FSplinelayInterval(double InFrom, double InTo) : From(InFrom), To(InTo)
	{
	}

	/** One end. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Interval")
	double From = 0.0;

	/** The other end. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Interval")
	double To = 0.0;
};

/** Variation between pieces. It is the same on every computer and at every rebuild. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayRandom
{
	GENERATED_BODY()

	/** Multiplies the scale on all axes. It does not change the step. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Scale")
	FSplinelayInterval ScaleUniform = FSplinelayInterval(1.0, 1.0);

	/** Multiplies the scale along the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Scale")
	FSplinelayInterval ScaleX = FSplinelayInterval(1.0, 1.0);

	/** Multiplies the width. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Scale")
	FSplinelayInterval ScaleY = FSplinelayInterval(1.0, 1.0);

	/** Multiplies the height. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Scale")
	FSplinelayInterval ScaleZ = FSplinelayInterval(1.0, 1.0);

	/** Curve: both ends of a piece take one scale. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Scale")
	bool bSameEnds = true;

	/** Curve: a piece starts at the scale that the one before it ends with. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Scale")
	bool bMatchPrevious = false;

	/** Centimetres ahead. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Offset")
	FSplinelayInterval OffsetX;

	/** Centimetres to the right. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Offset")
	FSplinelayInterval OffsetY;

	/** Centimetres up. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Offset")
	FSplinelayInterval OffsetZ;

	/** Degrees added to the roll. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rotation")
	FSplinelayInterval Roll;

	/** Degrees added to the pitch. In Curve it tilts the tangents. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rotation")
	FSplinelayInterval Pitch;

	/** Degrees added to the yaw. In Curve it turns the tangents. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rotation")
	FSplinelayInterval Yaw;

	/** Line: turns some pieces half round. With both flips, by any multiple of 90 degrees. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rotation")
	bool bFlipX = false;

	/** Line: turns some pieces half round. With both flips, by any multiple of 90 degrees. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rotation")
	bool bFlipY = false;
};
