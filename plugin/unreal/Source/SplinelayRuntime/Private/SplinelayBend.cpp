// A spline mesh component bends the asset as it is, so the mesh-to-piece transform must go into its parameters:
//   the axis that is turned onto X     is the forward axis; if it is negative, the segment is run backwards
//   the turn of the other two axes     is a number of quarter turns of roll
//   the mesh's scale across            multiplies the scale at each end; along, the bounds already absorb it
//   the pivot                          is the offset at each end, scaled and rolled here because Unreal does neither
// The library flags for baking what this cannot express: a mirror image, and a pivot under a fast-changing roll.
#include "SplinelayBend.h"

#include "Components/SplineMeshComponent.h"
#include "SplinelayConvert.h"

namespace Splinelay
{
/** Where the mesh's two cross axes and its origin lie in the piece's cross-section, as (right, up). */
struct FCrossSection
{
	FVector2D First;
	FVector2D Second;
	FVector2D Origin;
};

struct FBentEnd
{
	FVector Position;
	FVector Tangent;
	float Roll;
	FVector2D Scale;
	FVector2D Offset;
};

/** Undoes a roll, which lowers the right side. */
static FVector2D Unroll(const FVector2D& Vector, double Roll)
{
	const double Cos = FMath::Cos(Roll);
	const double Sin = FMath::Sin(Roll);
	return FVector2D(Cos * Vector.X - Sin * Vector.Y, Sin * Vector.X + Cos * Vector.Y);
}

static FVector2D GetScale(const SplinelaySegmentEnd& End)
{
	return FVector2D(End.scale[0], End.scale[1]);
}

static FBentEnd BendEnd(
	const SplinelaySegmentEnd& End, const FCrossSection& Section, double Direction, double QuarterTurns)
{
	const FVector2D Scale = GetScale(End);
	const double Roll = Direction * End.roll;
	return {ToUnreal(End.position), FVector(End.tangent[0], End.tangent[1], End.tangent[2]) * Direction,
		static_cast<float>(Roll + QuarterTurns),
		FVector2D(Unroll(Section.First * Scale, QuarterTurns).X, Unroll(Section.Second * Scale, QuarterTurns).Y),
		Unroll(Section.Origin * Scale, -Roll)};
}

void Bend(USplineMeshComponent& Component, const SplinelaySegment& Segment, const FTransform& MeshToPiece)
{
	const FVector Axes[] = {MeshToPiece.TransformVector(FVector(1.0, 0.0, 0.0)),
		MeshToPiece.TransformVector(FVector(0.0, 1.0, 0.0)), MeshToPiece.TransformVector(FVector(0.0, 0.0, 1.0))};
	int32 Forward = 0;
	for (int32 Axis = 1; Axis < 3; ++Axis)
	{
		Forward = FMath::Abs(Axes[Axis].X) > FMath::Abs(Axes[Forward].X) ? Axis : Forward;
	}
	// Seen backwards, right is left.
	const double Direction = Axes[Forward].X < 0.0 ? -1.0 : 1.0;
	const auto Across = [Direction](const FVector& Vector) { return FVector2D(Direction * Vector.Y, Vector.Z); };
	const FCrossSection Section{
		Across(Axes[(Forward + 1) % 3]), Across(Axes[(Forward + 2) % 3]), Across(MeshToPiece.GetLocation())};

	// Rolls the first cross axis into place, so that neither scale is negative. A flat end has no say.
	const FVector2D Sum = GetScale(Segment.start) + GetScale(Segment.end);
	const FVector2D First = Section.First * FVector2D(Sum.X < 0.0 ? -1.0 : 1.0, Sum.Y < 0.0 ? -1.0 : 1.0);
	const double QuarterTurns = FMath::Atan2(-First.Y, First.X);

	const FBentEnd Start = BendEnd(Direction > 0.0 ? Segment.start : Segment.end, Section, Direction, QuarterTurns);
	const FBentEnd End = BendEnd(Direction > 0.0 ? Segment.end : Segment.start, Section, Direction, QuarterTurns);

	// The GPU bends in floats, so the component stands at its segment.
	Component.SetRelativeLocation(Start.Position);
	Component.SetForwardAxis(static_cast<ESplineMeshAxis::Type>(Forward), false);
	Component.SetSplineUpDir(FVector(Segment.up[0], Segment.up[1], Segment.up[2]), false);
	Component.SetStartAndEnd(FVector::ZeroVector, Start.Tangent, End.Position - Start.Position, End.Tangent, false);
	Component.SetStartRoll(Start.Roll, false);
	Component.SetEndRoll(End.Roll, false);
	Component.SetStartScale(Start.Scale, false);
	Component.SetEndScale(End.Scale, false);
	Component.SetStartOffset(Start.Offset, false);
	Component.SetEndOffset(End.Offset, false);
	Component.UpdateMesh();
}
} // namespace Splinelay
