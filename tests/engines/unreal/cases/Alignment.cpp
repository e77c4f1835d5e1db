// Modifiers, the settings of single points, and following the ground, on actors and presets.
#include "Country.h"

static FSplinelayShapeStep MakeRound(double Radius)
{
	FSplinelayShapeStep Step;
	Step.Kind = ESplinelayShapeStepKind::Round;
	Step.ListedKind = static_cast<int32>(Step.Kind);
	Step.Parameters = {{L"radius", L"", {Radius}}};
	return Step;
}

/** Two legs of 100 m at a right angle. */
struct FCorner : FLevel
{
	FCorner()
	{
		Actor->Spline->ClearSplinePoints(false);
		for (const FVector& Position : {FVector(0, 0, 0), FVector(10000, 0, 0), FVector(10000, 10000, 0)})
		{
			Actor->Spline->AddPoints({{0, Position, {}, {}, {}, {1, 1, 1}, ESplinePointType::Linear}}, true);
		}
		Commit();
	}

	/** An arc takes this much of the length for each unit of its radius. */
	double GetRadius(double Legs = 20000) const { return (Legs - Actor->GetLength()) / (2 - std::numbers::pi / 2); }
};

TEST_CASE_FIXTURE(FCorner, "a modifier rounds the path, and a point's own radius stays with that point")
{
	Actor->Modifiers = {MakeRound(2000)};
	Commit();
	CHECK(GetRadius() == doctest::Approx(2000).epsilon(0.002));
	CHECK(Actor->Spline->GetSplinePointsPosition().Points.Num() == 3);

	Actor->PointSettings = {{Actor->PointIds[1], false, true, 5000}};
	Commit();
	CHECK(GetRadius() == doctest::Approx(5000).epsilon(0.002));

	auto& Curves = Actor->Spline->StandInCurves;
	Curves.Position.Points.Insert({{-1000, 0, 0}, {}, {}, CIM_Linear}, 0);
	Curves.Rotation.Points.Add(Curves.Rotation.Points[0]);
	Curves.Scale.Points.Add(Curves.Scale.Points[0]);
	Commit();
	CHECK(GetRadius(21000) == doctest::Approx(5000).epsilon(0.002));

	Actor->PointSettings[0].PointId = 99;
	Actor->Rebuild();
	CHECK((HasWarning(*this, "no point has the id 99") && GetRadius(21000) < 2010));
}

TEST_CASE_FIXTURE(FCorner, "Apply Shape heeds a point's own radius")
{
	Actor->ShapeSteps = {MakeRound(2000)};
	Actor->PointSettings = {{Actor->PointIds[1], false, true, 5000}};
	Actor->ApplyShape();
	CHECK(Actor->Spline->GetSplinePointsPosition().Points.Num() > 3);
	CHECK(GetRadius() == doctest::Approx(5000).epsilon(0.002));
}

TEST_CASE_FIXTURE(FCorner, "an actor follows its preset's land and modifiers, but for what it changes")
{
	USplinelayPreset* Preset = Actor->Preset = NewObject<USplinelayPreset>(nullptr);
	Preset->Modifiers = {MakeRound(2000)};
	Preset->Land.Terrain.CutSlope = 40;
	Commit();
	CHECK((GetRadius() == doctest::Approx(2000).epsilon(0.002) && Actor->Land.Terrain.CutSlope == 40));

	Actor->Land.Terrain.CutSlope = 50;
	Preset->Modifiers = {MakeRound(3000)};
	Preset->Land.Terrain.FillSlope = 20;
	Preset->PostEditChange();
	CHECK(GetRadius() == doctest::Approx(3000).epsilon(0.002));
	CHECK((Actor->Land.Terrain.CutSlope == 50 && Actor->Land.Terrain.FillSlope == 20));

	Actor->Modifiers = {MakeRound(1000)};
	Preset->Modifiers = {MakeRound(4000)};
	Preset->PostEditChange();
	CHECK(GetRadius() == doctest::Approx(1000).epsilon(0.002));

	Actor->ApplyPreset();
	CHECK((GetRadius() == doctest::Approx(4000).epsilon(0.002) && Actor->Land.Terrain.CutSlope == 40));
}

TEST_CASE_FIXTURE(FCountry, "a path follows the ground at its grade, and a pinned point keeps its height")
{
	const auto Ramp = [](double X, double) { return 0.05 * X; };
	SUBCASE("on a Landscape") { Sculpt(Ramp); }
	SUBCASE("on a mesh")
	{
		Landscape->bStandInGarbage = true;
		AActor* Mesh = World->SpawnActor<AActor>();
		Mesh->Tags = {L"SplinelayTerrain"};
		World->StandInPlanes = {{NewObject<UPrimitiveComponent>(Mesh), 0, 0.05}};
	}
	SetPoints({{1000, 3000, 0}, {9000, 3000, 700}, {17000, 3000, 0}});
	Actor->Land.bFollowGround = true;
	Actor->Land.Heights.Lift = 30;
	Finish(*this);
	const auto GetPlace = [this](double Share)
	{ return Actor->GetTransformAtDistance(Actor->GetLength() * Share).GetLocation(); };
	CHECK(std::abs(GetPlace(0.5).Z - 480) < 2);

	Actor->PointSettings = {{Actor->PointIds[1], true}};
	Actor->Land.Heights.bHasMaxSlope = true;
	Actor->Land.Heights.MaxSlope = 1;
	Finish(*this);
	CHECK(std::abs(GetPlace(0.5).Z - 700) < 0.1);
	for (int32 Step = 0; Step < 100; ++Step)
	{
		const FVector Way = GetPlace((Step + 1) / 100.0) - GetPlace(Step / 100.0);
		REQUIRE(std::abs(Way.Z) / Way.X <= std::tan(std::numbers::pi / 180) * 1.001);
	}

	Actor->PointSettings.Add({Actor->PointIds[0], true});
	CHECK((!Actor->Rebuild() && HasWarning(*this, "the pinned points at 0.0 m and 80.0 m")));
}
