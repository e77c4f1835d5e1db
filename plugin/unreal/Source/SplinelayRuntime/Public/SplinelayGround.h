// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#pragma once

#include "CoreMinimal.h"
#include "SplinelayRoad.h"

#include "SplinelayGround.generated.h"

/** Stands pieces on the ground. The upward part of their offset then becomes their height above the ground. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayGround
{
	GENERATED_BODY()

	/** What counts as ground for the rays that are cast down to find it. The highest hit counts. Where a ray hits
	 * nothing, the spline's own height is used, with a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	FSplinelayGroundOn On;

	/** How a piece leans on the ground. It is only for pieces that are not draped. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	ESplinelayTilt Tilt = ESplinelayTilt::None;

	/** Where a piece measures the ground's height. A piece that uses Sink measures under its whole base instead. It
	 * is only for rigid pieces, and only for pieces that have a length. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	ESplinelayProbe Probe = ESplinelayProbe::Center;

	/** Drapes the pieces, whatever Tilt says: each is sheared to follow the ground along its length and across its
	 * width. They are then baked into triangles. It is only for bent pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bDrape = false;

	/** The longest distance between the rays that find the ground along a piece. It is only for draped pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "cm", ClampMin = "1", EditConditionHides, EditCondition = "bDrape || bFollowSlope && Tilt == ESplinelayTilt::None || DrapeStep != 100.0"))
	double DrapeStep = 100.0;

	/** How far above the spline a ray starts to look for the ground. If you leave this at its default, a ray that
	 * misses is cast again from higher up. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Above = 1000.0;

	/** How far below the spline a ray looks for the ground. If you leave this at its default, a ray that misses goes
	 * on farther down. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Below = 10000.0;

	/** Drapes bent pieces, so that they follow the ground. With this off, each piece is level at the height of its
	 * lower end, as in a stepped wall. It is only for bent pieces without a tilt. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (EditConditionHides, EditCondition = "!bDrape && Tilt == ESplinelayTilt::None"))
	bool bFollowSlope = true;

	/** An upright piece sinks until no part of its base floats. That takes a few more rays for a large base. It is
	 * only for rigid meshes, and only for upright pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bSink = true;

	/** Stretches each piece down until its base reaches the ground, as for a bridge's piers. Its top stays on the
	 * spline. It is only for rigid meshes, and only for upright pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bStretch = false;

	/** The height at a piece's top that is not stretched, such as a pier's cap. The piece is then baked into
	 * triangles. It is only for pieces that are stretched. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bStretch || KeepTop != 0.0"))
	double KeepTop = 0.0;

	/** The height at a piece's bottom that is not stretched, such as a pier's foot. The piece is then baked into
	 * triangles. It is only for pieces that are stretched. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bStretch || KeepBottom != 0.0"))
	double KeepBottom = 0.0;
};

/** How a loft meets the ground. The same rays find the ground for each group that has a Seat on it. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayLoftGround
{
	GENERATED_BODY()

	/** What counts as ground for the rays that are cast down to find it. The highest hit counts. Where a ray hits
	 * nothing, the spline's own height is used, with a warning. It is only for a loft that meets the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground")
	FSplinelayGroundOn On;

	/** Lifts the loft onto the ground wherever the ground is above the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground")
	bool bFollowHills = false;

	/** Lowers the loft onto the ground wherever the ground is below the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground")
	bool bFollowHollows = false;

	/** Raises the loft until no part of it cuts into the ground or is steeper than Road Slope. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground")
	bool bRoad = false;

	/** The steepest that the loft may be. It is only for a loft with Road. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (Units = "Degrees", ClampMin = "0", ClampMax = "90", EditConditionHides, EditCondition = "bRoad || RoadSlope != 45.0"))
	double RoadSlope = 45.0;

	/** The loft is also kept above the ground at both edges of a strip of this width along the spline. It is only
	 * for a loft with Road. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bRoad || RoadWidth != 0.0"))
	double RoadWidth = 0.0;

	/** How far the loft's height may be from following the ground exactly. More rings, or copies of the profile, are
	 * added to hold this. It is only for a loft that meets the ground, and only for the ring modes tolerance and
	 * angle. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Tolerance = 10.0;

	/** Takes the place of Tolerance where the ground is above the spline. It is only for a loft that meets the
	 * ground, and only for the ring modes tolerance and angle. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double HillTolerance = 0.0;

	/** How far above the spline a ray starts to look for the ground. If you leave this at its default, a ray that
	 * misses is cast again from higher up. It is only for a loft that meets the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Above = 1000.0;

	/** How far below the spline a ray looks for the ground. If you leave this at its default, a ray that misses goes
	 * on farther down. It is only for a loft that meets the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Below = 10000.0;

	/** Each point of the profile follows the ground by itself, unless a group has a Seat. With Road, the profile
	 * instead stays level, above the ground across its whole width. It is only for a loft that follows the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft Ground",
		meta = (EditConditionHides, EditCondition = "bFollowHills || bFollowHollows || bRoad || !bFollowAcross"))
	bool bFollowAcross = true;
};

/** Makes the path itself follow the ground, as that was before any spline shaped it. A pinned point keeps its
 * own height. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayFollowGround
{
	GENERATED_BODY()

	/** Turns Max Slope on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Follow Ground")
	bool bHasMaxSlope = false;

	/** The steepest slope that the path may have. Its heights are changed as little as possible to keep within it. */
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

