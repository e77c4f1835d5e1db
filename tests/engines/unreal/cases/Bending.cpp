// Curve layers as spline meshes, under Unreal's deformation formula, and as baked chunks.
#include "Level.h"

static const FBox OffCentre{{20, -10, 5}, {140, 70, 45}};

/** The mesh-to-piece transform, from the rules alone: scale, turn the forward axis onto X, move the pivot. */
static FTransform GetMeshToPiece(const FSplinelayLayer& Layer, FBox& OutBounds)
{
	const FRotator Turns[] = {{0, 0, 0}, {0, -90, 0}, {-90, 0, 0}, {0, 180, 0}, {0, 90, 0}, {90, 0, 0}};
	const FTransform Turned(Turns[static_cast<int32>(Layer.ForwardAxis)].Quaternion(), {}, Layer.MeshScale);
	const FVector Middle = Turned.TransformPosition((OffCentre.Min + OffCentre.Max) * 0.5);
	const FVector Half = Turned.TransformVector((OffCentre.Max - OffCentre.Min) * 0.5).GetAbs();
	const FVector Shifts[] = {{0, 0, 0}, {-Middle.X, -Middle.Y, 0}, {-Middle.X, -Middle.Y, Half.Z - Middle.Z}};
	const FVector Shift = Shifts[static_cast<int32>(Layer.Pivot)];
	OutBounds = {Middle - Half + Shift, Middle + Half + Shift};
	return {Turned.GetRotation(), Shift, Layer.MeshScale};
}

static FVector Deform(const USplineMeshComponent& Segment, FVector Vertex)
{
	const auto Along = static_cast<float>(Vertex[Segment.StandInBend.Forward]);
	return Segment.GetRelativeTransform().TransformPosition(
		Segment.CalcSliceTransform(Along).TransformPosition(Vertex));
}

/** The farthest that a layer's spline meshes are from those of a mesh that was modelled with its transform applied. */
static double MeasureAgainstPlainMesh(FLevel& Level)
{
	FBox Bounds;
	const FTransform ToPiece = GetMeshToPiece(Level.Actor->MeshLayers[0], Bounds);
	Level.Commit();
	FLevel Plain = Level.Copy();
	FSplinelayLayer& Layer = Plain.Actor->MeshLayers[0];
	Layer.Mesh = MakeBox(L"plain", Bounds.Min, Bounds.Max);
	Layer.MeshScale = FVector::OneVector;
	Layer.ForwardAxis = ESplinelayAxis::X;
	Layer.Pivot = ESplinelayPivot::Mesh;
	Plain.Commit();

	double Worst = 0;
	for (const USplinelaySegmentComponent* Segment : Level.Get<USplinelaySegmentComponent>())
	{
		CHECK((Segment->StandInBend.Scale[0].X > 0 && Segment->StandInBend.Scale[0].Y > 0));
		double Nearest = INFINITY;
		for (const USplinelaySegmentComponent* Other : Plain.Get<USplinelaySegmentComponent>())
		{
			double Gap = 0;
			for (int32 Node = 0; Node < 27; ++Node)
			{
				const std::div_t Cell = std::div(Node / 3, 3);
				const FVector Vertex =
					OffCentre.Min + (OffCentre.Max - OffCentre.Min) * FVector(Node % 3, Cell.rem, Cell.quot) * 0.5;
				Gap = std::max(
					Gap, (Deform(*Segment, Vertex) - Deform(*Other, ToPiece.TransformPosition(Vertex))).Size());
			}
			Nearest = std::min(Nearest, Gap);
		}
		Worst = std::max(Worst, Nearest);
	}
	return Worst;
}

struct FRamp : FLevel
{
	FRamp()
	{
		AddLayer(ESplinelayLayerMode::Curve).Mesh = MakeBox(L"off centre", OffCentre.Min, OffCentre.Max);
		Layer().Rotation.Roll = 25;
		Layer().Scale = {1, 0.7, 1.4};
		SetPoints({{0, 0, 0}, {400, 100, 0}, {700, 400, 0}});
		Actor->Spline->StandInCurves.Scale.Points[1].OutVal = {1, 1.6, 0.8};
	}
	FSplinelayLayer& Layer() { return Actor->MeshLayers[0]; }
};

