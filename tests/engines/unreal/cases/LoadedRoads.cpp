// Saved roads that are loaded in any order, in part, or without their meshes' triangles.
#include "Town.h"

/** The crossroads has a junction actor, and a side road joins the first road. */
struct FSavedTown : FTown
{
	FSavedTown() : Side(AddRoad({-1000, 0, 0}, {-1000, 4000, 0})), Junction(AddJunction({3000, 0, 0}))
	{
		Junction->Junction.Material = GetMaterial(L"cobbles");
		Junction->PostEditChange();
	}

	/** Loads one of the four actors, and notes a road's components as they were saved. */
	AActor* Load(int32 Index, UWorld* Into)
	{
		if (Index == 3)
		{
			return CopyInto(*Junction, Into);
		}
		const FLevel Road = std::array{High, Cross, Side}[Index].CopyInto(Into);
		Loaded.emplace_back(Road, Road.CountTouches());
		return Road.Actor;
	}

	static void Start(AActor& Actor)
	{
		Actor.GetWorld()->IsGameWorld() ? Actor.DispatchBeginPlay() : Actor.RerunConstructionScripts();
	}

	bool AreAllAsSaved() const
	{
		return std::ranges::all_of(Loaded,
			[](const auto& Entry)
			{
				return Entry.first.CountTouches() == Entry.second && !Entry.first.Actor->bStandInDirty &&
					Entry.first.Actor->Warnings.IsEmpty();
			});
	}

	FLevel Side;
	ASplinelayJunctionActor* Junction;
	std::vector<std::pair<FLevel, FTouches>> Loaded;
};

TEST_CASE_FIXTURE(FSavedTown, "roads that are loaded in any order keep their components and their lanes' ids")
{
	std::array Order{0, 1, 2, 3};
	int32 Count = 0;
	do
	{
		CAPTURE(Count);
		UWorld* Other = AddWorld(Count % 2 == 0 ? EWorldType::Editor : EWorldType::Game);
		const bool bStreams = Count++ % 3 != 0;
		std::vector<AActor*> Actors;
		for (const int32 Index : Order)
		{
			Actors.push_back(Load(Index, Other));
			if (bStreams)
			{
				Start(*Actors.back());
				RunUntilIdle();
			}
		}
		std::ranges::for_each(Actors, [](AActor* Actor) { Start(*Actor); });
		RunUntilIdle();
		CHECK(AreAllAsSaved());
		CHECK(GetLaneIds(*Other) == GetLaneIds(*World));
		Loaded.clear();
		Other->DestroyWorld(false);
	} while (std::ranges::next_permutation(Order).found);
}

TEST_CASE_FIXTURE(FSavedTown, "the lanes are there for a Begin Play that comes before the roads'")
{
	UWorld* Game = AddWorld(EWorldType::Game);
	for (const int32 Index : {0, 1, 2, 3})
	{
		Load(Index, Game);
	}
	CHECK(GetLaneIds(*Game) == GetLaneIds(*World));
	CHECK(AreAllAsSaved());
}

TEST_CASE_FIXTURE(FSavedTown, "an edited road keeps its junction when a neighbour is unloaded")
{
	RunUntilIdle();
	const FTouches Before = High.CountTouches();
	SUBCASE("a road") { Cross.Actor->UnregisterAllComponents(); }
	SUBCASE("a road that is collected at once") { StandIn::Collect(Cross.Actor); }
	SUBCASE("a junction actor") { Junction->UnregisterAllComponents(); }
	RunUntilIdle();
	High.Actor->RerunConstructionScripts();
	CHECK(High.CountTouches() == Before);
}

TEST_CASE_FIXTURE(FSavedTown, "a road without its neighbour follows an edit, and meets that again when it is loaded")
{
	UWorld* Other = AddWorld(EWorldType::Editor);
	Load(0, Other);
	FLevel Road = Loaded[0].first;
	AActor* LoadedSide = Load(2, Other);
	const FVector OnPavement{3013, 427, 0};
	SUBCASE("it is edited")
	{
		Road.Actor->MeshLayers[0].Offset.Z = 10;
		Road.Commit();
	}
	SUBCASE("it is refreshed") { Road.Actor->RefreshAll(); }
	SUBCASE("a road that meets it is deleted")
	{
		RunUntilIdle();
		LoadedSide->bStandInGarbage = true;
	}
	RunUntilIdle();
	CHECK(GetMaterialsAt(*Other, OnPavement) == FNames{"pavement"});
	Load(1, Other);
	Load(3, Other);
	RunUntilIdle();
	CHECK(GetMaterialsAt(*Other, OnPavement) == FNames{"cobbles"});
}

TEST_CASE_FIXTURE(FSavedTown, "an unrelated edit in the frame of a load leaves the roads as they were saved")
{
	UWorld* Game = AddWorld(EWorldType::Game);
	Load(0, Game);
	Load(2, Game);
	FLevel Spawned(Game);
	RunUntilIdle();
	CHECK(AreAllAsSaved());
}

TEST_CASE_FIXTURE(FSavedTown, "a road that changed while its neighbour was unloaded corrects that at the next load")
{
	UWorld* Other = AddWorld(EWorldType::Editor);
	Load(0, Other);
	Load(2, Other);
	Load(3, Other);
	Cross.Actor->Spline->SetRelativeLocation({3000, 0, 0});
	Cross.Commit();
	Load(1, Other);
	RunUntilIdle();
	CHECK(GetMaterialsAt(*Other, {3013, 427, 0}) == FNames{"pavement"});
	CHECK(GetMaterialsAt(*Other, {6013, 427, 0}) == FNames{"asphalt"});
}

TEST_CASE_FIXTURE(FSavedTown, "a packaged game keeps the junctions of meshes that it cannot read")
{
	SUBCASE("a road's")
	{
		Cross.AddLayer(ESplinelayLayerMode::Curve).Mesh = MakeBox(L"wide tile", {0, -400, -20}, {500, 400, 5});
		Cross.Actor->MeshLayers.Last().Fit = ESplinelayFit::Auto;
		Cross.Actor->Lofts = {};
		Cross.Commit();
	}
	SUBCASE("a junction's")
	{
		Junction->Junction.Mesh = MakeBox(L"square", {-1500, -1500, -20}, {1500, 1500, 0});
		Junction->PostEditChange();
	}
	UWorld* Game = AddWorld(EWorldType::Game);
	const TGuardValue<bool> Cooked(FPlatformProperties::bStandInCooked, true);
	const std::array Actors{Load(0, Game), Load(1, Game), Load(2, Game), Load(3, Game)};
	std::ranges::for_each(Actors, [](AActor* Actor) { Start(*Actor); });
	RunUntilIdle();
	CHECK(AreAllAsSaved());
	CHECK(Game->GetSubsystem<USplinelayRoadSubsystem>()->GetJunctions().Num() == 2);
	CHECK(CastChecked<ASplinelayJunctionActor>(Actors[3])->Warnings.Num() == (Junction->Junction.Mesh ? 1 : 0));
}
