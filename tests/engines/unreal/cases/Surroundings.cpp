// The ground, and what the Splinelay actors of one world do to each other.
#include "Report.h"
#include "SplinelayLibrary.h"

struct FAvenue : FLevel
{
	FAvenue()
	{
		SetPoints({{0, 0, 0}, {10000, 0, 0}});
		AddLayer(ESplinelayLayerMode::Line).Step = 500;
	}

	UPrimitiveComponent* AddPlane(AActor* Owner, double Height, double Slope = 0) const
	{
		World->StandInPlanes.push_back({NewObject<UPrimitiveComponent>(Owner), Height, Slope});
		return World->StandInPlanes.back().Component;
	}

	/** It crosses at x = 5,000. */
	FLevel AddSideRoad() const
	{
		FLevel Road(World);
		Road.SetPoints({{5000, -3000, 0}, {5000, 3000, 0}});
		Road.Actor->Priority = 1;
		Road.Actor->Clearing.Width = 800;
		Road.Actor->Clearing.GeneratedWidth = 1800;
		Road.Commit();
		return Road;
	}

	UWorld* World = Actor->GetWorld();
};

static std::vector<FVector> GetPosts(const FLevel& Level)
{
	std::vector<FVector> Posts;
	const USplinelayInstancesComponent& Component = *Level.Get<USplinelayInstancesComponent>()[0];
	for (int32 Index = 0; Index < Component.GetInstanceCount(); ++Index)
	{
		FTransform Transform;
		Component.GetInstanceTransform(Index, Transform, true);
		Posts.push_back(Transform.GetLocation());
	}
	return Posts;
}

static bool HasGapAt(const FLevel& Level, double X)
{
	return std::ranges::none_of(GetPosts(Level), [X](const FVector& Post) { return std::abs(Post.X - X) < 850; });
}

static bool StandsOn(const FLevel& Level, double Height, double Slope = 0)
{
	return std::ranges::all_of(
		GetPosts(Level), [=](const FVector& Post) { return std::abs(Post.Z - Height - Slope * Post.X) < 0.01; });
}

TEST_CASE_FIXTURE(FAvenue, "rays hit terrain or props as asked, and nothing that Splinelay made")
{
	AddPlane(World->SpawnActor<ALandscapeProxy>(), -300, 0.02);
	AActor* Deck = World->SpawnActor<AActor>();
	AddPlane(Deck, 100);
	AddPlane(World->SpawnActor<AActor>(), 200)->StandInLook.Body.StandInObjectType = ECC_WorldDynamic;
	FLevel Other(World);
	Other.AddRow(0);
	Other.Commit();
	AddPlane(Other.Actor, 300);
	AddPlane(Other.Actor->GetRowActors(0)[0], 400);

	Actor->Spline->SetRelativeLocation({700, 0, 50});
	Actor->MeshLayers[0].bOnGround = true;
	Commit();
	CHECK(StandsOn(*this, -300, 0.02));
	FSplinelayGroundOn& On = Actor->MeshLayers[0].Ground.On;
	On.bProps = true;
	Commit();
	CHECK(StandsOn(*this, 100));
	On.ObjectTypes = {ObjectTypeQuery1, ObjectTypeQuery2};
	Commit();
	CHECK(StandsOn(*this, 200));
	On.bProps = false;
	Deck->Tags = {"SplinelayTerrain"};
	Commit();
	CHECK(StandsOn(*this, 100));

	World->StandInPlanes[1].Height = 120;
	USplinelayLibrary::GroundChanged(Actor, {0, 5000, 0}, {100, 6000, 0});
	CHECK(StandsOn(*this, 100));
	USplinelayLibrary::GroundChanged(Actor, {0, -100, 0}, {20000, 100, 200});
	CHECK(StandsOn(*this, 120));
	World->StandInPlanes[1].Height = 130;
	Other.Actor->RefreshGround();
	CHECK(StandsOn(*this, 130));
}

/** Its posts, a draped layer and a row stand on a landscape. */
struct FGroundedAvenue : FAvenue
{
	FGroundedAvenue()
	{
		AddPlane(World->SpawnActor<ALandscapeProxy>(), -300, 0.02);
		Actor->MeshLayers[0].bOnGround = true;
		AddLayer(ESplinelayLayerMode::Curve).bOnGround = true;
		AddRow(900).bOnGround = true;
		Commit();
	}
};

