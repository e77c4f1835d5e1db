// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#pragma once

#include "CoreMinimal.h"
#include "SplinelayRoad.h"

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

	/** An upright piece keeps its top on the spline, and is scaled until its base reaches the ground, as a pier is.
	 * It is only for rigid meshes, and only for upright pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bStretch = false;

	/** This much of a piece's top is not stretched, as for a cap. The piece then needs baking. It is only for pieces
	 * that are stretched. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bStretch || KeepTop != 0.0"))
	double KeepTop = 0.0;

	/** This much of a piece's bottom is not stretched, as for a footing. The piece then needs baking. It is only for
	 * pieces that are stretched. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bStretch || KeepBottom != 0.0"))
	double KeepBottom = 0.0;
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

/** Gives the path itself the heights of the base ground. A pinned point keeps its own height. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayFollowGround
{
	GENERATED_BODY()

	/** Turns Max Slope on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Follow Ground")
	bool bHasMaxSlope = false;

	/** The steepest that the path may be. Its heights are changed as little as that takes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Follow Ground",
		meta = (Units = "Degrees", ClampMin = "0.01", ClampMax = "89", EditConditionHides, EditCondition = "bHasMaxSlope"))
	double MaxSlope = 0.0;

	/** The length over which the ground is smoothed, and crests are rounded. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Follow Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Smooth = 3000.0;

	/** The path's height above the smoothed ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Follow Ground",
		meta = (Units = "cm"))
	double Lift = 0.0;
};

/** A weight map for the terrain's material, such as a gravel verge. Where several have one name, the greatest
 * counts. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayPaint
{
	GENERATED_BODY()

	/** What the terrain calls the weight map. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint")
	FString Name;

	/** Turns Width on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint")
	bool bHasWidth = false;

	/** The full width, about the path, that has the whole weight. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bHasWidth"))
	double Width = 0.0;

	/** The weight falls to zero over this much more on each side. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint",
		meta = (Units = "cm", ClampMin = "0"))
	double Fade = 100.0;

	/** The banks of cuttings and embankments are painted too. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint")
	bool bBanks = false;
};

/** Makes the terrain meet the spline, with a bed under it and banks beside it. Its lengths are in the world. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayEarthworks
{
	GENERATED_BODY()

	/** Where the terrain is shaped. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	FSplinelayZoneFilter Zones;

	/** Turns Width on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Earthworks")
	bool bHasWidth = false;

	/** The full width of the bed. Without it, the bed is as wide as the lofts and bent layers are at each place. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Earthworks",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bHasWidth"))
	double Width = 0.0;

	/** How far below the path the bed lies. It is only for ground that moves. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Earthworks",
		meta = (Units = "cm", EditConditionHides, EditCondition = "Mode != ESplinelayEarthworksMode::None || Sink != 5.0"))
	double Sink = 5.0;

	/** The slope of a cutting's banks. It is only for banks without a Falloff, and only for ground that is cut. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Earthworks",
		meta = (Units = "Degrees", ClampMin = "1", ClampMax = "89", EditConditionHides, EditCondition = "!bHasFalloff && Mode == ESplinelayEarthworksMode::Both || !bHasFalloff && Mode == ESplinelayEarthworksMode::Cut || CutSlope != 34.0"))
	double CutSlope = 34.0;

	/** The slope of an embankment's banks. It is only for banks without a Falloff, and only for ground that is
	 * filled. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Earthworks",
		meta = (Units = "Degrees", ClampMin = "1", ClampMax = "89", EditConditionHides, EditCondition = "!bHasFalloff && Mode == ESplinelayEarthworksMode::Both || !bHasFalloff && Mode == ESplinelayEarthworksMode::Fill || FillSlope != 27.0"))
	double FillSlope = 27.0;

	/** Turns Falloff on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Earthworks")
	bool bHasFalloff = false;

	/** The bed blends smoothly into the ground over this width, in place of the slopes. It is only for ground that
	 * moves. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Earthworks",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bHasFalloff && Mode != ESplinelayEarthworksMode::None || bHasFalloff && Falloff != 0.0"))
	double Falloff = 0.0;

	/** The furthest that a bank may run. Where that is not enough, the zone Steep Left or Steep Right lies. It is
	 * only for banks without a Falloff, and only for ground that moves. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Earthworks",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "!bHasFalloff && Mode != ESplinelayEarthworksMode::None || Reach != 6000.0"))
	double Reach = 6000.0;

	/** Which way the ground may move. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Earthworks")
	ESplinelayEarthworksMode Mode = ESplinelayEarthworksMode::Both;

	/** Weight maps for the terrain's material. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Earthworks",
		meta = (TitleProperty = "Name"))
	TArray<FSplinelayPaint> Paint;

	/** The zones in which the terrain is opened where it crosses the inside of the lofts, as at a tunnel's mouths. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	TArray<FString> Holes;
};

/** How a spline meets the land and other roads. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayLand
{
	GENERATED_BODY()

	/** Turns Heights on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Land")
	bool bFollowGround = false;

	/** Gives the path itself the heights of the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Land",
		meta = (EditConditionHides, EditCondition = "bFollowGround"))
	FSplinelayFollowGround Heights;

	/** Turns Terrain on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Land")
	bool bShapeTerrain = false;

	/** Makes the terrain meet the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Land",
		meta = (EditConditionHides, EditCondition = "bShapeTerrain"))
	FSplinelayEarthworks Terrain;

	/** Turns Road on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Land")
	bool bIsRoad = false;

	/** Makes the spline a road, with junctions and lanes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Land",
		meta = (EditConditionHides, EditCondition = "bIsRoad"))
	FSplinelayRoad Road;
};
