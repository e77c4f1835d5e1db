// Roads that shape a Landscape's edit layer.
#include "Country.h"
#include "SplinelayRoadSubsystem.h"

IModuleInterface& StandInLoadSplinelayLandscape();

/** In centimetres: one step of a Landscape's heights at a Z scale of 100. */
constexpr double HeightStep = 100.0 / 128;

static double Hills(double X, double Y) { return 900 * std::sin(X / 2500) + 400 * std::cos(Y / 1700 + X / 4000); }

static double ToDegrees(double Rise, double Run) { return std::atan2(std::abs(Rise), Run) * 180 / std::numbers::pi; }

/** A road that follows hills more gently than they rise, and so cuts and fills. */
struct FHillRoad : FCountry
{
	FHillRoad()
	{
		Sculpt(Hills);
		SetPoints({{1000, 3000, 0}, {9000, 4500, 0}, {17000, 3000, 0}});
		Actor->Land.bShapeTerrain = Actor->Land.bFollowGround = Actor->Land.Heights.bHasMaxSlope = true;
		Actor->Land.Heights.MaxSlope = 4;
		Actor->Land.Heights.Lift = 50;
	}
};

static std::vector<double> GetPathHeights(const FLevel& Level)
{
	std::vector<double> Heights;
	for (int32 Distance = 0; Distance < 16000; Distance += 500)
	{
		Heights.push_back(Level.Actor->GetTransformAtDistance(Distance).GetLocation().Z);
	}
	return Heights;
}

TEST_CASE_FIXTURE(FCountry, "an embankment and a cutting have their bed and slopes, in a layer of their own")
{
	double Ground = -600, Slope = 27;
	SUBCASE("an embankment") {}
	SUBCASE("a cutting")
	{
		Ground = 800;
		Slope = 34;
	}
	Sculpt([=](double, double) { return Ground; });
	const std::vector<uint16> Sculpted = GetMerged();
	Actor->Land.bShapeTerrain = true;
	Finish(*this);

	for (int32 Y = 26; Y <= 34; ++Y)
	{
		CHECK((GetHeight(90, Y) <= -5 && GetHeight(90, Y) > -5 - HeightStep));
	}
	CHECK(ToDegrees(GetHeight(90, 45) - GetHeight(90, 37), 800) == doctest::Approx(Slope).epsilon(0.003));
	CHECK(ToDegrees(GetHeight(90, 15) - GetHeight(90, 23), 800) == doctest::Approx(Slope).epsilon(0.003));
	CHECK(GetHeight(90, 50) == Ground);
	CHECK((Landscape->StandInLayers.Num() == 2 && Landscape->StandInLayer(0).StandInHeights == Sculpted));
	CHECK(Actor->Warnings.IsEmpty());
}

TEST_CASE_FIXTURE(FHillRoad, "a turned Landscape with coarse heights is nowhere above the road")
{
	Landscape->StandInTransform = {FRotator(0, 30, 0).Quaternion(), {4000, -6000, 700}, {150, 120, 2000}};
	Sculpt(Hills);
	Finish(*this);
	int32 UnderRoad = 0;
	Landscape->StandInInfo.StandInVisit(-63, -63, 189, 189,
		[&](int32 X, int32 Y, int32)
		{
			FVector At = Landscape->StandInTransform.TransformPosition(FVector(X, Y, 0));
			At.Z = GetHeight(X, Y);
			if (At.X < 1500 || At.X > 16500 || At.Y < 2500 || At.Y > 5200)
			{
				return;
			}
			const FVector Path = Actor->GetTransformAtDistance(Actor->FindNearestDistance(At)).GetLocation();
			if (std::hypot(At.X - Path.X, At.Y - Path.Y) < 400)
			{
				++UnderRoad;
				REQUIRE((At.Z < Path.Z && At.Z > Path.Z - 10 - 2000.0 / 128));
			}
		});
	CHECK(UnderRoad > 600);
}

