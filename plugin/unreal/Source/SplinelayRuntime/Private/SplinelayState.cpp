// What an actor's state reads and lays out besides its live components.
#include "SplinelayState.h"

#include "SplinelayActor.h"
#include "SplinelayBaking.h"
#include "SplinelayConvert.h"
#include "SplinelayHulls.h"
#include "SplinelayLog.h"
#include "SplinelayShapes.h"

FSplinelayInput FSplinelayState::ReadInput(const ASplinelayActor& Actor, ESplinelayPurpose Purpose)
{
	FSplinelayInput Read(Actor, Assets, Purpose, bIsGround);
	Splinelay::MarkPoints(SettingsOfPoints, Read.Input.points);
	if (!Actor.bPreviewShape)
	{
		return Read;
	}
	splinelay::host::Status Status;
	const splinelay::host::Shape Shape = RunShapeSteps(Actor, Status);
	Read.Input.points = Splinelay::GetUnrolledPoints(Shape);
	Read.Input.settings.closed = Shape.is_closed();
	Read.Error = Status.ok() ? Read.Error : Splinelay::ToUnreal(Status.message);
	for (const splinelay::host::Warning& Warning : Shape.warnings())
	{
		InputWarnings.Add(Splinelay::ToUnreal(Warning.message));
	}
	return Read;
}

splinelay::host::Layout FSplinelayState::LayOut(ASplinelayActor& Actor, ESplinelayPurpose Purpose, FString& OutError)
{
	FSplinelayInput Read = ReadInput(Actor, Purpose);
	// A spline mesh collides as its mesh does, and slabs in its place would fill a tunnel.
	const bool bReplacesSplineMeshes = Purpose == ESplinelayPurpose::BakeInPlace && !Actor.bBakeCurves;
	for (int32 Index = 0; bReplacesSplineMeshes && Index < Actor.MeshLayers.Num(); ++Index)
	{
		const FSplinelayLayer& Layer = Actor.MeshLayers[Index];
		if (Layer.Collider == ESplinelayCollider::Hulls && Splinelay::CollidesAsTriangles(Layer))
		{
			Read.Input.layers[Index].collider = SPLINELAY_COLLIDER_TRIANGLES;
		}
	}
	OutError = Read.UnreadableMesh.IsEmpty()
		? Read.Error
		: FString::Printf(TEXT("The triangles of %s cannot be read."), *Read.UnreadableMesh);
	if (!OutError.IsEmpty())
	{
		return {};
	}
	splinelay::host::Status Status;
	splinelay::host::Layout Layout = Host.lay_out(MoveTemp(Read.Input), Status);
	OutError = Splinelay::ToUnreal(Status.message);
	Actor.Rebuild();
	return Layout;
}

TArray<FSplinelayMeshLOD> ASplinelayActor::BakeMergedMesh()
{
	// First, so that what it rests on is up to date.
	if (!Rebuild())
	{
		return {};
	}
	FString Error;
	const splinelay::host::Layout Layout = State->LayOut(*this, ESplinelayPurpose::MergedMesh, Error);
	TArray<FSplinelayMeshLOD> LODs;
	if (Error.IsEmpty())
	{
		splinelay::host::Status Status;
		LODs = Splinelay::BakeMerged(Layout, State->Assets, Status);
		Error = Splinelay::ToUnreal(Status.message);
	}
	if (!Error.IsEmpty())
	{
		UE_LOG(LogSplinelay, Warning, TEXT("%s: %s"), *GetActorNameOrLabel(), *Error);
	}
	return LODs;
}
