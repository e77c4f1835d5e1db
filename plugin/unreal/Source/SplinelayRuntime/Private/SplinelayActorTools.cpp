// ASplinelayActor's tools for overrides, the ground and copying a spline.
#include "SplinelayActor.h"

#include "Components/SplineComponent.h"
#include "SplinelayLibrary.h"
#include "SplinelayLog.h"
#include "SplinelaySettings.h"
#include "splinelay/host/pick.h"

void ASplinelayActor::OverrideMarkedPiece()
{
	Rebuild();
	FSplinelayOverride Added;
	if (!PickPiece(Spline->GetComponentTransform().TransformPosition(Marker), FVector(0.0, 0.0, -1.0), Added.Key))
	{
		UE_LOG(LogSplinelay, Warning, TEXT("%s: there is no piece at or below Marker."), *GetActorNameOrLabel());
		return;
	}
	int32 Index = Overrides.IndexOfByPredicate(
		[&Added](const FSplinelayOverride& Other) {
			return splinelay::host::is_same_piece(
				Splinelay::ReadPieceKey(Other.Key), Splinelay::ReadPieceKey(Added.Key));
		});
	if (Index == INDEX_NONE)
	{
		Modify(true);
		Index = Overrides.Add(Added);
	}
	UE_LOG(LogSplinelay, Log, TEXT("%s: the marked piece is entry %d of Overrides."), *GetActorNameOrLabel(), Index);
}

void ASplinelayActor::RefreshGround()
{
	USplinelayLibrary::GroundChangedEverywhere(this);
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
