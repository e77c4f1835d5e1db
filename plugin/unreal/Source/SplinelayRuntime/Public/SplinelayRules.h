// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#pragma once

#include "CoreMinimal.h"
#include "SplinelayValues.h"

#include "SplinelayRules.generated.h"

class UMaterialInterface;

/** Where something applies, by the names of zones. A zone that the spline lacks is empty. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayZoneFilter
{
	GENERATED_BODY()

	/** It applies only in the zones with these names. An empty list is the whole spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone Filter")
	TArray<FString> Only;

	/** It does not apply in the zones with these names. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone Filter")
	TArray<FString> Except;
};

/** Variation between pieces. Each draws evenly from each interval. A draw depends only on the seeds, the piece's
 * key and which value is drawn, so it is the same on every computer and after every edit elsewhere. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayRandom
{
	GENERATED_BODY()

	/** Multiplies the scale on all axes by one draw, never below zero. The step stays. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Scale")
	FSplinelayInterval ScaleUniform = FSplinelayInterval(1.0, 1.0);

	/** Multiplies the length by a draw. It is only for rigid pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Scale")
	FSplinelayInterval ScaleX = FSplinelayInterval(1.0, 1.0);

	/** Multiplies the width by a draw. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Scale")
	FSplinelayInterval ScaleY = FSplinelayInterval(1.0, 1.0);

	/** Multiplies the height by a draw. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Scale")
	FSplinelayInterval ScaleZ = FSplinelayInterval(1.0, 1.0);

	/** Both ends of a piece take one scale. It is only for bent pieces, and only for a random width or height. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Taper")
	bool bSameEnds = true;

	/** A piece starts at the scale that the one before it ends with. It is only for bent pieces, and only for a
	 * random width or height. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Taper")
	bool bMatchPrevious = false;

	/** Moves a rigid piece straight ahead by a draw, and a bent piece along the curve. It is only for pieces along
	 * the spline and for rigid links. It is in centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Offset")
	FSplinelayInterval OffsetX;

	/** Moves a piece to the right by a draw. It is in centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Offset")
	FSplinelayInterval OffsetY;

	/** Moves a piece up by a draw. It is in centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Offset")
	FSplinelayInterval OffsetZ;

	/** Adds a draw to the roll. It is in degrees. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rotation")
	FSplinelayInterval Roll;

	/** Adds a draw to the pitch. It tilts a bent piece's tangents. It is in degrees. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rotation")
	FSplinelayInterval Pitch;

	/** Adds a draw to the yaw. It turns a bent piece's tangents. It is in degrees. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rotation")
	FSplinelayInterval Yaw;

	/** Turns half of the pieces by 180 degrees about the vertical. With Flip Y, by any multiple of 90. It is only
	 * for rigid pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rotation")
	bool bFlipX = false;

	/** Turns half of the pieces by 180 degrees about the vertical. With Flip X, by any multiple of 90. It is only
	 * for rigid pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rotation")
	bool bFlipY = false;
};

/** Materials for the pieces in some ranges. The first rule that matches a piece wins. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayMaterialRange
{
	GENERATED_BODY()

	/** The materials by slot. An empty entry keeps the mesh's, and an empty list leaves the piece to its layer. It
	 * is only for a rule that says where it applies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Material Range")
	TArray<TObjectPtr<UMaterialInterface>> Materials;

	/** Where the rule applies. Zones narrow them, or serve alone. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Material Range")
	TArray<FSplinelayRange> Ranges;

	/** The rule matches every second piece at 2, every third at 3, and so on. It is only for layers. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Material Range",
		meta = (ClampMin = "1"))
	int32 Every = 1;

	/** Narrows the ranges. Without ranges, it alone says where the rule applies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	FSplinelayZoneFilter Zones;
};

/** One slot's material for the pieces in some ranges, on top of all other rules. A later one wins. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelaySlotMaterial
{
	GENERATED_BODY()

	/** The name of a mesh's slot or a loft's group. Empty is a loft's own, and an unknown one gives a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Slot Material")
	FName Slot;

	/** The slot's material. Empty brings back the mesh's own. It is only for a rule that says where it applies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Slot Material")
	TObjectPtr<UMaterialInterface> Material = nullptr;

	/** Where the rule applies. Zones narrow them, or serve alone. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Slot Material")
	TArray<FSplinelayRange> Ranges;

	/** The rule matches every second piece at 2, every third at 3, and so on. It is only for layers. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Slot Material",
		meta = (ClampMin = "1"))
	int32 Every = 1;

	/** Narrows the ranges. Without ranges, it alone says where the rule applies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	FSplinelayZoneFilter Zones;
};