/** Paints the terrain along the spline, as for a gravel verge. A paint is a weight map for the terrain's
 * material. Where paints of one name overlap, the greatest weight counts. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayPaint
{
	GENERATED_BODY()

	/** The name of the weight map in the terrain's material. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint")
	FString Name;

	/** Turns Width on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint")
	bool bHasWidth = false;

	/** The width of the strip along the path that is painted at full weight. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bHasWidth"))
	double Width = 0.0;

	/** The width on each side of the painted strip over which the weight fades to zero. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint",
		meta = (Units = "cm", ClampMin = "0"))
	double Fade = 100.0;

	/** The banks of cuttings and embankments are painted too. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint")
	bool bBanks = false;
};

/** Shapes the terrain to meet the spline. It levels a strip under the spline, called the bed, and slopes banks
 * from there to the ground. Its lengths ignore the spline's scale. */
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

	/** The full width of the bed, which is the levelled strip under the spline. Without a width, the bed is as wide
	 * as the lofts and bent layers are at each place. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Earthworks",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bHasWidth"))
	double Width = 0.0;

	/** How far below the path the levelled ground lies. It is only for ground that is lowered or raised. */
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

	/** Blends the levelled strip smoothly into the ground over this width. The banks then have no fixed slope. It is
	 * only for ground that is lowered or raised. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Earthworks",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bHasFalloff && Mode != ESplinelayEarthworksMode::None || bHasFalloff && Falloff != 0.0"))
	double Falloff = 0.0;

	/** The farthest that a bank may run out to the side. Where it has not met the ground by then, the spline gets
	 * the zone "steep_left" or "steep_right", in which you can lay a retaining wall. It is only for banks without a
	 * Falloff, and only for ground that is lowered or raised. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Earthworks",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "!bHasFalloff && Mode != ESplinelayEarthworksMode::None || Reach != 6000.0"))
	double Reach = 6000.0;

	/** Whether the ground may be lowered, raised, both or neither. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Earthworks")
	ESplinelayEarthworksMode Mode = ESplinelayEarthworksMode::Both;

	/** Strips to paint on the terrain along the spline, such as a gravel verge. Each is a weight map for the
	 * terrain's material. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Earthworks",
		meta = (TitleProperty = "Name"))
	TArray<FSplinelayPaint> Paint;

	/** The names of zones in which the terrain gets holes, as at a tunnel's mouths. A hole is cut wherever the
	 * terrain crosses the inside of the lofts. */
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

	/** Makes the path itself follow the heights of the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Land",
		meta = (EditConditionHides, EditCondition = "bFollowGround"))
	FSplinelayFollowGround Heights;

	/** Turns Terrain on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Land")
	bool bShapeTerrain = false;

	/** Shapes the terrain to meet the spline, with cuttings and embankments. */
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
