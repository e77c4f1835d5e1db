// What a game asks about the path each frame.
#include "Level.h"

#include "Components/SplineComponent.h"

#include <cmath>

TEST_CASE("curvature is that of the path in the world, under any scale")
{
	FLevel Level;
	Level.SetPoints({{0, 0, 0}, {2000, 0, 300}, {3000, 1500, 0}, {3000, 4000, 0}});
	for (const FVector& Scale : {FVector(1, 1, 1), FVector(2, 2, 2), FVector(3, 0.5, 2)})
	{
		Level.Actor->Spline->SetRelativeTransform({FRotator(0, 90, 0).Quaternion(), {50, 0, 0}, Scale});
		Level.Commit();
		const TArray<FSplinelayPathSample> Samples = Level.Actor->GetSamplesAtDistances({2499, 2500, 2501});
		REQUIRE(Samples.Num() == 3);
		const FVector Here = Samples[1].Transform.GetLocation();
		CHECK(Here.Equals(Level.Actor->GetTransformAtDistance(2500).GetLocation(), 1e-6));

		// The turn between two short chords, over their length.
		const FVector Arriving = Here - Samples[0].Transform.GetLocation();
		const FVector Leaving = Samples[2].Transform.GetLocation() - Here;
		const double Turn = (Leaving.GetSafeNormal() - Arriving.GetSafeNormal()).Size();
		const FSplinelayPathSample Sample = Level.Actor->GetSampleAtDistance(2500);
		const double Curvature = std::hypot(Sample.SidewaysCurvature, Sample.VerticalCurvature);
		CHECK(Curvature * (Arriving.Size() + Leaving.Size()) / 2 / Turn == doctest::Approx(1).epsilon(1e-3));
		CHECK(Sample.SidewaysCurvature > 0);
		CHECK(Sample.VerticalCurvature < 0);
	}
}

TEST_CASE("channels and zones are answered by name")
{
	FLevel Level;
	Level.Actor->Zones = {{L"pit", {MakeRange(100, 400)}}, {L"wet", {MakeRange(400, 400)}}};
	Level.Actor->Channels = {{L"grip", {{{}, 1}, {{ESplinelayStationKind::FromEnd}, 3}}}};
	Level.Commit();
	CHECK(Level.Actor->GetChannelValue(L"grip", 500) == doctest::Approx(2));
	CHECK(Level.Actor->GetChannelValues(L"grip", {2000, 0})[1] == 1);
	CHECK(Level.Actor->GetZonesAtDistance(50).IsEmpty());
	CHECK(Level.Actor->GetZonesAtDistance(450).Num() == 2);
	CHECK(ToText(Level.Actor->GetZonesAtDistance(500)[0]) == "wet");
	CHECK(LogSplinelay.Warning.empty());

	CHECK(Level.Actor->GetChannelValue(L"grab", 500) == 0);
	CHECK(Level.Actor->GetSampleAtDistance(NAN).SidewaysCurvature == 0);
	REQUIRE(LogSplinelay.Warning.size() == 2);
	CHECK(LogSplinelay.Warning[0].find("no channel named \"grab\"") != std::string::npos);
}

TEST_CASE("a follower keeps its side of a hairpin, in the world")
{
	FLevel Level;
	Level.Commit();
	CHECK(Level.Actor->FollowLocation({300, 50, 0}) == doctest::Approx(300));
	Level.Actor->Spline->ClearSplinePoints(false);
	for (const FVector& Corner : TArray<FVector>{{0, 0, 0}, {100000, 0, 0}, {100000, 1000, 0}, {0, 1000, 0}})
	{
		FSplinePoint Point;
		Point.Position = Corner;
		Point.Type = ESplinePointType::Linear;
		Level.Actor->Spline->AddPoints({Point}, true);
	}
	Level.Actor->Spline->SetRelativeTransform({FRotator(0, 90, 0).Quaternion(), {50, 0, 0}, FVector::OneVector});
	Level.Commit();
	const FVector Car(-850, 50000, 0);
	CHECK(Level.Actor->FollowLocation(Car, 49000) == doctest::Approx(50000));
	CHECK(Level.Actor->FollowLocation(Car, 49000, 500) == doctest::Approx(151000));
	const TArray<double> Found = Level.Actor->FollowLocations({Car, Car}, {49000.0});
	REQUIRE(Found.Num() == 2);
	CHECK(Found[0] == doctest::Approx(50000));
	CHECK(Found[1] == doctest::Approx(151000));
}