TEST_CASE_FIXTURE(FHillRoad, "the land comes back exactly")
{
	SUBCASE("in an ordinary world") {}
	SUBCASE("in a partitioned world") { World->bStandInPartitioned = true; }
	Finish(*this);
	const std::vector<uint16> Shaped = GetMerged();
	REQUIRE(!IsAsSculpted());

	for (const double By : {6000, -6000})
	{
		MovePoint(1, {0, By, 0});
		Actor->PostEditMove(false);
		RunUntilIdle();
		CHECK((GetMerged() == Shaped) == (By < 0));
	}
	for (const bool bShapes : {false, true})
	{
		Actor->Land.bShapeTerrain = bShapes;
		Finish(*this);
		CHECK(IsAsSculpted() == !bShapes);
	}
	Actor->bStandInGarbage = true;
	RunUntilIdle();
	CHECK(IsAsSculpted());

	// An undo brings the actor back.
	Actor->bStandInGarbage = false;
	Actor->RegisterAllComponents();
	Finish(*this);
	CHECK(GetMerged() == Shaped);
}

TEST_CASE_FIXTURE(FHillRoad, "an edit writes only the tiles that it changed")
{
	Finish(*this);
	FLevel Lane = AddRoad({{14000, 15000, 0}, {16000, 15000, 0}});
	Landscape->StandInWrites.clear();
	Finish(*this);
	CHECK(Landscape->StandInWrites.empty());

	Lane.MovePoint(1, {0, 200, 0});
	Finish(Lane);
	CHECK(std::ranges::count(Landscape->StandInWrites, FIntPoint(129, 129)) == 1);
	CHECK(std::ranges::all_of(Landscape->StandInWrites, [](FIntPoint At) { return At.X >= 65 && At.Y >= 65; }));
}

TEST_CASE_FIXTURE(FHillRoad, "the shaped heights are never taken for the base")
{
	Finish(*this);
	const std::vector<double> Path = GetPathHeights(*this);
	// No merge has happened since the layer was written.
	Landscape->StandInWrites.clear();
	Actor->RefreshGround();
	RunUntilIdle();
	CHECK((Landscape->StandInWrites.empty() && GetPathHeights(*this) == Path));

	SUBCASE("with the layer shown") {}
	SUBCASE("with the layer hidden")
	{
		GetLayer().bVisible = false;
		Landscape->bStandInMergeIsDue = true;
	}
	FCountry Opened = Reopen();
	const FTouches Touches = Opened.CountTouches();
	RunUntilIdle();
	CHECK((GetPathHeights(Opened) == Path && Opened.CountTouches() == Touches));
	CHECK((!Opened.Landscape->bStandInDirty && !Opened.Actor->bStandInDirty && Opened.Actor->Warnings.IsEmpty()));

	Opened.Actor->bStandInGarbage = true;
	RunUntilIdle();
	CHECK(Opened.GetLayer().StandInHeights == FLandscapeLayer().StandInHeights);
}

TEST_CASE_FIXTURE(FHillRoad, "after sculpting, or moving the Landscape, the result is that of a fresh level")
{
	SUBCASE("in an ordinary world") {}
	SUBCASE("in a partitioned world") { World->bStandInPartitioned = true; }
	Finish(*this);
	const auto Lower = [](double X, double Y) { return 0.3 * Hills(Y, X); };
	FHillRoad Fresh;
	for (FCountry* Country : std::array<FCountry*, 2>{this, &Fresh})
	{
		Country->Sculpt(Lower);
	}
	Finish(Fresh);
	Actor->RefreshGround();
	RunUntilIdle();
	CHECK(GetMerged() == Fresh.GetMerged());

	FHillRoad Moved;
	Moved.Sculpt(Lower);
	Landscape->StandInTransform = Moved.Landscape->StandInTransform = {FQuat::Identity, {0, -9000, 0}, {100, 100, 100}};
	Finish(Moved);
	CHECK((GetMerged() == Moved.GetMerged() && GetMerged() != Fresh.GetMerged()));
}

