// ASplinelayActor's tools for overrides, the ground and the spline's shape.
#include "SplinelayActor.h"

#include "Components/SplineComponent.h"
#include "SplinelayConvert.h"
#include "SplinelayLibrary.h"
#include "SplinelayLog.h"
#include "SplinelaySettings.h"
#include "SplinelayShapes.h"
#include "SplinelayState.h"
#include "SplinelayWarnings.h"
#include "splinelay/host/pick.h"

int32 ASplinelayActor::FindOverride(const FSplinelayPieceKey& Key) const
{
	// Of two overrides with one key, the later counts.
	int32 Index = Overrides.Num() - 1;
	while (Index != INDEX_NONE &&
		!splinelay::host::is_same_piece(Splinelay::ReadPieceKey(Overrides[Index].Key), Splinelay::ReadPieceKey(Key)))
	{
		--Index;
	}
	return Index;
}

int32 ASplinelayActor::FindOrAddOverride(const FSplinelayPieceKey& Key)
{
	const int32 Index = FindOverride(Key);
	if (Index != INDEX_NONE)
	{
		return Index;
	}
	Modify(true);
	FSplinelayOverride Added;
	Added.Key = Key;
	return Overrides.Add(Added);
}

void ASplinelayActor::OverrideMarkedPiece()
{
	Rebuild();
	FSplinelayPieceKey Key;
	if (!PickPiece(Spline->GetComponentTransform().TransformPosition(Marker), FVector(0.0, 0.0, -1.0), Key))
	{
		UE_LOG(LogSplinelay, Warning,
			TEXT("%s: there is no piece at or below Marker, or it lies round a road's corner and takes no override."),
			*GetActorNameOrLabel());
		return;
	}
	const int32 Index = FindOrAddOverride(Key);
	UE_LOG(LogSplinelay, Log, TEXT("%s: the marked piece is entry %d of Overrides."), *GetActorNameOrLabel(), Index);
}

void ASplinelayActor::RefreshGround()
{
	USplinelayLibrary::GroundChangedEverywhere(this);
}

void ASplinelayActor::ForgetGround()
{
	if (CanRebuild())
	{
		// No setting has changed, so nothing else tells the editor to save the result.
		Modify(true);
		Prepare().Host.forget_ground();
		SavedBase = FSplinelaySavedBase();
		State->NoteChange();
		Rebuild();
	}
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
	Spline->ClearSplinePoints(false);
	Spline->AddPoints(Points, false);
	EndSplineEdit(Source->IsClosedLoop());
}

void ASplinelayActor::EndSplineEdit(bool bClosed)
{
	bLoop = bSyncedLoop = bClosed;
	Spline->SetClosedLoop(bLoop, true);
	Spline->bSplineHasBeenEdited = true;
	Rebuild();
}

namespace Splinelay
{
/** The shape has the rolls of the Point Settings in it, which must not count twice. */
static void TakeShape(const splinelay::host::Shape& Shape, ASplinelayActor& Actor)
{
	Actor.Spline->Modify(true);
	WritePoints(GetUnrolledPoints(Shape), Shape.is_closed(), *Actor.Spline, Actor.bSceneTangents);
	for (FSplinelayPointSettings& Settings : Actor.PointSettings)
	{
		Settings.Roll = 0.0;
	}
}
} // namespace Splinelay

splinelay::host::Shape FSplinelayState::RunShapeSteps(const ASplinelayActor& Actor, splinelay::host::Status& OutStatus)
{
	const splinelay::host::Shape Start =
		Splinelay::ReadShape(*Actor.Spline, OutStatus, SettingsOfPoints, Actor.bSceneTangents);
	return OutStatus.ok() ? Host.run_steps(Start, Splinelay::ReadSteps(Actor.ShapeSteps), OutStatus) : Start;
}

void ASplinelayActor::ApplyShape()
{
	if (!CanRebuild())
	{
		return;
	}
	splinelay::host::Status Status;
	const splinelay::host::Shape Result = Prepare().RunShapeSteps(*this, Status);
	TArray<FString> Problems;
	if (Status.ok())
	{
		Modify(true);
		bPreviewShape = false;
		Splinelay::TakeShape(Result, *this);
		EndSplineEdit(Result.is_closed());
		Problems = Warnings;
	}
	else
	{
		Problems.Add(Splinelay::ToUnreal(Status.message));
	}
	for (const splinelay::host::Warning& Warning : Result.warnings())
	{
		Problems.Add(Splinelay::ToUnreal(Warning.message));
	}
	Splinelay::ReplaceWarnings(*this, Warnings, MoveTemp(Problems));
}

void ASplinelayActor::AlignEndToSource()
{
	const AActor* Source = SplineSource.Get();
	const USplineComponent* Other = Source ? Source->FindComponentByClass<USplineComponent>() : nullptr;
	if (!Other)
	{
		UE_LOG(LogSplinelay, Warning, TEXT("%s: the source has no spline to meet."), *GetActorNameOrLabel());
		return;
	}
	splinelay::host::Status Status;
	const splinelay::host::Shape Target = Splinelay::ReadShape(*Other, Status);
	const splinelay::host::Shape Own =
		Status.ok() ? Splinelay::ReadShape(*Spline, Status, Prepare().SettingsOfPoints, bSceneTangents) : Target;
	const splinelay::host::Shape Result = Status.ok() ? Own.align_end(Target, Status) : Own;
	if (!Status.ok())
	{
		UE_LOG(LogSplinelay, Warning, TEXT("%s: %s"), *GetActorNameOrLabel(), *Splinelay::ToUnreal(Status.message));
		return;
	}
	Modify(true);
	Splinelay::TakeShape(Result, *this);
	EndSplineEdit(false);
}
