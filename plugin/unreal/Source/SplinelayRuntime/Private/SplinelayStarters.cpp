// ASplinelayActor's first looks. They are made from the engine's own shapes, so the plugin needs no content.
#include "SplinelayActor.h"

#include "Components/SplineComponent.h"
#include "Engine/StaticMesh.h"
#include "Materials/MaterialInterface.h"

namespace Splinelay
{
static UMaterialInterface* LoadPlainMaterial()
{
	return LoadObject<UMaterialInterface>(nullptr, TEXT("/Engine/BasicShapes/BasicShapeMaterial.BasicShapeMaterial"));
}

/** A preset matches entries by name, so a second road must not repeat the first's. */
template <typename EntryType> static EntryType& AddNamed(TArray<EntryType>& List, const TCHAR* Wanted)
{
	FString Name = Wanted;
	for (int32 Number = 2; List.ContainsByPredicate([&Name](const EntryType& Other) { return Other.Name == Name; });
		 ++Number)
	{
		Name = FString::Printf(TEXT("%s_%d"), Wanted, Number);
	}
	EntryType& Entry = List.AddDefaulted_GetRef();
	Entry.Name = Name;
	return Entry;
}

static FSplinelayLoft& AddLoft(ASplinelayActor& Actor, const TCHAR* Name, const TArray<FVector2D>& Profile)
{
	FSplinelayLoft& Loft = AddNamed(Actor.Lofts, Name);
	for (const FVector2D& Position : Profile)
	{
		Loft.Profile.AddDefaulted_GetRef().Position = Position;
	}
	Loft.Material = LoadPlainMaterial();
	return Loft;
}

/** Adds a solid bar, whose profile has these edges. */
static void AddBar(ASplinelayActor& Actor, const TCHAR* Name, double Left, double Right, double Bottom, double Top)
{
	FSplinelayLoft& Bar = AddLoft(
		Actor, Name, {FVector2D(Left, Bottom), FVector2D(Left, Top), FVector2D(Right, Top), FVector2D(Right, Bottom)});
	Bar.bClosed = true;
	Bar.bCaps = true;
}

/** Adds one of the engine's shapes, which are 1 m in size, at even steps from end to end. */
static FSplinelayLayer& AddShapes(
	ASplinelayActor& Actor, const TCHAR* Name, const TCHAR* MeshPath, const FVector& Metres, double Step)
{
	FSplinelayLayer& Layer = AddNamed(Actor.MeshLayers, Name);
	Layer.Mesh = LoadObject<UStaticMesh>(nullptr, MeshPath);
	Layer.MeshScale = Metres;
	Layer.Materials.Add(LoadPlainMaterial());
	Layer.Mode = ESplinelayLayerMode::Line;
	Layer.Fit = ESplinelayFit::Auto;
	Layer.Step = Step;
	return Layer;
}

static const TCHAR* const CubePath = TEXT("/Engine/BasicShapes/Cube.Cube");
} // namespace Splinelay

void ASplinelayActor::StartLook(bool bIsArea)
{
	Modify(true);
	bLoop |= bIsArea;
	// A new spline is 1 m long, which would show next to nothing.
	const auto& Points = Spline->GetSplinePointsPosition().Points;
	if (Points.Num() != 2 || !Points[0].OutVal.Equals(FVector::ZeroVector, 0.01) ||
		!Points[1].OutVal.Equals(FVector(100.0, 0.0, 0.0), 0.01))
	{
		return;
	}
	const TArray<FVector> Bend = {FVector(0.0, 0.0, 0.0), FVector(1500.0, 0.0, 0.0), FVector(2800.0, 700.0, 0.0)};
	const TArray<FVector> Square = {
		FVector(0.0, 0.0, 0.0), FVector(3000.0, 0.0, 0.0), FVector(3000.0, 3000.0, 0.0), FVector(0.0, 3000.0, 0.0)};
	TArray<FSplinePoint> Drawn;
	for (const FVector& Position : bIsArea ? Square : Bend)
	{
		FSplinePoint& Point = Drawn.AddDefaulted_GetRef();
		Point.InputKey = static_cast<float>(Drawn.Num() - 1);
		Point.Position = Position;
		Point.Type = bIsArea ? ESplinePointType::Linear : ESplinePointType::Curve;
	}
	Spline->Modify(true);
	Spline->ClearSplinePoints(false);
	Spline->AddPoints(Drawn, true);
	Spline->bSplineHasBeenEdited = true;
}

