// The shape stack, and aligning one spline to another.
#include "Level.h"
#include "splinelay.h"

struct FShaped : FLevel
{
	FShaped()
	{
		AddLayer(ESplinelayLayerMode::Line).Step = 1000;
		Commit();
	}

	/** Returns its parameters. */
	TArray<FSplinelayShapeStepParameter>& AddStep(ESplinelayShapeStepKind Kind)
	{
		Actor->ShapeSteps.AddDefaulted_GetRef().Kind = Kind;
		Actor->PostEditChange();
		return Actor->ShapeSteps.Last().Parameters;
	}

	int32 CountPoints() const { return Actor->Spline->GetSplinePointsPosition().Points.Num(); }
	FVector GetUpAt(double Distance) const
	{
		return Actor->GetTransformAtDistance(Distance).GetRotation().RotateVector({0, 0, 1});
	}
};

TEST_CASE_FIXTURE(FShaped, "a shape is previewed without touching the spline, and then applied")
{
	TArray<FSplinelayShapeStepParameter>& Ellipse = AddStep(ESplinelayShapeStepKind::Ellipse);
	REQUIRE(ToText(Ellipse[0].Name) == "radius");
	Ellipse[0].Values = {2000};
	AddStep(ESplinelayShapeStepKind::Tilt)[0].Values = {30};
	Actor->bPreviewShape = true;
	Commit();
	CHECK(Actor->GetLength() == doctest::Approx(4000 * std::numbers::pi).epsilon(0.001));
	CHECK((CountPoints() == 2 && Actor->PointIds == TArray<int64>{1, 2} && !Actor->bLoop));

	Actor->ApplyShape();
	CHECK((CountPoints() == 16 && Actor->Spline->IsClosedLoop() && !Actor->bPreviewShape));
	CHECK(Actor->GetLength() == doctest::Approx(4000 * std::numbers::pi).epsilon(0.001));
	CHECK(Actor->GetTransformAtDistance(0).GetRotation().Rotator().Roll == doctest::Approx(30));

	Actor->ShapeSteps[0].Parameters[0].Values = {-5};
	Actor->ApplyShape();
	CHECK(ToText(Actor->Warnings[0]).starts_with("steps[0].radius"));
	CHECK(CountPoints() == 16);
}

TEST_CASE("the kinds of step have the library's order")
{
	std::string Names;
	for (uint32 Index = 0; Index < splinelay_shape_step_kind_count(); ++Index)
	{
		SplinelayShapeStepKind Kind;
		splinelay_shape_step_kind(Index, &Kind, sizeof Kind, nullptr);
		Names.append(Kind.name).append(" ");
	}
	CHECK(Names ==
		"line ellipse rectangle polygon spiral lemniscate vertical_loop loop_track roller_coaster road "
		"distribute tilt ground insert_loops round bank simplify ");
}

TEST_CASE("every kind of step gives the spline what its preview showed")
{
	for (int32 Kind = 0; Kind <= static_cast<int32>(ESplinelayShapeStepKind::Simplify); ++Kind)
	{
		CAPTURE(Kind);
		FShaped Level;
		Level.SetPoints({{0, 0, 0}, {5000, 900, 0}, {12000, 0, 0}});
		Level.Actor->GetWorld()->StandInPlanes = {
			{NewObject<UPrimitiveComponent>(Level.Actor->GetWorld()->SpawnActor<ALandscapeProxy>()), -100, 0.01}};
		Level.AddStep(static_cast<ESplinelayShapeStepKind>(Kind));
		Level.Actor->bPreviewShape = true;
		Level.Commit();
		const double Length = Level.Actor->GetLength();
		std::vector<FVector> Ups(40);
		for (int32 Index = 0; Index < 40; ++Index)
		{
			Ups[Index] = Level.GetUpAt(Length * (Index + 0.5) / 40);
		}
		Level.Actor->ApplyShape();
		REQUIRE(Level.Actor->GetLength() == doctest::Approx(Length));
		for (int32 Index = 0; Index < 40; ++Index)
		{
			REQUIRE(Level.GetUpAt(Length * (Index + 0.5) / 40).Equals(Ups[Index], 0.001));
		}

		const auto& Points = Level.Actor->Spline->GetSplinePointsPosition().Points;
		CHECK((Points[0].OutVal.Z == -100) == (Kind == static_cast<int32>(ESplinelayShapeStepKind::Ground)));
		// These leave the path as it is, since it has no corner to round and no point to spare.
		using enum ESplinelayShapeStepKind;
		const bool bSamePath = TArray{Tilt, Round, Simplify}.Contains(static_cast<ESplinelayShapeStepKind>(Kind));
		CHECK((Points[0].InterpMode == CIM_CurveAuto) == bSamePath);
	}
}

TEST_CASE_FIXTURE(FShaped, "an end is aligned to another spline's start")
{
	FLevel Other;
	Other.Actor->Spline->SetRelativeTransform({FRotator(0, 60, 20).Quaternion(), {1500, 400, 50}, FVector::OneVector});
	Other.Commit();
	Actor->SplineSource = Other.Actor;
	Actor->AlignEndToSource();
	const FVector Expected = Other.Actor->GetTransformAtDistance(0).TransformPosition({50, 100, 50});
	CHECK(Actor->GetTransformAtDistance(Actor->GetLength()).TransformPosition({50, 100, 50}).Equals(Expected, 0.01));
}