TEST_CASE_FIXTURE(FCountry, "paint and holes go to the layer, and leave it again")
{
	Sculpt([](double X, double) { return std::clamp(X - 9000, 0.0, 2000.0); });
	auto* Gravel = StandIn::Make<ULandscapeLayerInfoObject>(L"Gravel");
	Landscape->StandInInfo.Layers = {{nullptr}, {Gravel}};
	FSplinelayZone& Tunnel = Actor->Zones.AddDefaulted_GetRef();
	Tunnel.Name = L"tunnel";
	Tunnel.bHasBelowGround = true;
	Tunnel.BelowGround = 300;
	FSplinelayLoft& Tube = Actor->Lofts.AddDefaulted_GetRef();
	Tube.Zones.Only = {L"tunnel"};
	for (const FVector2D& Corner : {FVector2D(-400, 0), FVector2D(-400, 700), FVector2D(400, 700), FVector2D(400, 0)})
	{
		Tube.Profile.AddDefaulted_GetRef().Position = Corner;
	}
	Actor->Land.bShapeTerrain = true;
	FSplinelayEarthworks& Works = Actor->Land.Terrain;
	Works.Zones.Except = Works.Holes = {L"tunnel"};
	Works.Paint = {{L"gravel", true, 1000, 200, false}};
	Finish(*this);

	const auto Weight = [&](const ULandscapeLayerInfoObject* Target, int32 X, int32 Y)
	{ return static_cast<int32>(GetLayer().StandInWeights.at(Target).at(StandIn::ToVertex(X, Y))); };
	CHECK(
		(Weight(Gravel, 50, 35) == 255 && std::abs(Weight(Gravel, 50, 36) - 128) <= 1 && Weight(Gravel, 50, 37) == 0));
	const ULandscapeLayerInfoObject* Holes = ALandscapeProxy::VisibilityLayer;
	CHECK((Weight(Holes, 95, 30) == 255 && Weight(Holes, 50, 30) == 0 && Weight(Holes, 130, 30) == 0));
	CHECK((GetHeight(130, 30) == 2000 && Actor->GetZonesAtDistance(12000) == TArray<FString>{L"tunnel"}));

	Works.Paint[0].Name = L"tar";
	Works.Holes = {};
	Finish(*this);
	CHECK((Weight(Gravel, 50, 30) == 0 && Weight(Holes, 95, 30) == 0));
	CHECK(HasWarning(*this, "no target layer tar"));
}

TEST_CASE_FIXTURE(FCountry, "pieces stand on the shaped ground, and follow it")
{
	Sculpt([](double, double) { return -600; });
	FLevel Fence(World);
	Fence.SetPoints({{5000, 3000, 100}, {6000, 3000, 100}});
	Fence.AddLayer(ESplinelayLayerMode::Line).bOnGround = true;
	Fence.Actor->MeshLayers[0].Pivot = ESplinelayPivot::Base;
	const auto GetFoot = [](const FLevel& Level)
	{
		FTransform Transform;
		Level.Get<USplinelayInstancesComponent>()[0]->GetInstanceTransform(0, Transform, true);
		return Transform.GetLocation().Z - 10;
	};
	Actor->Land.bShapeTerrain = true;
	Finish(*this);
	Finish(Fence);
	CHECK(GetFoot(Fence) == doctest::Approx(-5));

	// It keeps its place where neither the Landscape nor the road is loaded.
	const FLevel Played = Fence.Copy(EWorldType::Game);
	Played.Actor->DispatchBeginPlay();
	CHECK((GetFoot(Played) == doctest::Approx(-5) && Played.Actor->Warnings.IsEmpty()));

	Actor->bStandInGarbage = true;
	RunUntilIdle();
	CHECK(GetFoot(Fence) == doctest::Approx(-600));
}

TEST_CASE_FIXTURE(FCountry, "a pier with a cap is baked down to the ground")
{
	Sculpt([](double, double) { return -1500; });
	Actor->Lofts = {};
	Actor->Land.bShapeTerrain = true;
	Actor->Land.Terrain.Mode = ESplinelayEarthworksMode::None;
	FSplinelayLayer& Piers = AddLayer(ESplinelayLayerMode::Line);
	Piers.Step = 4000;
	Piers.bOnGround = Piers.Ground.bStretch = true;
	Piers.Ground.KeepTop = 5;
	Finish(*this);
	REQUIRE((Get<USplinelayInstancesComponent>().IsEmpty() && !Get<USplinelayChunkComponent>().IsEmpty()));
	std::set<double> Heights;
	USplinelayChunkComponent& Chunk = *Get<USplinelayChunkComponent>()[0];
	for (const FVector& Vertex : Chunk.GetProcMeshSection(Chunk.GetNumSections() - 1)->StandInPositions)
	{
		Heights.insert(Chunk.GetComponentTransform().TransformPosition(Vertex).Z);
	}
	CHECK((std::abs(*Heights.begin() + 1500) < 0.1 && std::abs(*Heights.rbegin()) < 0.1));
}