TEST_CASE_FIXTURE(FLevel, "a baked chunk collides as slabs of the mesh's simple collision, or as its triangles")
{
	UStaticMesh* Wall = MakeBox(L"wall", {-100, -25, 0}, {100, 25, 100});
	auto& Simple = Wall->GetBodySetup()->AggGeom;
	Simple.BoxElems = {{{{{}, {0, 0, 20}, FVector::OneVector}}, 200, 10, 40}};
	Simple.SphylElems = {{{{{}, {0, 0, 100}, FVector::OneVector}}, 8, 60}};
	AddLayer(ESplinelayLayerMode::Curve).Mesh = Wall;
	Actor->bBakeCurves = true;
	Commit();
	const USplinelayChunkComponent& Chunk = *Get<USplinelayChunkComponent>()[0];
	const auto Reach = [&Chunk](const FVector& Direction)
	{
		double Most = 0;
		for (const TArray<FVector>& Slab : Chunk.StandInConvexMeshes)
		{
			for (const FVector& Corner : Slab)
			{
				Most = std::max(Most, (Corner + Chunk.GetRelativeLocation()) | Direction);
			}
		}
		return Most;
	};
	CHECK(!Chunk.bUseComplexAsSimpleCollision);
	CHECK(Reach({0, 1, 0}) == doctest::Approx(8).epsilon(0.01));
	CHECK(Reach({0, 0, 1}) == doctest::Approx(138).epsilon(0.01));

	Actor->MeshLayers[0].Collider = ESplinelayCollider::Box;
	Commit();
	CHECK(Reach({0, 1, 0}) == doctest::Approx(25).epsilon(0.01));
	Actor->MeshLayers[0].Collider = ESplinelayCollider::Triangles;
	Commit();
	CHECK((Chunk.bUseComplexAsSimpleCollision && Chunk.StandInConvexMeshes.IsEmpty()));
}

TEST_CASE_FIXTURE(FRamp, "a spline mesh expresses every forward axis, pivot and scale that does not mirror")
{
	for (const FVector& Scale : {FVector(2, 3, 5), FVector(-2, -3, 5), FVector(2, -3, -5)})
	{
		for (int32 Choice = 0; Choice < 18; ++Choice)
		{
			CAPTURE(Choice);
			Layer().MeshScale = Scale;
			Layer().ForwardAxis = static_cast<ESplinelayAxis>(Choice / 3);
			Layer().Pivot = static_cast<ESplinelayPivot>(Choice % 3);
			CHECK(MeasureAgainstPlainMesh(*this) < 0.001);
			CHECK(Get<USplinelaySegmentComponent>().Num() == Actor->GetPieceCount(0));
		}
	}
}

TEST_CASE_FIXTURE(FRamp, "a pivot under a twist stays within 1 cm, or is baked")
{
	Layer().Pivot = ESplinelayPivot::Center;
	Layer().Twist = 0.05;
	CHECK(MeasureAgainstPlainMesh(*this) <= 1);
	CHECK(Get<USplinelayChunkComponent>().IsEmpty());

	Layer().Twist = 2;
	CHECK(MeasureAgainstPlainMesh(*this) <= 1);
	CHECK(!Get<USplinelayChunkComponent>().IsEmpty());
}

TEST_CASE_FIXTURE(FRamp, "a mirrored Curve layer is baked")
{
	SUBCASE("by its mesh") { Layer().MeshScale.X = -1; }
	SUBCASE("by its scale") { Layer().Scale.Y = -1; }
	Commit();
	CHECK(Get<USplinelaySegmentComponent>().IsEmpty());
	CHECK(Get<USplinelayChunkComponent>().Num() == 1);
}

