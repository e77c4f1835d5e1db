// Roads that meet, the actors that change their junctions, and attached ends.
#include "Country.h"
#include "Town.h"

/** It lies on the first road's right pavement, which is cut away when a road crosses at x = 3,000. */
static const FVector PavementInCrossing{3013, 427, 0};

TEST_CASE_FIXTURE(FTown, "two roads form a junction that covers their crossing once, and collides as triangles")
{
	CHECK(GetMaterialsAt(PavementInCrossing) == FNames{"asphalt"});
	CHECK(GetMaterialsAt(Corner) == FNames{"pavement"});
	REQUIRE(GetMaterialsAt(Crossing) == FNames{"asphalt"});
	USplinelayChunkComponent& Surface = *GetChunksAt(*World, Crossing)[0];
	CHECK(Surface.StandInLook.Body.StandInEnabled == ECollisionEnabled::QueryAndPhysics);
	CHECK((Surface.GetProcMeshSection(0)->bEnableCollision && Surface.bUseComplexAsSimpleCollision));
	CHECK(!GetChunksAt(*World, Corner)[0]->StandInConvexMeshes.IsEmpty());

	SUBCASE("a road that does not join") { Cross.Actor->Land.Road.bJoin = false; }
	SUBCASE("a bridge") { Cross.Actor->Spline->SetRelativeLocation({0, 0, 500}); }
	Cross.Commit();
	CHECK(GetMaterialsAt(Crossing) == FNames{"asphalt", "asphalt"});
}

TEST_CASE_FIXTURE(FTown, "a junction follows a drag, a deletion and their undoing")
{
	const std::vector<int64> Ids = GetLaneIds(*World);
	const FLevel Snapshot = Cross.CopyInto(AddWorld(EWorldType::Editor));
	Cross.Actor->Spline->SetRelativeLocation({2000, 0, 0});
	Cross.Actor->PostEditMove(false);
	RunUntilIdle();
	CHECK(GetMaterialsAt(PavementInCrossing) == FNames{"pavement"});
	CHECK(GetMaterialsAt(PavementInCrossing + FVector(2000, 0, 0)) == FNames{"asphalt"});

	Cross.Actor->StandInCopy(*Snapshot.Actor);
	Cross.Actor->Spline->StandInCopy(*Snapshot.Actor->Spline);
	Cross.Commit();
	CHECK(GetMaterialsAt(PavementInCrossing) == FNames{"asphalt"});

	for (const bool bDeleted : {true, false})
	{
		Cross.Actor->bStandInGarbage = bDeleted;
		Cross.Actor->PostRegisterAllComponents();
		RunUntilIdle();
		CHECK(GetMaterialsAt(PavementInCrossing) == FNames{bDeleted ? "pavement" : "asphalt"});
	}
	CHECK(GetLaneIds(*World) == Ids);
}

TEST_CASE_FIXTURE(FTown, "a junction has the material of either road")
{
	for (FLevel* Road : {&High, &Cross})
	{
		const FString Name = L"setts of " + Road->Actor->GetName();
		Road->Actor->Land.Road.Material = GetMaterial(Name);
		Road->Actor->Priority = 1;
		Road->Commit();
		CHECK(GetMaterialsAt(Crossing) == FNames{ToText(Name)});
		Road->Actor->Land.Road.Material = nullptr;
		Road->Actor->Priority = 0;
		Road->Commit();
	}
}

TEST_CASE_FIXTURE(FTown, "roads of spline meshes get a junction of their top's material, and a merged mesh has it")
{
	UStaticMesh* Tile = MakeBox(L"road tile", {0, -350, -20}, {500, 350, 0});
	for (FLevel* Road : {&High, &Cross})
	{
		Road->AddLayer(ESplinelayLayerMode::Curve).Mesh = Tile;
		Road->Actor->MeshLayers.Last().Fit = ESplinelayFit::Auto;
		Road->Actor->Lofts = {};
		Road->Commit();
	}
	REQUIRE(GetMaterialsAt(Crossing) == FNames{"top"});
	USplinelayChunkComponent* Surface = GetChunksAt(*World, Crossing)[0];
	const FVector Vertex =
		Surface->GetComponentTransform().TransformPosition(Surface->GetProcMeshSection(0)->StandInPositions.Last());
	const int32 SurfaceCorners = Surface->GetProcMeshSection(0)->StandInIndices.Num();
	const TArray<FSplinelayMeshLOD> Merged = CastChecked<ASplinelayActor>(Surface->GetOwner())->BakeMergedMesh();
	CHECK(Merged[0].ContainsByPredicate(
		[&](const FSplinelayMeshSection& Section)
		{
			return Section.Indices.Num() == SurfaceCorners &&
				Section.Positions.ContainsByPredicate([&](const FVector& At) { return At.Equals(Vertex, 0.01); });
		}));
	CHECK(GetChunksAt(*World, Crossing) == std::vector{Surface});
}