TEST_CASE_FIXTURE(FHillRoad, "in play the road has the path, the zones and the walls that it had in the editor")
{
	Actor->Land.Terrain.Reach = 100;
	AddLayer(ESplinelayLayerMode::Line).Zones.Only = {L"steep_left"};
	FSplinelayZone& Bridge = Actor->Zones.AddDefaulted_GetRef();
	Bridge.Name = L"bridge";
	Bridge.bHasAboveGround = true;
	Bridge.AboveGround = 200;
	Finish(*this);
	REQUIRE(Actor->GetPieceCount(0) > 0);

	// A game's traces meet other ground than the base.
	UWorld* Game = UWorld::CreateWorld(EWorldType::Game, false);
	Game->StandInPlanes = {{NewObject<UPrimitiveComponent>(Game->SpawnActor<ALandscapeProxy>()), 77, 0}};
	const FLevel Played = CopyInto(Game);
	const FTouches Touches = Played.CountTouches();
	Played.Actor->DispatchBeginPlay();
	Played.Actor->RefreshGround();
	RunUntilIdle();
	CHECK((Played.CountTouches() == Touches && Played.Actor->Warnings.IsEmpty()));

	std::map<std::string, int32> Counts;
	for (int32 Distance = 0; Distance < 16000; Distance += 100)
	{
		const FVector Place = Actor->GetTransformAtDistance(Distance).GetLocation();
		REQUIRE(Played.Actor->GetTransformAtDistance(Distance).GetLocation().Equals(Place, 0.01));
		const TArray<FString> Found = Actor->GetZonesAtDistance(Distance);
		REQUIRE(Played.Actor->GetZonesAtDistance(Distance).Contains(L"bridge") == Found.Contains(L"bridge"));
		for (const FString& Name : Found)
		{
			++Counts[ToText(Name)];
		}
	}
	CHECK((Counts["bridge"] > 0 && Counts["bridge"] < 100 && Counts["steep_left"] > 0 && Counts["steep_right"] > 0));
}

TEST_CASE_FIXTURE(FHillRoad, "in a partitioned world, what is not loaded keeps its earthworks")
{
	World->bStandInPartitioned = true;
	Finish(*this);
	const std::vector<uint16> Alone = GetMerged();
	// It shares tiles with the road, but no vertex.
	FLevel Lane = AddRoad({{1000, 200, 600}, {1500, 200, 700}});
	const std::vector<uint16> Both = GetMerged();
	REQUIRE(Both != Alone);

	SUBCASE("a road is unloaded")
	{
		Actor->UnregisterAllComponents();
		RunUntilIdle();
		CHECK(GetMerged() == Both);
		Lane.Actor->bStandInGarbage = true;
		RunUntilIdle();
		CHECK(GetMerged() == Alone);
	}
	SUBCASE("a road is never loaded")
	{
		const FCountry Opened = Reopen();
		RunUntilIdle();
		CHECK((Opened.GetMerged() == Both && !Opened.Landscape->bStandInDirty));
	}
	SUBCASE("a part of the Landscape under a road is unloaded")
	{
		const FTouches Touches = CountTouches();
		Landscape->StandInInfo.XYtoComponentMap.Remove({1, 0});
		RunUntilIdle();
		CHECK((GetMerged() == Both && CountTouches() == Touches && HasWarning(*this, "ground is missing")));

		MovePoint(1, {0, 500, 0});
		CHECK((!Actor->Rebuild() && HasWarning(*this, "held back") && CountTouches() == Touches));
		MovePoint(1, {0, -500, 0});
		Landscape->StandInInfo.XYtoComponentMap.Add({1, 0}, nullptr);
		RunUntilIdle();
		CHECK((GetMerged() == Both && Actor->Warnings.IsEmpty()));
	}
}

