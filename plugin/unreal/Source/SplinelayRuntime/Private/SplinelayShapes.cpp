#include "SplinelayShapes.h"

#include "Components/SplineComponent.h"
#include "Math/RotationMatrix.h"
#include "SplinelayConvert.h"
#include "SplinelayModule.h"

#include <algorithm>

namespace Splinelay
{
static void ListParameters(FSplinelayShapeStep& Step)
{
	const int32 Kind = static_cast<int32>(Step.Kind);
	if (Step.ListedKind == Kind || static_cast<size_t>(Kind) >= splinelay::host::step_kinds().size())
	{
		return;
	}
	Step.ListedKind = Kind;
	Step.Parameters.Reset();
	for (const SplinelayShapeStepParameter& Known : splinelay::host::step_kinds()[Kind].parameters)
	{
		FSplinelayShapeStepParameter& Parameter = Step.Parameters.AddDefaulted_GetRef();
		Parameter.Name = ToUnreal(Known.name);
		Parameter.Description = ToUnreal(Known.description);
		for (size_t Index = 0; Index < Known.default_count; ++Index)
		{
			Parameter.Values.Add(Known.defaults[Index]);
		}
	}
}

void ListParameters(TArray<FSplinelayShapeStep>& Steps)
{
	for (FSplinelayShapeStep& Step : Steps)
	{
		ListParameters(Step);
	}
}

static bool IsDefault(const splinelay::host::StepSetting& Setting, const splinelay::host::StepKind& Kind)
{
	return std::any_of(Kind.parameters.begin(), Kind.parameters.end(),
		[&Setting](const SplinelayShapeStepParameter& Known)
		{
			return Setting.name == Known.name &&
				Setting.values == std::vector<double>(Known.defaults, Known.defaults + Known.default_count);
		});
}

static splinelay::host::Step ReadStep(const FSplinelayShapeStep& From)
{
	const std::vector<splinelay::host::StepKind>& Kinds = splinelay::host::step_kinds();
	const size_t Kind = static_cast<size_t>(From.Kind);
	splinelay::host::Step Out;
	Out.kind = Kind < Kinds.size() ? Kinds[Kind].name : "";
	Out.enabled = From.bEnabled;
	for (const FSplinelayShapeStepParameter& Parameter : From.Parameters)
	{
		const double* Values = Parameter.Values.GetData();
		splinelay::host::StepSetting Setting{ToLibrary(Parameter.Name), {Values, Values + Parameter.Values.Num()}};
		if (Kind >= Kinds.size() || !IsDefault(Setting, Kinds[Kind]))
		{
			Out.settings.push_back(MoveTemp(Setting));
		}
	}
	return Out;
}

std::vector<splinelay::host::Step> ReadSteps(const TArray<FSplinelayShapeStep>& Steps)
{
	std::vector<splinelay::host::Step> Read;
	for (const FSplinelayShapeStep& Step : Steps)
	{
		Read.push_back(ReadStep(Step));
	}
	return Read;
}

TArray<FSplinelayShapeStep> WriteSteps(const std::vector<splinelay::host::Step>& Steps)
{
	const std::vector<splinelay::host::StepKind>& Kinds = splinelay::host::step_kinds();
	TArray<FSplinelayShapeStep> Written;
	for (const splinelay::host::Step& From : Steps)
	{
		FSplinelayShapeStep& Step = Written.AddDefaulted_GetRef();
		const auto Kind = std::find_if(Kinds.begin(), Kinds.end(),
			[&From](const splinelay::host::StepKind& Known) { return From.kind == Known.name; });
		Step.Kind = static_cast<ESplinelayShapeStepKind>(Kind - Kinds.begin());
		Step.bEnabled = From.enabled;
		ListParameters(Step);
		for (FSplinelayShapeStepParameter& Parameter : Step.Parameters)
		{
			for (const splinelay::host::StepSetting& Setting : From.settings)
			{
				if (Setting.name == ToLibrary(Parameter.Name))
				{
					Parameter.Values = ToUnreal(Setting.values);
				}
			}
		}
	}
	return Written;
}

bool AreSameSteps(const TArray<FSplinelayShapeStep>& One, const TArray<FSplinelayShapeStep>& Other)
{
	using splinelay::host::Step;
	const auto IsSameSetting = [](const splinelay::host::StepSetting& A, const splinelay::host::StepSetting& B)
	{ return A.name == B.name && A.values == B.values; };
	const auto IsSameStep = [&IsSameSetting](const Step& A, const Step& B)
	{
		return A.kind == B.kind && A.enabled == B.enabled &&
			std::equal(A.settings.begin(), A.settings.end(), B.settings.begin(), B.settings.end(), IsSameSetting);
	};
	const std::vector<Step> Ours = ReadSteps(One);
	const std::vector<Step> Theirs = ReadSteps(Other);
	return std::equal(Ours.begin(), Ours.end(), Theirs.begin(), Theirs.end(), IsSameStep);
}

std::vector<splinelay::host::Point> ReadPoints(const USplineComponent& Spline, bool bSceneTangents)
{
	const FInterpCurveVector& Positions = Spline.GetSplinePointsPosition();
	const FInterpCurveQuat& Rotations = Spline.GetSplinePointsRotation();
	const FInterpCurveVector& Scales = Spline.GetSplinePointsScale();
	const FVector Up = Spline.GetDefaultUpVector(ESplineCoordinateSpace::Local);

	std::vector<splinelay::host::Point> Result;
	Result.reserve(Positions.Points.Num());
	for (int32 Index = 0; Index < Positions.Points.Num(); ++Index)
	{
		const FInterpCurvePoint<FVector>& From = Positions.Points[Index];
		splinelay::host::Point& Out = Result.emplace_back();
		Out.type = From.InterpMode == CIM_Linear						? SPLINELAY_POINT_TYPE_LINEAR
			: From.InterpMode == CIM_Constant							? SPLINELAY_POINT_TYPE_CONSTANT
			: bSceneTangents && From.InterpMode == CIM_CurveAutoClamped ? SPLINELAY_POINT_TYPE_SMOOTH
																		: SPLINELAY_POINT_TYPE_CURVE;
		Out.position = ToLibrary(From.OutVal);
		Out.has_arrive = !bSceneTangents || From.InterpMode == CIM_CurveUser || From.InterpMode == CIM_CurveBreak;
		Out.has_leave = Out.has_arrive;
		Out.arrive = ToLibrary(From.ArriveTangent);
		Out.leave = ToLibrary(From.LeaveTangent);
		// A point's rotation only tilts its up vector, which is how it rolls.
		const FQuat Rotation = Rotations.Points.IsValidIndex(Index) ? Rotations.Points[Index].OutVal : FQuat::Identity;
		Out.up = ToLibrary(Rotation.GetNormalized().RotateVector(Up));
		Out.scale = ToLibrary(Scales.Points.IsValidIndex(Index) ? Scales.Points[Index].OutVal : FVector::OneVector);
	}
	return Result;
}

static bool IsCurved(const splinelay::host::Point& Point)
{
	return Point.type == SPLINELAY_POINT_TYPE_CURVE || Point.type == SPLINELAY_POINT_TYPE_SMOOTH;
}

bool LosesArriveTangent(const std::vector<splinelay::host::Point>& Points, size_t Index, bool bClosed)
{
	const splinelay::host::Point& Point = Points[Index];
	const bool bFollowsCurve = (Index > 0 || bClosed) && IsCurved(Points[(Index + Points.size() - 1) % Points.size()]);
	return bFollowsCurve && !IsCurved(Point) && (Point.has_arrive || Point.has_leave);
}

void MarkPoints(const TArray<FSplinelayPointSettings>& Settings, std::vector<splinelay::host::Point>& Points)
{
	for (int32 Index = 0; Index < FMath::Min(Settings.Num(), static_cast<int32>(Points.size())); ++Index)
	{
		splinelay::host::Point& Out = Points[Index];
		Out.pinned = Settings[Index].bPinned;
		Out.has_radius = Settings[Index].bHasRadius;
		Out.radius = Settings[Index].bHasRadius ? Settings[Index].Radius : 0.0;
		Out.roll = Settings[Index].Roll;
		if (Settings[Index].bHasArriveTangent && !IsCurved(Out))
		{
			Out.has_arrive = true;
			Out.arrive = ToLibrary(Settings[Index].ArriveTangent);
		}
	}
}

splinelay::host::Shape ReadShape(const USplineComponent& Spline, splinelay::host::Status& OutStatus,
	const TArray<FSplinelayPointSettings>& Settings, bool bSceneTangents)
{
	std::vector<splinelay::host::Point> Points = ReadPoints(Spline, bSceneTangents);
	MarkPoints(Settings, Points);
	return splinelay::host::Shape::create(FSplinelayRuntimeModule::Get().GetLibraryWorld(), Points,
		Spline.IsClosedLoop(), ToLibrary(Spline.GetComponentTransform()), OutStatus);
}

/** The way that the spline leaves a point, or arrives at its last. */
static FVector GetHeading(const std::vector<splinelay::host::Point>& Points, size_t Index, bool bClosed)
{
	const bool bLast = !bClosed && Index > 0 && Index + 1 == Points.size();
	const size_t From = bLast ? Index - 1 : Index;
	const FVector Chord = ToUnreal(Points[(From + 1) % Points.size()].position) - ToUnreal(Points[From].position);
	const FVector Tangent = ToUnreal(bLast ? Points[Index].arrive : Points[Index].leave);
	return (Points[From].type == SPLINELAY_POINT_TYPE_LINEAR || Tangent.Size() == 0.0 ? Chord : Tangent)
		.GetSafeNormal();
}

std::vector<splinelay::host::Point> GetUnrolledPoints(const splinelay::host::Shape& Shape)
{
	constexpr double RadiansInDegree = 0.017453292519943295;
	std::vector<splinelay::host::Point> Points = Shape.points();
	for (size_t Index = 0; Index < Points.size(); ++Index)
	{
		splinelay::host::Point& Point = Points[Index];
		FVector Up = ToUnreal(Point.up).Size() > 0.0 ? ToUnreal(Point.up) : FVector(0.0, 0.0, 1.0);
		const FVector Forward = GetHeading(Points, Index, Shape.is_closed());
		const FVector Right = (Up ^ Forward).GetSafeNormal();
		if (Point.roll != 0.0 && Right.Size() > 0.0)
		{
			const double Angle = Point.roll * RadiansInDegree;
			Up = (Forward ^ Right) * FMath::Cos(Angle) + Right * FMath::Sin(Angle);
		}
		Point.up = ToLibrary(Up.GetSafeNormal());
		Point.roll = 0.0;
	}
	return Points;
}

/** Only its up vector counts. */
static FRotator GetRotation(const FVector& Up, const FVector& Heading)
{
	if (Up.IsZero() || Up.Equals(FVector(0.0, 0.0, 1.0), 1e-9))
	{
		return FRotator::ZeroRotator;
	}
	return FRotationMatrix::MakeFromZX(Up, Heading).Rotator();
}

void WritePoints(
	const std::vector<splinelay::host::Point>& After, bool bClosed, USplineComponent& Spline, bool bSceneTangents)
{
	const std::vector<splinelay::host::Point> Before = ReadPoints(Spline);
	TArray<FSplinePoint> Points;
	for (size_t Index = 0; Index < After.size(); ++Index)
	{
		const splinelay::host::Point& From = After[Index];
		FSplinePoint& Point = Points.AddDefaulted_GetRef();
		Point.InputKey = static_cast<float>(Index);
		Point.Position = ToUnreal(From.position);
		Point.ArriveTangent = ToUnreal(From.has_arrive ? From.arrive : From.leave);
		Point.LeaveTangent = ToUnreal(From.has_leave ? From.leave : From.arrive);
		Point.Rotation = GetRotation(ToUnreal(From.up), GetHeading(After, Index, bClosed));
		Point.Scale = ToUnreal(From.scale);
		Point.Type = From.type == SPLINELAY_POINT_TYPE_LINEAR			 ? ESplinePointType::Linear
			: From.type == SPLINELAY_POINT_TYPE_CONSTANT				 ? ESplinePointType::Constant
			: From.has_arrive || From.has_leave							 ? ESplinePointType::CurveCustomTangent
			: bSceneTangents && From.type == SPLINELAY_POINT_TYPE_SMOOTH ? ESplinePointType::CurveClamped
																		 : ESplinePointType::Curve;
	}

	// If the path is as it was, as after a tilt, automatic tangents stay automatic.
	bool bSamePath = Before.size() == After.size() && Spline.IsClosedLoop() == bClosed && !bSceneTangents;
	for (int32 Index = 0; bSamePath && Index < Points.Num(); ++Index)
	{
		const splinelay::host::Point& Old = Before[Index];
		bSamePath = Old.type == After[Index].type && ToUnreal(Old.position) == Points[Index].Position &&
			ToUnreal(Old.arrive) == Points[Index].ArriveTangent && ToUnreal(Old.leave) == Points[Index].LeaveTangent;
	}
	for (int32 Index = 0; bSamePath && Index < Points.Num(); ++Index)
	{
		Points[Index].Type = Spline.GetSplinePointType(Index);
	}

	Spline.SetDefaultUpVector(FVector(0.0, 0.0, 1.0), ESplineCoordinateSpace::Local);
	Spline.ClearSplinePoints(false);
	Spline.AddPoints(Points, false);
}
} // namespace Splinelay