TEST_CASE_FIXTURE(FTown, "a corner's actors belong to their row, and its pieces take no override")
{
	int32 CornerCount = 0;
	for (const FLevel* Road : {&High, &Cross})
	{
		const TArray<AActor*> Lamps = Road->Actor->GetRowActors(0);
		CHECK(Lamps.Num() == Road->Get<USplinelayChildActorComponent>().Num());
		double Last = 0;
		for (const AActor* Lamp : Lamps)
		{
			const FVector At = Lamp->GetParentComponent()->GetComponentTransform().GetLocation();
			const double Distance = Road->Actor->FindNearestDistance(At);
			CHECK(Distance >= std::exchange(Last, Distance) - 0.01);
			const double Aside = (At - Road->Actor->GetTransformAtDistance(Distance).GetLocation()).Size();
			FSplinelayPieceKey Key;
			if (Aside > 540)
			{
				++CornerCount;
				CHECK(!Road->Actor->PickPiece(At + FVector(0, 0, 1000), {0, 0, -1}, Key));
			}
		}
		FSplinelayPieceKey Key;
		const FVector First = Lamps[0]->GetParentComponent()->GetComponentTransform().GetLocation();
		CHECK(Road->Actor->PickPiece(First + FVector(0, 0, 1000), {0, 0, -1}, Key));
	}
	CHECK(CornerCount > 0);
}

TEST_CASE_FIXTURE(FTown, "a row keeps to the approach zones, and queries find them")
{
	High.AddRow(300).Zones.Only = {L"approach_in"};
	High.Commit();
	const TArray<AActor*> Signs = High.Actor->GetRowActors(1);
	CHECK(!Signs.IsEmpty());
	for (const AActor* Sign : Signs)
	{
		CHECK(std::abs(Sign->GetParentComponent()->GetRelativeLocation().X - 1550) < 600);
	}
	CHECK(High.Actor->GetZonesAtDistance(5500) == TArray<FString>{L"approach", L"approach_in"});
	CHECK(High.Actor->GetZonesAtDistance(8500) == TArray<FString>{L"approach", L"approach_out"});
	CHECK(High.Actor->GetZonesAtDistance(1000).IsEmpty());
}

TEST_CASE_FIXTURE(FTown, "a junction actor changes the junction that it is on, until it is deleted")
{
	ASplinelayJunctionActor* Actor = AddJunction({3100, 100, 0});
	FSplinelayJunction& Junction = Actor->Junction;
	Junction.Material = GetMaterial(L"cobbles");
	Junction.bHasKerbRadius = true;
	Junction.KerbRadius = 1200;
	Actor->PostEditChange();
	CHECK(GetMaterialsAt(Corner) == FNames{"cobbles"});

	Junction.KerbRadius = -1;
	CHECK(!Actor->Rebuild());
	CHECK(ToText(Actor->Warnings[0]).starts_with("kerb_radius"));
	CHECK(GetMaterialsAt(Corner) == FNames{"cobbles"});

	Junction = {};
	Junction.bEnabled = false;
	CHECK(Actor->Rebuild());
	RunUntilIdle();
	CHECK(GetMaterialsAt(Crossing) == FNames{"asphalt", "asphalt"});
	CHECK((Actor->IsOnJunction() && Actor->Warnings.IsEmpty()));

	SUBCASE("deleted") { Actor->bStandInGarbage = true; }
	SUBCASE("dragged away")
	{
		Actor->GetRootComponent()->SetRelativeLocation({7000, 4000, 0});
		Actor->PostEditMove(false);
	}
	RunUntilIdle();
	CHECK(GetMaterialsAt(Crossing) == FNames{"asphalt"});
}

TEST_CASE_FIXTURE(FTown, "a junction actor warns while it is near no junction")
{
	const ASplinelayJunctionActor* Actor = AddJunction({7000, 0, 0});
	RunUntilIdle();
	REQUIRE(Actor->Warnings.Num() == 1);
	CHECK((ToText(Actor->Warnings[0]).starts_with("It changes no junction") && !Actor->IsOnJunction()));
	AddRoad({7000, 0, 0}, {7000, 4000, 0});
	RunUntilIdle();
	CHECK((Actor->Warnings.IsEmpty() && Actor->IsOnJunction()));
}