void ASplinelayActor::AddRoad()
{
	StartLook();
	// It lies above a floor at the spline's height, and its default material sets it off from the kerbs and dashes.
	FSplinelayLoft& Road = Splinelay::AddLoft(*this, TEXT("road"), {FVector2D(-350.0, 4.0), FVector2D(350.0, 4.0)});
	Road.Material = nullptr;
	// The seams between hulls throw fast wheels.
	Road.Collider = ESplinelayCollider::Triangles;
	Splinelay::AddBar(*this, TEXT("left_kerb"), -380.0, -350.0, -10.0, 18.0);
	Splinelay::AddBar(*this, TEXT("right_kerb"), 350.0, 380.0, -10.0, 18.0);
	FSplinelayLayer& Dashes =
		Splinelay::AddShapes(*this, TEXT("dashes"), Splinelay::CubePath, FVector(1.5, 0.12, 0.02), 450.0);
	Dashes.Offset = FVector(0.0, 0.0, 4.0);
	Dashes.StartPadding = Dashes.EndPadding = 200.0;
	Dashes.Collision = ESplinelayCollision::NoCollision;
	Dashes.bCastShadows = false;
	Land.bIsRoad = true;
	Rebuild();
}

void ASplinelayActor::AddFence()
{
	StartLook();
	Splinelay::AddBar(*this, TEXT("lower_rail"), -2.0, 2.0, 35.0, 49.0);
	Splinelay::AddBar(*this, TEXT("upper_rail"), -2.0, 2.0, 85.0, 99.0);
	FSplinelayLayer& Posts =
		Splinelay::AddShapes(*this, TEXT("posts"), Splinelay::CubePath, FVector(0.12, 0.12, 1.3), 200.0);
	// Their feet are sunk, so that none floats on a slope.
	Posts.Offset = FVector(0.0, 0.0, 50.0);
	Posts.bVerticalAlign = true;
	Rebuild();
}

void ASplinelayActor::AddPipe()
{
	constexpr double Radius = 30.0;
	constexpr int32 Corners = 8;
	constexpr double FullTurn = 6.283185307179586;
	StartLook();
	TArray<FVector2D> Circle;
	for (int32 Corner = 0; Corner < Corners; ++Corner)
	{
		const double Angle = FullTurn * Corner / Corners;
		Circle.Add(FVector2D(-Radius * FMath::Cos(Angle), Radius * FMath::Sin(Angle)));
	}
	FSplinelayLoft& Pipe = Splinelay::AddLoft(*this, TEXT("pipe"), Circle);
	for (FSplinelayProfilePoint& Point : Pipe.Profile)
	{
		Point.bSmooth = true;
	}
	Pipe.bClosed = true;
	Pipe.bCaps = true;
	Pipe.Offset = FVector2D(0.0, 40.0);
	FSplinelayLayer& Flanges = Splinelay::AddShapes(
		*this, TEXT("flanges"), TEXT("/Engine/BasicShapes/Cylinder.Cylinder"), FVector(0.8, 0.8, 0.12), 400.0);
	Flanges.ForwardAxis = ESplinelayAxis::Z;
	Flanges.Offset = FVector(0.0, 0.0, 40.0);
	Rebuild();
}

void ASplinelayActor::AddSquare()
{
	StartLook(/*bIsArea=*/true);
	Splinelay::AddBar(*this, TEXT("kerb"), -15.0, 15.0, -10.0, 18.0);
	// It lies above a floor at the spline's height, and its default material sets it off from the kerb.
	Splinelay::AddNamed(Fills, TEXT("paving")).Offset = FVector(0.0, 0.0, 4.0);
	Rebuild();
}

void ASplinelayActor::AddWood()
{
	StartLook(/*bIsArea=*/true);
	const int32 Index = Fills.Num();
	FSplinelayFill& Trees = Splinelay::AddNamed(Fills, TEXT("trees"));
	Trees.Kind = ESplinelayFillKind::Scatter;
	Trees.Mesh = LoadObject<UStaticMesh>(nullptr, TEXT("/Engine/BasicShapes/Cone.Cone"));
	Trees.MeshScale = FVector(2.5, 2.5, 6.0);
	Trees.Pivot = ESplinelayPivot::Base;
	Trees.Materials.Add(Splinelay::LoadPlainMaterial());
	Trees.bRandomize = true;
	Trees.Random.ScaleUniform = FSplinelayInterval(0.7, 1.2);
	Trees.bOnGround = true;
	// A tree that finds no terrain is left out, and a first look must show something.
	if (Rebuild() && Fills.IsValidIndex(Index) && GetFillPieceCount(Index) == 0)
	{
		Fills[Index].bOnGround = false;
		Rebuild();
	}
}
