// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#pragma once

#include "CoreMinimal.h"
#include "SplinelayValues.h"

#include "SplinelayRules.generated.h"

class UMaterialInterface;

/** Says where something applies by the names of zones, which are named parts of a spline. A zone that the spline
 * does not have counts as empty. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayZoneFilter
{
	GENERATED_BODY()

	/** It applies only in the zones with these names. A zone is a named part of the spline. With an empty list it
	 * applies along the whole spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone Filter")
	TArray<FString> Only;

	/** It does not apply in the zones with these names. A zone is a named part of the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zone Filter")
	TArray<FString> Except;
};

/** Random variation between pieces. Each value is picked evenly from its interval. It depends only on the seeds,
 * the piece's key and the setting, so it is the same on every computer and after every edit elsewhere. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayRandom
{
	GENERATED_BODY()

	/** Multiplies the scale on all axes by one random value from this interval, never below zero. The distance
	 * between pieces stays the same. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Scale")
	FSplinelayInterval ScaleUniform = FSplinelayInterval(1.0, 1.0);

	/** Multiplies each piece's length by a random value from this interval. It is only for rigid pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Scale")
	FSplinelayInterval ScaleX = FSplinelayInterval(1.0, 1.0);

	/** Multiplies each piece's width by a random value from this interval. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Scale")
	FSplinelayInterval ScaleY = FSplinelayInterval(1.0, 1.0);

	/** Multiplies each piece's height by a random value from this interval. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Scale")
	FSplinelayInterval ScaleZ = FSplinelayInterval(1.0, 1.0);

	/** Both ends of a piece take the same random scale. With this off, pieces taper. It is only for bent pieces, and
	 * only for a random width or height. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Taper")
	bool bSameEnds = true;

	/** A piece starts at the scale that the one before it ends with. It is only for bent pieces, and only for a
	 * random width or height. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Taper")
	bool bMatchPrevious = false;

	/** Moves each piece forward by a random distance from this interval. A rigid piece moves straight ahead, and a
	 * bent piece moves along the curve. It is only for pieces that are not bent links. It is in centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Offset")
	FSplinelayInterval OffsetX;

	/** Moves each piece to the right by a random distance from this interval. It is in centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Offset")
	FSplinelayInterval OffsetY;

	/** Moves each piece up by a random distance from this interval. It is in centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Offset")
	FSplinelayInterval OffsetZ;

	/** Adds a random angle from this interval to each piece's roll. It is in degrees. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rotation")
	FSplinelayInterval Roll;

	/** Adds a random angle from this interval to each piece's pitch. In a bent piece, the angle tilts the tangents
	 * at its ends. It is in degrees. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rotation")
	FSplinelayInterval Pitch;

	/** Adds a random angle from this interval to each piece's yaw. In a bent piece, the angle turns the tangents at
	 * its ends. It is in degrees. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rotation")
	FSplinelayInterval Yaw;

	/** Turns a random half of the pieces by 180 degrees about the vertical. With Flip Y too, each piece turns by a
	 * random multiple of 90 degrees. It is only for rigid pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rotation")
	bool bFlipX = false;

	/** Turns a random half of the pieces by 180 degrees about the vertical. With Flip X too, each piece turns by a
	 * random multiple of 90 degrees. It is only for rigid pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rotation")
	bool bFlipY = false;
};

/** Materials for the pieces in some ranges. The first rule that matches a piece wins. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayMaterialRange
{
	GENERATED_BODY()

	/** One material for each of the mesh's material slots. An empty entry keeps the mesh's own material. If the
	 * whole list is empty, the layer's materials apply. It is only for a rule that says where it applies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Material Range")
	TArray<TObjectPtr<UMaterialInterface>> Materials;

	/** The ranges of the spline in which the rule applies. Zones can narrow them. Without ranges, the zones alone
	 * say where it applies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Material Range")
	TArray<FSplinelayRange> Ranges;

	/** How often the rule matches a piece. At 2 it matches every second piece, at 3 every third, and so on. It is
	 * only for layers. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Material Range",
		meta = (ClampMin = "1"))
	int32 Every = 1;

	/** The zones that the rule keeps in or out of. If the rule has ranges too, it applies only where both allow it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	FSplinelayZoneFilter Zones;
};

/** The material of one slot for the pieces in some ranges. It applies on top of all other material settings. If
 * two such rules match, the later one wins. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelaySlotMaterial
{
	GENERATED_BODY()

	/** The name of a mesh's material slot, or of a loft's group. In a loft, an empty name means the loft's own
	 * material. An unknown name gives a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Slot Material")
	FName Slot;

	/** The slot's material. Leave it empty to bring back the mesh's own material. It is only for a rule that says
	 * where it applies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Slot Material")
	TObjectPtr<UMaterialInterface> Material = nullptr;

	/** The ranges of the spline in which the rule applies. Zones can narrow them. Without ranges, the zones alone
	 * say where it applies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Slot Material")
	TArray<FSplinelayRange> Ranges;

	/** How often the rule matches a piece. At 2 it matches every second piece, at 3 every third, and so on. It is
	 * only for layers. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Slot Material",
		meta = (ClampMin = "1"))
	int32 Every = 1;

	/** The zones that the rule keeps in or out of. If the rule has ranges too, it applies only where both allow it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	FSplinelayZoneFilter Zones;
};
