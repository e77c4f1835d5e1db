// ASplinelayActor's presets and spline copying.
#include "SplinelayActor.h"

#include "Components/SplineComponent.h"
#include "SplinelayLog.h"
#include "SplinelayPreset.h"

namespace Splinelay
{
template <typename FromType, typename ToType> static void CopyLook(const FromType& From, ToType& To)
{
	To.Modify(true);
	To.Mode = From.Mode;
	To.Orientation = From.Orientation;
	To.MeshLayers = From.MeshLayers;
	To.ActorRows = From.ActorRows;
}
} // namespace Splinelay

void ASplinelayActor::ApplyPreset()
{
	if (!Preset)
	{
		UE_LOG(LogSplinelay, Warning, TEXT("%s: choose a Preset to apply."), *GetActorNameOrLabel());
		return;
	}
	Splinelay::CopyLook(*Preset, *this);
	Rebuild();
}

void ASplinelayActor::SaveToPreset()
{
	if (!Preset)
	{
		UE_LOG(LogSplinelay, Warning, TEXT("%s: choose a Preset to save to."), *GetActorNameOrLabel());
		return;
	}
	Splinelay::CopyLook(*this, *Preset);
}

void ASplinelayActor::CopySourceSpline()
{
	const AActor* Source = SplineSource.Get();
	CopySpline(Source ? Source->FindComponentByClass<USplineComponent>() : nullptr);
}

void ASplinelayActor::CopySpline(const USplineComponent* Source)
{
	if (!Source)
	{
		UE_LOG(LogSplinelay, Warning, TEXT("%s: the source has no spline to copy."), *GetActorNameOrLabel());
		return;
	}
	const FTransform& From = Source->GetComponentTransform();
	const FTransform& To = Spline->GetComponentTransform();
	const auto ToOurs = [&](const FVector& Vector) { return To.InverseTransformVector(From.TransformVector(Vector)); };
	const FQuat Turn = To.GetRotation().Inverse() * From.GetRotation();
	const FInterpCurveVector& Positions = Source->GetSplinePointsPosition();
	const FInterpCurveQuat& Rotations = Source->GetSplinePointsRotation();

	TArray<FSplinePoint> Points;
	for (int32 Index = 0; Index < Positions.Points.Num(); ++Index)
	{
		const FInterpCurvePoint<FVector>& Stored = Positions.Points[Index];
		FSplinePoint& Point = Points.AddDefaulted_GetRef();
		Point.InputKey = static_cast<float>(Index);
		Point.Position = To.InverseTransformPosition(From.TransformPosition(Stored.OutVal));
		Point.ArriveTangent = ToOurs(Stored.ArriveTangent);
		Point.LeaveTangent = ToOurs(Stored.LeaveTangent);
		Point.Rotation =
			(Rotations.Points.IsValidIndex(Index) ? Turn * Rotations.Points[Index].OutVal : Turn).Rotator();
		Point.Scale = Source->GetScaleAtSplinePoint(Index);
		Point.Type = Source->GetSplinePointType(Index);
	}

	Modify(true);
	Spline->Modify(true);
	Spline->SetDefaultUpVector(
		Source->GetDefaultUpVector(ESplineCoordinateSpace::Local), ESplineCoordinateSpace::Local);
	Spline->bStationaryEndpoints = Source->bStationaryEndpoints;
	bLoop = bSyncedLoop = Source->IsClosedLoop();
	Spline->ClearSplinePoints(false);
	Spline->AddPoints(Points, false);
	Spline->SetClosedLoop(bLoop, true);
	Spline->bSplineHasBeenEdited = true;
	Rebuild();
}
