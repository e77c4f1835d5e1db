// Each enum has the order of its constants in splinelay.h, and so may only grow at its end.
#pragma once

#include "CoreMinimal.h"
#include "SplinelayEnums.generated.h"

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
enum class ESplinelayLaneKind : uint8
{
	/** It runs along a road, between two junctions or ends. */
	Road,
	/** It goes straight on through a junction. */
	Straight,
	/** It turns left in a junction. */
	Left,
	/** It turns right in a junction. */
	Right,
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

// generated: choices
// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
/** Which way a bend turns, as seen from above. */
UENUM(BlueprintType)
enum class ESplinelayTurn : uint8
{
	/** The side does not matter. */
	Either,
	/** The bend turns left. */
	Left,
	/** The bend turns right. */
	Right,
};

/** What a channel changes. */
UENUM(BlueprintType)
enum class ESplinelayDriveTarget : uint8
{
	/** The offset to the right. */
	OffsetY,
	/** The offset upward. */
	OffsetZ,
	/** The offset along the spline. */
	OffsetX,
	/** The scale on all three axes. */
	Scale,
	/** The length. */
	ScaleX,
	/** The width. */
	ScaleY,
	/** The height. */
	ScaleZ,
};

/** How a piece leans on the ground. */
UENUM(BlueprintType)
enum class ESplinelayTilt : uint8
{
	/** The piece stays upright, and faces along the spline. */
	None,
	/** The piece pitches up and down with the ground, but does not lean sideways. */
	Slope,
	/** The piece stands square to the ground, and faces along the spline. */
	Normal,
	/** The piece stands square to the ground, and faces along the world's X axis. */
	Free,
};

/** Where a rigid piece measures the ground's height. */
UENUM(BlueprintType)
enum class ESplinelayProbe : uint8
{
	/** One ray is cast under the piece's middle. */
	Center,
	/** A ray is cast under each end. A leaning piece rests on both hits, and an upright piece stands on the lower
	 * one. */
	Ends,
};

/** Where a piece's number comes from. */
UENUM(BlueprintType)
enum class ESplinelayCustomKind : uint8
{
	/** It is the same for every piece. */
	Constant,
	/** Each piece gets its own random number. */
	Random,
	/** It is the distance from the spline's start to the piece's middle. */
	Distance,
	/** It is a channel's value at the piece. */
	Channel,
};

/** Where in its layer a piece is used. The role is part of the key that identifies a placed piece. */
UENUM(BlueprintType)
enum class ESplinelayRole : uint8
{
	/** It is repeated along the spline. */
	Ordinary,
	/** It stands at the start of the spline, and after each gap or jump. It is rigid in any layer. */
	First,
	/** It stands at the end of the spline, and before each gap or jump. It is rigid in any layer. */
	Last,
	/** It stands wherever the layer restarts, as at a corner. It is rigid in any layer. */
	Corner,
	/** It is stretched over the gap that the fit drop or chord leaves at a section's end. */
	Filler,
};

/** Which way a corner piece faces. */
UENUM(BlueprintType)
enum class ESplinelayFacing : uint8
{
	/** It faces halfway between the directions before and after the corner. */
	Bisect,
	/** It faces in the direction in which the spline arrives at the corner. */
	Arriving,
	/** It faces in the direction in which the spline leaves the corner. */
	Leaving,
};

/** Where a new section starts. A section is a stretch that is laid out from its own start. One always starts
 * after a constant point. */
UENUM(BlueprintType)
enum class ESplinelayRestart : uint8
{
	/** One section runs from end to end, so moving a point slides all the pieces after that point. */
	Never,
	/** A new section starts wherever the direction jumps by more than 1 degree. */
	Corner,
	/** A new section starts at every point, so moving a point changes only the spans around it. */
	Point,
};

/** Which corridors open gaps in a layer, a loft or an actor row. A corridor is the strip that a spline keeps
 * free. */
UENUM(BlueprintType)
enum class ESplinelayClearedBy : uint8
{
	/** The corridors of splines with a higher priority open gaps. */
	Others,
	/** The corridors of splines with a higher priority open gaps, and so does the corridor of its own spline. */
	All,
	/** No corridor opens a gap. */
	None,
};

/** Whether a layer's pieces bend. */
UENUM(BlueprintType)
enum class ESplinelayLayerMode : uint8
{
	/** Pieces are bent along the spline, as for roads, rails and pipes. */
	Curve,
	/** Pieces stay rigid, as for fence panels, sleepers and trees. */
	Line,
};

/** What happens to the remainder of a section, which is the length that is left over after the last whole piece. */
UENUM(BlueprintType)
enum class ESplinelayFit : uint8
{
	/** The last piece is squashed if it is bent, and stands at the end if it is rigid. */
	Clamp,
	/** The gaps are evened out to fill the section. Pieces without gaps are stretched. */
	Stretch,
	/** Only whole pieces are laid. */
	Drop,
	/** The last bent piece is sliced off at the end. A spline mesh cannot show that, so the piece is baked into
	 * triangles. */
	Cut,
	/** Both ends of each rigid piece lie on the curve, and each starts where the last one ended. */
	Chord,
	/** The pieces fill the spline exactly, as with stretch. Lengths are measured at the layer's offset, and rigid
	 * pieces stay touching. A new section starts at each corner, and at enough points that an edit moves only the
	 * pieces near it. */
	Auto,
};

/** Where the whole pieces lie when they do not fill their section. */
UENUM(BlueprintType)
enum class ESplinelayAlign : uint8
{
	/** The remainder is at the end. */
	Start,
	/** Half of the remainder is at each end. */
	Center,
	/** The remainder is at the start. */
	End,
};

/** Whether lengths are measured along the spline itself, or along the line to which the layer's offset moves the
 * pieces. */
UENUM(BlueprintType)
enum class ESplinelayMeasure : uint8
{
	/** They are measured along the spline itself. */
	Path,
	/** They are measured at the layer's offset, so that the outside of a bend gets more pieces. */
	Offset,
};

/** Whether physics bodies bump into something, and whether queries such as rays find it. */
UENUM(BlueprintType)
enum class ESplinelayCollision : uint8
{
	/** Bodies bump into it, and queries find it. */
	QueryAndPhysics,
	/** It has no collision. */
	NoCollision,
	/** Queries find it, and nothing bumps into it. */
	QueryOnly,
	/** Bodies bump into it, and queries pass it by. */
	PhysicsOnly,
};

/** What the collision shapes of a mesh or a loft are made from. */
UENUM(BlueprintType)
enum class ESplinelayCollider : uint8
{
	/** A mesh collides as its own collision hulls, or as its convex hull if it has none. Bent pieces and lofts are
	 * cut into short convex parts. */
	Hulls,
	/** A mesh collides as its bounding box. For a loft this is the same as hulls. */
	Box,
	/** The triangles that are drawn also collide. */
	Triangles,
};

/** What the heights of a group's points are measured from. Where no ground is found, they are measured from the
 * spline. */
UENUM(BlueprintType)
enum class ESplinelaySeat : uint8
{
	/** Heights are measured from the spline. */
	Spline,
	/** Each point's height is measured from the ground under that point. */
	Ground,
	/** Heights are measured from the ground under the group's first point. */
	FirstGround,
	/** Heights are measured from the lowest ground under the group, if that is above the spline. */
	LowestGround,
	/** Heights are measured from the highest ground under the group, if that is above the spline. */
	HighestGround,
	/** Heights are measured from the spline's lowest point. */
	LowestPoint,
};

/** How a loft's rings are spaced. A ring is one copy of the profile. */
UENUM(BlueprintType)
enum class ESplinelayRingMode : uint8
{
	/** There are as many rings as it takes to keep the surface within the tolerance. */
	Tolerance,
	/** Rings stand at a fixed number of equal steps from each of the spline's points to the next. */
	Count,
	/** A ring is added wherever the path's direction is more than the greatest angle away from the straight line
	 * from the last ring. */
	Angle,
};

/** When a texture's length is adjusted to give a whole number of repeats. */
UENUM(BlueprintType)
enum class ESplinelaySnap : uint8
{
	/** It is adjusted where a seam would show: on a closed spline, and where U restarts. */
	Seams,
	/** It is always adjusted. */
	Always,
	/** It is never adjusted. */
	Never,
};

/** How a loft is shaded. */
UENUM(BlueprintType)
enum class ESplinelayNormals : uint8
{
	/** The normals are those of the surface. */
	Surface,
	/** All normals point one way. */
	Fixed,
	/** The normals point away from the profile's origin, as for a hedge. */
	Radial,
};

/** Whether a spline forces one mode on all its layers. */
UENUM(BlueprintType)
enum class ESplinelaySplineMode : uint8
{
	/** Each layer has its own mode. */
	PerLayer,
	/** Every layer is laid as rigid pieces. */
	Line,
	/** Every layer is bent. */
	Curve,
	/** Nothing is made, not even actors. Queries still work. */
	SplineOnly,
};

/** Which way is up along a spline. */
UENUM(BlueprintType)
enum class ESplinelayOrientation : uint8
{
	/** The spline never banks by itself. It turns upside down only through a steep stretch, as in a loop. */
	Upright,
	/** The spline twists as little as it can, which suits cables and pipes. */
	Transport,
};

/** How roll and scale are blended from one point to the next. */
UENUM(BlueprintType)
enum class ESplinelayBlend : uint8
{
	/** Roll and scale follow Unreal's curves, which overshoot next to a change. */
	Hermite,
	/** Roll and scale stay between their values at the points on either side. */
	Monotone,
};

/** How lengths along a spline are measured. */
UENUM(BlueprintType)
enum class ESplinelayDistanceMode : uint8
{
	/** Lengths are the true lengths along the curve. */
	Exact,
	/** Lengths follow Unreal's table of ten steps a span, so pieces line up with what Blueprints place. */
	Unreal,
};

/** The side of the road that traffic keeps to. */
UENUM(BlueprintType)
enum class ESplinelayTraffic : uint8
{
	/** Traffic keeps to the right. */
	Right,
	/** Traffic keeps to the left. */
	Left,
};

/** Whether the ground may be lowered, raised, both or neither. */
UENUM(BlueprintType)
enum class ESplinelayEarthworksMode : uint8
{
	/** The ground is lowered where it is too high, and raised where it is too low. */
	Both,
	/** The ground is only lowered. */
	Cut,
	/** The ground is only raised. */
	Fill,
	/** The ground keeps its heights, and gets only paint and holes. */
	None,
};

/** Whether a fill makes a surface, rows of pieces or a random scatter of pieces. */
UENUM(BlueprintType)
enum class ESplinelayFillKind : uint8
{
	/** It makes a surface of triangles, as for a square, a car park, a lake or a roof. */
	Surface,
	/** It places pieces on a grid, as for crops, an orchard, parking bays or paving. */
	Rows,
	/** It places pieces at random, never nearer to each other than a spacing, as for a wood, a meadow or rubble. */
	Scatter,
};

// clang-format on
// end generated