TEST_CASE_FIXTURE(FHillRoad, "in an ordinary world, opening the level clears what no road accounts for")
{
	Finish(*this);
	const std::vector<uint16> Alone = GetMerged();
	AddRoad({{14000, 15000, 0}, {16000, 15000, 0}});
	const FCountry Opened = Reopen();
	REQUIRE(Opened.GetMerged() != Alone);
	RunUntilIdle();
	CHECK(Opened.GetMerged() == Alone);
}

TEST_CASE_FIXTURE(FHillRoad, "an edit layer that is deleted is made again")
{
	World->bStandInPartitioned = true;
	Finish(*this);
	const std::vector<uint16> Shaped = GetMerged();
	Landscape->StandInLayers.RemoveAt(1);
	Landscape->bStandInMergeIsDue = true;
	SUBCASE("after the merge") { REQUIRE(IsAsSculpted()); }
	SUBCASE("before the merge") {}
	RunUntilIdle();
	CHECK(GetMerged() == Shaped);
}

TEST_CASE_FIXTURE(FHillRoad, "a Landscape that is gone keeps the road as it is, until Forget Ground")
{
	Finish(*this);
	const FTouches Touches = CountTouches();
	Landscape->bStandInGarbage = true;
	RunUntilIdle();
	CHECK((CountTouches() == Touches && HasWarning(*this, "Forget Ground")));
	Actor->ForgetGround();
	CHECK((CountTouches() != Touches && !HasWarning(*this, "Forget Ground") && HasWarning(*this, "no Landscape")));
}

TEST_CASE_FIXTURE(FCountry, "what keeps a road from shaping the land is said on it")
{
	Sculpt([](double, double) { return -600; });
	Actor->Land.bShapeTerrain = true;
	std::string Expected;
	bool bIsShaped = false;
	SUBCASE("several Landscapes")
	{
		World->SpawnActor<ALandscape>();
		Expected = "Give the tag SplinelayTerrain";
	}
	SUBCASE("a tilt")
	{
		Landscape->StandInTransform = {FRotator(1, 0, 0).Quaternion(), {0, 0, 0}, {100, 100, 100}};
		Expected = "it is tilted";
	}
	SUBCASE("no edit layers")
	{
		Landscape->bStandInHasEditLayers = false;
		Expected = "Enable Edit Layers";
	}
	SUBCASE("a slope of zero")
	{
		Actor->Land.Terrain.CutSlope = 0;
		Expected = "cut_slope";
	}
	SUBCASE("a layer above")
	{
		Landscape->CreateLayer(L"Splinelay");
		Landscape->CreateLayer(L"Water");
		Expected = "Move Splinelay to the top";
		bIsShaped = true;
	}
	SUBCASE("heights beyond 16 bits")
	{
		SetPoints({{1000, 3000, 26000}, {17000, 3000, 26000}});
		Expected = "Raise its Z scale";
		bIsShaped = true;
	}
	SUBCASE("a road that leaves the tagged Landscape")
	{
		World->SpawnActor<ALandscape>();
		Landscape->Tags = {L"SplinelayTerrain"};
		MovePoint(1, {9000, 0, 0});
		Expected = "leaves the heightmap from";
		bIsShaped = true;
	}
	Actor->Rebuild();
	RunUntilIdle();
	REQUIRE(Actor->Warnings.Num() == 1);
	CHECK_MESSAGE(HasWarning(*this, Expected), ToText(Actor->Warnings[0]));
	CHECK(IsAsSculpted() != bIsShaped);
}

TEST_CASE_FIXTURE(FHillRoad, "a cook has no Landscape module at work, and keeps all as it was saved")
{
	Finish(*this);
	IModuleInterface& Module = StandInLoadSplinelayLandscape();
	Module.ShutdownModule();
	{
		const TGuardValue<bool> Cooking(StandIn::bIsCommandlet, true);
		Module.StartupModule();
	}
	FCountry Cooked = Reopen();
	const FTouches Touches = Cooked.CountTouches();
	Finish(Cooked);
	CHECK((Cooked.CountTouches() == Touches && !Cooked.Landscape->bStandInDirty));

	Cooked.MovePoint(1, {0, 500, 0});
	Cooked.Actor->Rebuild();
	RunUntilIdle();
	CHECK((HasWarning(Cooked, "only in the editor") && !Cooked.Landscape->bStandInDirty));
	Module.StartupModule();
}