TEST_CASE("500 baked pieces are a few components that keep the mesh's attributes")
{
	FLevel Level;
	Level.SetPoints({{0, 0, 0}, {100000, 0, 0}});
	Level.AddLayer(ESplinelayLayerMode::Curve).Materials = {GetMaterial(L"red")};
	Level.Actor->bBakeCurves = true;
	Level.Commit();
	CHECK(Level.Get<UPrimitiveComponent>().Num() <= 8);

	int32 Triangles = 0;
	for (USplinelayChunkComponent* Chunk : Level.Get<USplinelayChunkComponent>())
	{
		REQUIRE(Chunk->GetNumSections() == 2);
		for (int32 Slot = 0; Slot < 2; ++Slot)
		{
			const FProcMeshSection& Section = *Chunk->GetProcMeshSection(Slot);
			CHECK(Section.bEnableCollision);
			CHECK(Chunk->GetMaterial(Slot) == GetMaterial(Section.StandInNormals[0].Z > 0.5 ? L"red" : L"sides"));
			Triangles += Section.StandInIndices.Num() / 3;
			for (int32 Index = 0; Index < Section.StandInPositions.Num(); ++Index)
			{
				const FVector Position = Chunk->GetRelativeLocation() + Section.StandInPositions[Index];
				const FVector Share(0, Section.StandInUV0[Index].Y, Section.StandInUV1[Index].X);
				const bool bHigh = (Section.StandInNormals[Index] | FVector::OneVector) > 0;
				REQUIRE(
					Position.Equals({200 * std::round(Position.X / 200), 50 * Share.Y - 25, 20 * Share.Z - 10}, 0.01));
				REQUIRE(Section.StandInUV2[Index] == FVector2D(2, Share.Y));
				REQUIRE(Section.StandInUV3[Index] == FVector2D(3, Share.Y));
				REQUIRE(Section.StandInColors[Index] == FColor{10, 128, 250, static_cast<uint8>(bHigh ? 255 : 0)});
				REQUIRE(Section.StandInTangents[Index].bFlipTangentY == !bHigh);
			}
		}
	}
	CHECK(Triangles == 500 * 12);

	Level.Actor->MeshLayers[0].Collision = ESplinelayCollision::NoCollision;
	Level.Commit();
	CHECK(!Level.Get<USplinelayChunkComponent>()[0]->GetProcMeshSection(1)->bEnableCollision);
}

TEST_CASE_FIXTURE(FRamp, "a packaged game keeps its saved chunks, and bakes only meshes that allow CPU access")
{
	Actor->bBakeCurves = true;
	Commit();
	const TGuardValue<bool> Cooked(FPlatformProperties::bStandInCooked, true);
	FLevel Game = Copy(EWorldType::Game);
	const FTouches Saved = Game.CountTouches();
	Game.Actor->DispatchBeginPlay();
	CHECK(Game.Actor->Warnings.IsEmpty());

	Game.MovePoint(1, {0, 0, 200});
	Game.Actor->Rebuild();
	CHECK(Game.CountTouches() == Saved);
	REQUIRE(Game.Actor->Warnings.Num() == 1);
	CHECK(ToText(Game.Actor->Warnings[0]).find("Allow CPU Access in off centre") != std::string::npos);

	// The flag alone does not bring discarded triangles back.
	Layer().Mesh->bAllowCPUAccess = true;
	TArray<uint32>& Indices = Layer().Mesh->StandInRenderData->LODResources[0].IndexBuffer.StandInIndices;
	const TArray<uint32> Kept = std::exchange(Indices, {});
	Game.Actor->Rebuild();
	CHECK(Game.CountTouches() == Saved);

	Indices = Kept;
	Game.Actor->Rebuild();
	CHECK(Game.Actor->Warnings.IsEmpty());
	CHECK(Game.CountTouches() != Saved);
	CHECK(Game.Get<USplinelayChunkComponent>().Num() == 1);
}

TEST_CASE_FIXTURE(FRamp, "a packaged game warns of spline meshes only if some must be baked")
{
	const TGuardValue<bool> Cooked(FPlatformProperties::bStandInCooked, true);
	Commit();
	Layer().Scale.Y = -1;
	Actor->Rebuild();
	CHECK(Actor->Warnings.Num() == 1);
}

TEST_CASE_FIXTURE(FRamp, "a reimported mesh is read again")
{
	Commit();
	const int32 Count = Actor->GetPieceCount(0);
	UStaticMesh* Longer = MakeBox(L"longer", {0, -10, 0}, {480, 10, 10});
	Layer().Mesh->StandInBounds = Longer->StandInBounds;
	Layer().Mesh->StandInRenderData.swap(Longer->StandInRenderData);
	Commit();
	CHECK(Actor->GetPieceCount(0) == (Count + 3) / 4);
}