TEST_CASE_FIXTURE(FGroundedAvenue, "a cook or a game that loads it without its terrain changes nothing")
{
	for (const EWorldType::Type Type : {EWorldType::Editor, EWorldType::Game})
	{
		// The second load is of what the first one saved.
		const FLevel Cooked = Copy();
		Cooked.Actor->RerunConstructionScripts();
		const FLevel Loaded = Cooked.Copy(Type);
		const FTouches Before = Loaded.CountTouches();
		Loaded.Actor->RerunConstructionScripts();
		Loaded.Actor->DispatchBeginPlay();
		CHECK((Loaded.Actor->Warnings.IsEmpty() && !Loaded.Actor->bStandInDirty));
		CHECK(Loaded.Actor->GetLength() == doctest::Approx(10000));
		Loaded.Actor->RefreshGround();
		CHECK(Loaded.Actor->Warnings.Num() == (Type == EWorldType::Editor ? 1 : 0));
		CHECK(Loaded.CountTouches() == Before);
		CHECK(StandsOn(Loaded, -300, 0.02));
	}
}

TEST_CASE_FIXTURE(FGroundedAvenue, "a loaded actor keeps its saved heights until the ground is refreshed")
{
	const FLevel Built = CopyInto(World);
	World->StandInPlanes[0].Height = -400;
	Built.Actor->RerunConstructionScripts();
	CHECK(StandsOn(Built, -300, 0.02));
	const FLevel Untouched = CopyInto(World);
	Actor->RefreshGround();
	CHECK((StandsOn(Built, -400, 0.02) && StandsOn(Untouched, -400, 0.02)));
	CHECK(Untouched.Actor->bStandInDirty);
}

TEST_CASE_FIXTURE(FGroundedAvenue, "an edit without the terrain waits until that is loaded or forgotten")
{
	FLevel Loaded = Copy();
	const FTouches Before = Loaded.CountTouches();
	Loaded.MovePoint(1, {0, 500, 0});
	Loaded.Actor->PostEditMove(false);
	RunUntilIdle();
	CHECK(!Loaded.Actor->Rebuild());
	CHECK(ToText(Loaded.Actor->Warnings[0]).find("Forget Ground") != std::string::npos);
	CHECK(Loaded.CountTouches() == Before);
	SUBCASE("loaded")
	{
		Loaded.Actor->GetWorld()->StandInPlanes = World->StandInPlanes;
		Loaded.Actor->RefreshGround();
		CHECK((StandsOn(Loaded, -300, 0.02) && Loaded.Actor->Warnings.IsEmpty()));
	}
	SUBCASE("forgotten")
	{
		Loaded.Actor->ForgetGround();
		CHECK(StandsOn(Loaded, 0));
		CHECK(ToText(Loaded.Actor->Warnings[0]).find("found no ground") != std::string::npos);
	}
	CHECK(Loaded.CountTouches() != Before);
}

TEST_CASE_FIXTURE(FAvenue, "rebuilds that wait for their rays leave the engine's workers free")
{
	AddPlane(World->SpawnActor<ALandscapeProxy>(), -300);
	Actor->MeshLayers[0].bOnGround = true;
	RunUntilIdle();
	std::vector<FLevel> Avenues;
	for (int32 Index = 0; Index < 20; ++Index)
	{
		Avenues.emplace_back(CopyInto(World)).Actor->RebuildAsync();
	}
	const std::vector<std::jthread> Threads = StartThreads();
	CHECK(Threads.size() < Avenues.size());
	// The engine waits for tasks of its own between two ticks, as when it saves or collects garbage.
	UE::Tasks::Launch(L"The engine's own", [] {}).Wait();
	RunUntilIdle();
	for (const FLevel& Avenue : Avenues)
	{
		CHECK(StandsOn(Avenue, -300));
	}
}

TEST_CASE_FIXTURE(FAvenue, "a side road opens a gap, moves it, and closes it when it is deleted")
{
	Commit();
	FLevel Road = AddSideRoad();
	CHECK(HasGapAt(*this, 5000));
	CHECK(Get<USplinelayInstancesComponent>()[0]->bStandInDirty);
	CHECK(USplinelayLibrary::IsCleared(Actor, {5300, 2000, 0}));
	CHECK(USplinelayLibrary::RemoveCleared(Actor, {{5300, 2000, 0}, {5500, 2000, 0}}) ==
		TArray<FVector>{{5500, 2000, 0}});
	CHECK(!USplinelayLibrary::IsCleared(FLevel().Actor, {5300, 2000, 0}));
	CHECK(!USplinelayLibrary::IsCleared(nullptr, {5300, 2000, 0}));

	const FTouches Before = CountTouches();
	const TArray<FSplinelayMeshLOD> Merged = Actor->BakeMergedMesh();
	int32 Corners = 0;
	for (const FSplinelayMeshSection& Section : Merged[0])
	{
		Corners += Section.Indices.Num();
	}
	CHECK(Corners == 36 * std::ssize(GetPosts(*this)));
	CHECK(CountTouches() == Before);

	Road.Actor->Spline->SetRelativeLocation({2500, 0, 0});
	Road.Actor->PostEditMove(false);
	for (int32 Frame = 0; Frame < 4; ++Frame)
	{
		RunFrame();
	}
	CHECK((HasGapAt(*this, 7500) && !HasGapAt(*this, 5000)));

	Road.Actor->bStandInGarbage = true;
	for (int32 Frame = 0; Frame < 3; ++Frame)
	{
		RunFrame();
	}
	CHECK(GetPosts(*this).size() == 21);
}

