// Spline components, to and from the library's shapes.
#pragma once

#include "CoreMinimal.h"
#include "SplinelayPointSettings.h"
#include "SplinelayShapeStep.h"
#include "splinelay/host/shape.h"

class USplineComponent;

namespace Splinelay
{
/** Gives each step its kind's parameters, with their defaults, unless it has them already. */
void ListParameters(TArray<FSplinelayShapeStep>& Steps);
/** Leaves out the parameters that have their defaults, so that a file does not spell them out. */
std::vector<splinelay::host::Step> ReadSteps(const TArray<FSplinelayShapeStep>& Steps);
/** Gives the steps with all their parameters listed. */
TArray<FSplinelayShapeStep> WriteSteps(const std::vector<splinelay::host::Step>& Steps);
bool AreSameSteps(const TArray<FSplinelayShapeStep>& One, const TArray<FSplinelayShapeStep>& Other);

/** The stored tangents are passed on: how Unreal computes them depends on its version. */
std::vector<splinelay::host::Point> ReadPoints(const USplineComponent& Spline);
/** Gives the points their pins and radii. Settings has an entry for each point, or none at all. */
void MarkPoints(const TArray<FSplinelayPointSettings>& Settings, std::vector<splinelay::host::Point>& Points);
splinelay::host::Shape ReadShape(const USplineComponent& Spline, splinelay::host::Status& OutStatus,
	const TArray<FSplinelayPointSettings>& Settings = {});
/** The shape's points as a spline component can hold them: with their roll in their up vector. */
std::vector<splinelay::host::Point> GetUnrolledPoints(const splinelay::host::Shape& Shape);
/** Replaces the points, but leaves it to the caller to close the loop, which updates the spline. */
void WritePoints(const splinelay::host::Shape& Shape, USplineComponent& Spline);
} // namespace Splinelay