/** Two roads cross on an embankment, in a partitioned world. */
struct FRaisedCrossroads : FCountry
{
	FRaisedCrossroads() : Side(AddRoad({{9000, -3000, 0}, {9000, 9000, 0}}))
	{
		World->bStandInPartitioned = true;
		Sculpt([](double, double) { return -600; });
		Actor->Land.bShapeTerrain = true;
		Finish(*this);
		Actor->RefreshGround();
		RunUntilIdle();
		REQUIRE(!HasCornerBed(*this));
		for (FLevel* Road : {static_cast<FLevel*>(this), &Side})
		{
			Road->Actor->Land.bIsRoad = true;
			Road->Actor->Land.Road.KerbRadius = 1500;
			Finish(*Road);
		}
	}

	/** The vertex is 3 m from each road's edge, so only the junction's corner covers it. */
	static bool HasCornerBed(const FCountry& Country)
	{
		return Country.GetHeight(97, 37) <= -5 && Country.GetHeight(97, 37) > -5 - HeightStep;
	}

	FLevel Side;
};

TEST_CASE_FIXTURE(FRaisedCrossroads, "a junction's bed outlasts the unloading of a road, and goes with its deletion")
{
	CHECK(HasCornerBed(*this));
	const std::vector<uint16> Shaped = GetMerged();
	Side.Actor->UnregisterAllComponents();
	RunUntilIdle();
	CHECK((GetMerged() == Shaped));
	Side.Actor->RegisterAllComponents();
	RunUntilIdle();
	CHECK((GetMerged() == Shaped));
	Side.Actor->bStandInGarbage = true;
	RunUntilIdle();
	CHECK((!HasCornerBed(*this) && GetHeight(90, 70) == -600));
}

TEST_CASE_FIXTURE(FRaisedCrossroads, "a road that is opened alone leaves its junction's bed, until it is refreshed")
{
	const FCountry Opened = Reopen();
	RunUntilIdle();
	CHECK((Opened.GetMerged() == GetMerged()));
	Opened.Actor->RefreshAll();
	RunUntilIdle();
	CHECK(!HasCornerBed(Opened));
}

TEST_CASE_FIXTURE(FHillRoad, "roads that follow hills keep their junction and their land through a load and in a game")
{
	Actor->Land.bIsRoad = true;
	Actor->Land.Heights.MaxSlope = 30;
	Finish(*this);
	FLevel Side = AddRoad({{8000, -3000, 0}, {9000, 12000, 0}});
	Side.Actor->Land = Actor->Land;
	Finish(Side);
	const auto GetJunctions = [](const UWorld* In)
	{ return In->GetSubsystem<USplinelayRoadSubsystem>()->GetJunctions(); };
	REQUIRE(GetJunctions(World).Num() == 1);

	const FCountry Opened = Reopen();
	UWorld* Game = UWorld::CreateWorld(EWorldType::Game, false);
	const std::array<FLevel, 4> Loaded{Opened, Side.CopyInto(Opened.World), CopyInto(Game), Side.CopyInto(Game)};
	std::vector<FTouches> Before;
	std::ranges::transform(Loaded, std::back_inserter(Before), &FLevel::CountTouches);
	Opened.Actor->RerunConstructionScripts();
	Loaded[3].Actor->DispatchBeginPlay();
	RunUntilIdle();
	for (size_t Index = 0; Index < Loaded.size(); ++Index)
	{
		CAPTURE(Index);
		CHECK((Loaded[Index].CountTouches() == Before[Index] && Loaded[Index].Actor->Warnings.IsEmpty()));
		const TArray<FSplinelayJunctionInfo> Junctions = GetJunctions(Loaded[Index].Actor->GetWorld());
		REQUIRE(Junctions.Num() == 1);
		CHECK(Junctions[0].Location.Equals(GetJunctions(World)[0].Location, 1));
	}
	CHECK((Opened.GetMerged() == GetMerged()));
	Game->DestroyWorld(false);
}