TEST_CASE_FIXTURE(FAvenue, "an actor that is collected during a rebuild leaves its level on the game thread")
{
	AddPlane(World->SpawnActor<ALandscapeProxy>(), -300);
	Commit();
	FLevel Road = AddSideRoad();
	Road.AddLayer(ESplinelayLayerMode::Line).bOnGround = true;
	Road.Actor->RebuildAsync();
	const std::vector<std::jthread> Threads = StartThreads();
	StandIn::Collect(Road.Actor);
	RunUntilIdle();
	CHECK(GetPosts(*this).size() == 21);
}

TEST_CASE_FIXTURE(FAvenue, "a loaded avenue keeps its gap and its components, though its side road comes later")
{
	AddRow(400);
	Commit();
	const FLevel Road = AddSideRoad();
	const FLevel Loaded = Copy(EWorldType::Game);
	Road.CopyInto(Loaded.Actor->GetWorld());
	const FTouches Before = Loaded.CountTouches();
	Loaded.Actor->DispatchBeginPlay();
	CHECK(HasGapAt(Loaded, 5000));
	CHECK(Loaded.CountTouches() == Before);
}

TEST_CASE_FIXTURE(FAvenue, "pieces land on an actor of a lower order, whose triangles are read for it")
{
	FLevel Deck(World);
	Deck.SetPoints({{-1000, 0, -200}, {11000, 0, -200}});
	Deck.AddLayer(ESplinelayLayerMode::Line).Spacing = -20;
	Deck.Commit();
	Actor->Order = 1;
	Actor->MeshLayers[0].bOnGround = true;
	Actor->MeshLayers[0].Ground.On.bSplines = true;
	Commit();
	CHECK(StandsOn(*this, -190));
	Deck.Actor->MeshLayers[0].Offset.Z = 30;
	Deck.Commit();
	CHECK(StandsOn(*this, -160));

	const TGuardValue<bool> Cooked(FPlatformProperties::bStandInCooked, true);
	CHECK(!Actor->Rebuild());
	CHECK(ToText(Actor->Warnings[0]).find("slab") != std::string::npos);
	CHECK(StandsOn(*this, -160));
}

TEST_CASE_FIXTURE(FAvenue, "an actor keeps its saved gap and heights without the actors that gave them")
{
	FLevel Deck(World);
	Deck.SetPoints({{-1000, 0, -200}, {11000, 0, -200}});
	Deck.AddLayer(ESplinelayLayerMode::Line).Spacing = -20;
	Deck.Commit();
	Actor->Order = 1;
	Actor->MeshLayers[0].bOnGround = true;
	Actor->MeshLayers[0].Ground.On.bSplines = true;
	Commit();
	const FLevel Road = AddSideRoad();
	RunUntilIdle();

	FLevel Loaded = Copy();
	const FTouches Before = Loaded.CountTouches();
	Loaded.Actor->RerunConstructionScripts();
	Loaded.Actor->RerunConstructionScripts();
	CHECK((Loaded.CountTouches() == Before && Loaded.Actor->GetLength() > 0));
	const FLevel LoadedDeck = Deck.CopyInto(Loaded.Actor->GetWorld());
	RunUntilIdle();
	CHECK(Loaded.CountTouches() == Before);

	SUBCASE("they all come, and one is unloaded again")
	{
		Road.CopyInto(Loaded.Actor->GetWorld());
		RunUntilIdle();
		LoadedDeck.Actor->UnregisterAllComponents();
		RunUntilIdle();
		CHECK(Loaded.CountTouches() == Before);
	}
	SUBCASE("it is edited")
	{
		Loaded.Actor->MeshLayers[0].Offset.Z = 40;
		Loaded.Commit();
		CHECK(StandsOn(Loaded, -150));
	}
	SUBCASE("what it rests on is dragged")
	{
		LoadedDeck.Actor->Spline->SetRelativeLocation({0, 0, 30});
		LoadedDeck.Actor->PostEditMove(false);
		RunUntilIdle();
		CHECK(StandsOn(Loaded, -160));
	}
	SUBCASE("what it rests on is deleted")
	{
		LoadedDeck.Actor->bStandInGarbage = true;
		RunUntilIdle();
		CHECK(StandsOn(Loaded, 0));
	}
}