TEST_CASE_FIXTURE(FTown, "a junction's mesh stands in for its surface, and the roads end at its sockets")
{
	ASplinelayJunctionActor* Actor = AddJunction({3000, 0, 0});
	Actor->Junction.Mesh = MakeBox(L"crossroads", {-1500, -1500, -20}, {1500, 1500, 0});
	for (const FVector& Position :
		{FVector(1400, 0, 0), FVector(0, 1400, 0), FVector(-1400, 0, 0), FVector(0, -1400, 0)})
	{
		Actor->Junction.Sockets.Add({Position});
	}
	CHECK(Actor->Rebuild());
	CHECK(GetMaterialsAt(Corner) == FNames{"sides", "top"});
	const TArray<FSplinelayJunctionInfo> Junctions = Roads().GetJunctions();
	for (const FSplinelayArm& Arm : Junctions[0].Arms)
	{
		const FVector Cut = Arm.Road->GetTransformAtDistance(Arm.Distance).GetLocation();
		CHECK((Cut - FVector(3000, 0, 0)).Size() == doctest::Approx(1400).epsilon(0.01));
	}
}

/** A siding, whose start is held 9 m to the right of the first road. */
struct FSiding : FTown
{
	FSiding() : Siding(World)
	{
		Siding.SetPoints({{-2000, 2000, 0}, {1000, 3000, 0}});
		Siding.AddLayer(ESplinelayLayerMode::Line);
		Siding.Actor->StartOn.Target = High.Actor;
		Siding.Actor->StartOn.At.Distance = 1000;
		Siding.Actor->StartOn.Offset.Y = 900;
		Siding.Commit();
	}

	static bool StartsAt(const FLevel& Level, const FVector& Place)
	{
		return Level.Actor->GetTransformAtDistance(0).GetLocation().Equals(Place, 0.01);
	}

	FLevel Siding;
};

TEST_CASE_FIXTURE(FSiding, "an attached end follows its target, and is free while that is deleted")
{
	CHECK(StartsAt(Siding, {-3000, 900, 0}));
	High.Actor->Spline->SetRelativeLocation({0, -200, 50});
	High.Actor->PostEditMove(false);
	RunUntilIdle();
	CHECK(StartsAt(Siding, {-3000, 700, 50}));

	Siding.Actor->EndOn.Target = Cross.Actor;
	Siding.Actor->EndOn.At.Kind = ESplinelayStationKind::Percent;
	Siding.Actor->EndOn.At.Percent = 100;
	Siding.Commit();
	CHECK(Siding.Actor->GetTransformAtDistance(Siding.Actor->GetLength()).GetLocation().Equals({3000, 5000, 0}, 0.01));

	for (const bool bDeleted : {true, false})
	{
		High.Actor->bStandInGarbage = bDeleted;
		High.Actor->PostRegisterAllComponents();
		RunUntilIdle();
		CHECK(StartsAt(Siding, bDeleted ? FVector(-2000, 2000, 0) : FVector(-3000, 700, 50)));
		CHECK(Siding.Actor->Warnings.Num() == (bDeleted ? 1 : 0));
	}
	Siding.Actor->StartOn = {};
	Siding.Commit();
	CHECK(StartsAt(Siding, {-2000, 2000, 0}));
}

TEST_CASE_FIXTURE(FSiding, "actors that are attached in a cycle say so")
{
	High.Actor->EndOn.Target = Siding.Actor;
	CHECK(!High.Actor->Rebuild());
	CHECK(HasWarning(High, "cycle"));
}

TEST_CASE_FIXTURE(FSiding, "an attached actor keeps its saved components until its target is loaded")
{
	UWorld* Game = AddWorld(EWorldType::Game);
	const FLevel Loaded = Siding.CopyInto(Game);
	// The reference finds nothing while its actor is unloaded.
	auto* Unloaded = NewObject<ASplinelayActor>(Game);
	Unloaded->bStandInGarbage = true;
	Loaded.Actor->StartOn.Target = Unloaded;
	const FTouches Before = Loaded.CountTouches();
	Loaded.Actor->DispatchBeginPlay();
	RunUntilIdle();
	CHECK((Loaded.CountTouches() == Before && Loaded.Actor->Warnings.IsEmpty()));

	Loaded.Actor->StartOn.Target = High.CopyInto(Game).Actor;
	RunUntilIdle();
	CHECK((Loaded.CountTouches() == Before && StartsAt(Loaded, {-3000, 900, 0})));
}
