// Each enum has the order of its constants in splinelay.h, and so may only grow at its end.
#pragma once

#include "CoreMinimal.h"
#include "SplinelayEnums.generated.h"

UENUM(BlueprintType)
enum class ESplinelayMode : uint8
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
enum class ESplinelayDistance : uint8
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
