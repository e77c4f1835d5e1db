// Each enum has the order of its constants in splinelay.h, and so may only grow at its end.
#pragma once

#include "CoreMinimal.h"
#include "SplinelayEnums.generated.h"

UENUM(BlueprintType)
enum class ESplinelaySplineMode : uint8
{
	/** Each layer has its own mode. */
	PerLayer,
	/** Every layer is rigid instances. */
	Line,
	/** Every layer is bent. */
	Curve,
	/** Nothing is made, not even actors. */
	SplineOnly,
};

UENUM(BlueprintType)
enum class ESplinelayLayerMode : uint8
{
	/** Segments, bent along the spline: roads, rails and pipes. */
	Curve,
	/** Rigid instances: posts, slabs and sleepers. */
	Line,
};

UENUM(BlueprintType)
enum class ESplinelayDistanceMode : uint8
{
	/** True arc length. */
	Exact,
	/** The spline component's table of ten steps a span, so that pieces line up with what Blueprints place. */
	Unreal,
};

UENUM(BlueprintType)
enum class ESplinelayOrientation : uint8
{
	/** Never banks by itself, and turns over only through a steep stretch. */
	Upright,
	/** Twists as little as it can, for cables and pipes. */
	Transport,
};

UENUM(BlueprintType)
enum class ESplinelayRestart : uint8
{
	/** One layout runs from end to end. */
	Never,
	/** Where the direction jumps by more than 1 degree. */
	Corner,
	/** At every point, so that moving one changes only the spans around it. */
	Point,
};

UENUM(BlueprintType)
enum class ESplinelayAxis : uint8
{
	X,
	Y,
	Z,
	NegativeX UMETA(DisplayName = "-X"),
	NegativeY UMETA(DisplayName = "-Y"),
	NegativeZ UMETA(DisplayName = "-Z"),
};

UENUM(BlueprintType)
enum class ESplinelayPivot : uint8
{
	/** The mesh's own origin. */
	Mesh,
	/** The middle of the bounds in X and Y. */
	Center,
	/** The middle of the bounds' underside. */
	Base,
};

UENUM(BlueprintType)
enum class ESplinelayCollision : uint8
{
	QueryAndPhysics,
	NoCollision,
	QueryOnly,
	PhysicsOnly,
};

UENUM(BlueprintType)
enum class ESplinelayCollider : uint8
{
	/** The mesh's simple collision, or without any the convex hull of its vertices. */
	Hulls,
	/** Its bounds. */
	Box,
	Triangles,
};

UENUM(BlueprintType)
enum class ESplinelayStationKind : uint8
{
	/** A distance from the start. */
	Distance,
	/** A share of the length from the start. */
	Percent,
	/** A distance back from the end. */
	FromEnd,
	/** A distance past one of the spline's points, which it follows. */
	Point,
	/** The nearest place to a position. */
	Near,
};

UENUM(BlueprintType)
enum class ESplinelayRangeEnd : uint8
{
	/** After a distance. */
	Length,
	/** After a share of the spline's length. */
	Percent,
	/** At another station. On a loop the range may cross the seam. */
	To,
};

UENUM(BlueprintType)
enum class ESplinelaySimd : uint8
{
	/** The widest that the processor has. */
	Best,
	/** SSE2 or NEON. */
	Baseline,
	Scalar,
};

UENUM(BlueprintType)
enum class ESplinelayFit : uint8
{
	/** The last piece is squashed, or stands at the end. */
	Clamp,
	/** Pieces and gaps are scaled to fill the section. */
	Stretch,
	/** Whole pieces only. */
	Drop,
	/** Curve: the last piece is sliced off, and baked. */
	Cut,
	/** Line: both ends of each piece lie on the curve, and each starts where the last one ended. */
	Chord,
};

UENUM(BlueprintType)
enum class ESplinelayAlign : uint8
{
	Start,
	Center,
	End,
};

UENUM(BlueprintType)
enum class ESplinelayMeasure : uint8
{
	/** The spline itself. */
	Path,
	/** The lane that the layer's offset gives, so that the outside of a bend gets more pieces. */
	Offset,
};

UENUM(BlueprintType)
enum class ESplinelayClearedBy : uint8
{
	/** Splinelay actors of a higher priority. */
	Others,
	/** Those, and this actor too. */
	All,
	None,
};

UENUM(BlueprintType)
enum class ESplinelayRole : uint8
{
	Ordinary,
	/** At the start of the spline, and of each stretch that zones and gaps leave. */
	First,
	/** At their ends. */
	Last,
	/** At each restart. */
	Corner,
	/** Stretched over what Drop and Chord leave at a section's end. */
	Filler,
};

UENUM(BlueprintType)
enum class ESplinelayFacing : uint8
{
	/** Halfway between the two sides. */
	Bisect,
	Arriving,
	Leaving,
};

UENUM(BlueprintType)
enum class ESplinelayDriveTarget : uint8
{
	OffsetY,
	OffsetZ,
	OffsetX,
	/** All three axes. */
	Scale,
	ScaleX,
	ScaleY,
	ScaleZ,
};

UENUM(BlueprintType)
enum class ESplinelayCustomKind : uint8
{
	Constant,
	Random,
	/** Of the piece's middle from the spline's start, in centimetres. */
	Distance,
	Channel,
};

UENUM(BlueprintType)
enum class ESplinelayTilt : uint8
{
	/** Upright, heading along the spline. */
	None,
	/** Pitched with the ground, and not rolled. */
	Slope,
	/** Up is the ground's normal. */
	Normal,
	/** The same, with the world's heading. */
	Free,
};

UENUM(BlueprintType)
enum class ESplinelayProbe : uint8
{
	Center,
	/** An upright piece takes the lower, and a leaning one lies on both. */
	Ends,
};

UENUM(BlueprintType)
enum class ESplinelayTurn : uint8
{
	Either,
	Left,
	Right,
};

UENUM(BlueprintType)
enum class ESplinelayRingMode : uint8
{
	/** As many as keep the surface within Tolerance. */
	Tolerance,
	/** Equal steps from each point to the next. */
	Count,
	/** One wherever the path has turned by Max Angle. */
	Angle,
};

UENUM(BlueprintType)
enum class ESplinelaySnap : uint8
{
	/** Where a seam would show otherwise: on a loop, and with Restart U. */
	Seams,
	Always,
	Never,
};

UENUM(BlueprintType)
enum class ESplinelayNormals : uint8
{
	Surface,
	/** All are Normal Direction. */
	Fixed,
	/** Away from the profile's origin, as for a hedge. */
	Radial,
};

UENUM(BlueprintType)
enum class ESplinelaySeat : uint8
{
	Spline,
	/** The ground under each point. */
	Ground,
	/** The ground under the group's first point. */
	FirstGround,
	/** The lowest ground under the group, where that is above the spline. */
	LowestGround,
	/** The highest ground under the group, where that is above the spline. */
	HighestGround,
	/** The spline's lowest point. */
	LowestPoint,
};
