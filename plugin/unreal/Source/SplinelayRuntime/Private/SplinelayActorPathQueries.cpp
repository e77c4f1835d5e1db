// The Blueprint queries that a game calls each frame. They answer from the last good rebuild, and give one answer for
// each question also after a failure, so that a Blueprint can index them.
#include "SplinelayActor.h"

#include "Components/SplineComponent.h"
#include "SplinelayConvert.h"
#include "SplinelayLog.h"
#include "SplinelayState.h"
#include "splinelay/host/queries.h"

namespace Splinelay::PathQueries
{
/** A spline of no length is no mistake of the caller's, and already has a warning on the actor. */
static void WarnIfFailed(const ASplinelayActor& Actor, const splinelay::host::Status& Status)
{
	if (!Status.ok() && Actor.GetLength() > 0.0)
	{
		UE_LOG(LogSplinelay, Warning, TEXT("%s: %s"), *Actor.GetActorNameOrLabel(), *ToUnreal(Status.message));
	}
}

static std::vector<double> ToVector(const TArray<double>& Values)
{
	return std::vector<double>(Values.GetData(), Values.GetData() + Values.Num());
}

static double Dot(const FVector& A, const FVector& B)
{
	return A.X * B.X + A.Y * B.Y + A.Z * B.Z;
}

/** The actor's scale changes the radii, and an uneven one also shears the frame, which is then squared up again. */
static FSplinelayPathSample ToWorld(const SplinelaySample& Sample, const FTransform& SplineToWorld)
{
	const FTransform Local = ToUnreal(Sample.transform);
	const auto InWorld = [&](const FVector& Vector)
	{ return SplineToWorld.TransformVector(Local.GetRotation().RotateVector(Vector)); };
	const FVector Velocity = InWorld(FVector(1.0, 0.0, 0.0));
	const FVector Acceleration = InWorld(FVector(0.0, Sample.sideways_curvature, Sample.vertical_curvature));

	const FVector Forward = Velocity.GetSafeNormal();
	const FVector ShearedRight = InWorld(FVector(0.0, 1.0, 0.0));
	const FVector Right = (ShearedRight - Forward * Dot(ShearedRight, Forward)).GetSafeNormal();
	const FVector ShearedUp = InWorld(FVector(0.0, 0.0, 1.0));
	const FVector Up = (ShearedUp - Forward * Dot(ShearedUp, Forward) - Right * Dot(ShearedUp, Right)).GetSafeNormal();

	FSplinelayPathSample Out;
	Out.Transform = Local * SplineToWorld;
	if (const double SpeedSquared = Dot(Velocity, Velocity); SpeedSquared > 0.0)
	{
		Out.SidewaysCurvature = Dot(Acceleration, Right) / SpeedSquared;
		Out.VerticalCurvature = Dot(Acceleration, Up) / SpeedSquared;
	}
	return Out;
}
} // namespace Splinelay::PathQueries

FSplinelayPathSample ASplinelayActor::GetSampleAtDistance(double Distance) const
{
	return GetSamplesAtDistances(TArray<double>{Distance})[0];
}

TArray<FSplinelayPathSample> ASplinelayActor::GetSamplesAtDistances(const TArray<double>& Distances) const
{
	using namespace Splinelay::PathQueries;
	splinelay::host::Status Status;
	std::vector<SplinelaySample> Local;
	if (State)
	{
		Local = splinelay::host::sample(State->Host.layout(), ToVector(Distances), Status);
	}
	WarnIfFailed(*this, Status);
	Local.resize(static_cast<size_t>(Distances.Num()), {Splinelay::ToLibrary(FTransform::Identity), 0.0, 0.0});

	TArray<FSplinelayPathSample> Samples;
	Samples.Reserve(Distances.Num());
	for (const SplinelaySample& Sample : Local)
	{
		Samples.Add(ToWorld(Sample, Spline->GetComponentTransform()));
	}
	return Samples;
}

double ASplinelayActor::GetChannelValue(const FString& Channel, double Distance) const
{
	return GetChannelValues(Channel, TArray<double>{Distance})[0];
}

TArray<double> ASplinelayActor::GetChannelValues(const FString& Channel, const TArray<double>& Distances) const
{
	using namespace Splinelay::PathQueries;
	splinelay::host::Status Status;
	std::vector<double> Values;
	if (State)
	{
		Values = splinelay::host::channel_values(
			State->Host.layout(), Splinelay::ToLibrary(Channel), ToVector(Distances), Status);
	}
	WarnIfFailed(*this, Status);
	Values.resize(static_cast<size_t>(Distances.Num()));
	return Splinelay::ToUnreal(Values);
}

TArray<FString> ASplinelayActor::GetZonesAtDistance(double Distance) const
{
	TArray<FString> Found;
	if (!State)
	{
		return Found;
	}
	std::vector<std::string> Names;
	for (const FSplinelayZone& Zone : Zones)
	{
		Names.push_back(Splinelay::ToLibrary(Zone.Name));
	}
	if (Land.bShapeTerrain)
	{
		Names.insert(
			Names.end(), std::begin(splinelay::host::steep_zone_names), std::end(splinelay::host::steep_zone_names));
	}
	if (Land.bIsRoad)
	{
		Names.insert(Names.end(), std::begin(splinelay::host::approach_zone_names),
			std::end(splinelay::host::approach_zone_names));
	}
	splinelay::host::Status Status;
	for (const std::string& Name : splinelay::host::zones_at(State->Host.layout(), Names, Distance, Status))
	{
		Found.Add(Splinelay::ToUnreal(Name));
	}
	Splinelay::PathQueries::WarnIfFailed(*this, Status);
	return Found;
}

double ASplinelayActor::FollowLocation(const FVector& WorldLocation, double LastDistance, double Margin) const
{
	TArray<FVector> WorldLocations;
	WorldLocations.Add(WorldLocation);
	return FollowLocations(WorldLocations, TArray<double>{LastDistance}, Margin)[0];
}

TArray<double> ASplinelayActor::FollowLocations(
	const TArray<FVector>& WorldLocations, const TArray<double>& LastDistances, double Margin) const
{
	using namespace Splinelay::PathQueries;
	std::vector<SplinelayVec3> Positions;
	for (const FVector& Location : WorldLocations)
	{
		Positions.push_back(Splinelay::ToLibrary(Spline->GetComponentTransform().InverseTransformPosition(Location)));
	}
	std::vector<double> Distances = ToVector(LastDistances);
	splinelay::host::Status Status;
	splinelay::host::follow(
		State ? State->Host.layout() : splinelay::host::Layout(), Positions, Margin, Distances, Status);
	WarnIfFailed(*this, Status);
	return Splinelay::ToUnreal(Distances);
}
