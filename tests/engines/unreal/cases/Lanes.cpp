// The junctions and lanes that a world's subsystem gives out.
#include "SplinelayProjectSettings.h"
#include "Town.h"

/** Gives the lane that runs east from the first road's start. */
static FSplinelayLane GetEastbound(USplinelayRoadSubsystem& Roads)
{
	const TArray<FSplinelayLane> Lanes = Roads.GetLanes();
	return Lanes[Lanes.IndexOfByPredicate([](const FSplinelayLane& Lane) { return Lane.Points[0].X < -3000; })];
}

TEST_CASE_FIXTURE(FTown, "a crossroads has its arms, lanes and turns in the world")
{
	for (FLevel* Road : {&High, &Cross})
	{
		Road->Actor->Spline->SetRelativeLocation({0, 1000, 300});
		Road->Commit();
	}
	REQUIRE(Roads().GetJunctions().Num() == 1);
	FSplinelayJunctionInfo Junction;
	REQUIRE(Roads().FindJunction(Roads().GetJunctions()[0].Id, Junction));
	CHECK((Junction.Location.Equals({3000, 1000, 300}, 1) && !Junction.bPlain && Junction.Islands.IsEmpty()));
	CHECK(Junction.Outline.Num() > 8);
	std::set<std::pair<const AActor*, bool>> Arms;
	for (const FSplinelayArm& Arm : Junction.Arms)
	{
		Arms.emplace(Arm.Road, Arm.bIncoming);
	}
	CHECK((Arms == decltype(Arms){{High.Actor, true}, {High.Actor, false}, {Cross.Actor, true}, {Cross.Actor, false}}));

	CHECK(Roads().GetLanes().Num() == 8 + 12);
	const FSplinelayLane Lane = GetEastbound(Roads());
	CHECK((Lane.Kind == ESplinelayLaneKind::Road && Lane.Road == High.Actor && Lane.JunctionId == 0));
	CHECK((Lane.Width == doctest::Approx(350) && Lane.Points[0].Equals({-4000, 1175, 300}, 0.01)));
	std::map<ESplinelayLaneKind, double> EndYs;
	FSplinelayLane Turn;
	for (const int64 Id : Lane.Next)
	{
		REQUIRE(Roads().FindLane(Id, Turn));
		CHECK((Turn.JunctionId == Junction.Id && !Turn.Road && Turn.Next.Num() == 1));
		CHECK(Turn.Points[0].Equals(Lane.Points[Lane.Points.Num() - 1], 0.01));
		EndYs[Turn.Kind] = Turn.Points.Last().Y;
	}
	CHECK(EndYs.at(ESplinelayLaneKind::Straight) == doctest::Approx(1175));
	CHECK((EndYs.at(ESplinelayLaneKind::Left) < 500 && EndYs.at(ESplinelayLaneKind::Right) > 1500));
	CHECK((!Roads().FindLane(1, Turn) && !Roads().FindJunction(1, Junction)));
}

TEST_CASE_FIXTURE(FTown, "traffic keeps to the project's side, or to the world's own")
{
	const FTouches Before = High.CountTouches();
	CHECK(GetEastbound(Roads()).Points[0].Y == doctest::Approx(175));
	auto* Settings = const_cast<USplinelayProjectSettings*>(GetDefault<USplinelayProjectSettings>());
	const TGuardValue<ESplinelayTraffic> Left(Settings->Traffic, ESplinelayTraffic::Left);
	CHECK(GetEastbound(Roads()).Points[0].Y == doctest::Approx(-175));
	Roads().SetTraffic(ESplinelayTraffic::Right);
	CHECK(GetEastbound(Roads()).Points[0].Y == doctest::Approx(175));
	RunUntilIdle();
	CHECK(High.CountTouches() == Before);
}

TEST_CASE_FIXTURE(FTown, "listeners hear once of each change to the roads, when it has settled")
{
	RunUntilIdle();
	std::vector<int32> Heard;
	Roads().OnRoadsChanged.StandInListener = [&] { Heard.push_back(Roads().GetJunctions().Num()); };
	FLevel Fence(World);
	Fence.AddStreet(2);
	RunUntilIdle();
	CHECK(Heard.empty());

	FLevel Side = AddRoad({-1000, 0, 0}, {-1000, 4000, 0});
	RunUntilIdle();
	Roads().SetTraffic(ESplinelayTraffic::Left);
	RunUntilIdle();
	Side.Actor->Spline->SetRelativeLocation({0, 2000, 0});
	Side.Actor->PostEditMove(false);
	RunUntilIdle();
	for (const FLevel* Each : {&High, &Cross, &Side, &Fence})
	{
		Each->Actor->bStandInGarbage = true;
	}
	CHECK(!Roads().GetJunctions()[0].Arms[0].Road);
	RunUntilIdle();
	CHECK(Heard == std::vector{2, 2, 1, 0});
}

TEST_CASE_FIXTURE(FTown, "a pasted road has lanes of its own, and leaves the original's ids alone")
{
	const int64 Original = Roads().GetJunctions()[0].Id;
	FLevel Pasted = Cross.CopyInto(World);
	Pasted.Actor->Spline->SetRelativeLocation({4000, 0, 0});
	Pasted.Commit();
	FSplinelayJunctionInfo Junction;
	CHECK((Roads().FindJunction(Original, Junction) && Junction.Location.Equals({3000, 0, 0}, 1)));
	const std::vector<int64> Ids = GetLaneIds(*World);
	CHECK(std::set(Ids.begin(), Ids.end()).size() == 14 + 24);
}
