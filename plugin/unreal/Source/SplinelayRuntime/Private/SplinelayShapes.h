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

/** The stored tangents are passed on, as how Unreal computes them depends on its version. With bSceneTangents only a
 * point's own tangents are, and the library computes the others. */
std::vector<splinelay::host::Point> ReadPoints(const USplineComponent& Spline, bool bSceneTangents = false);
/** Gives the points what their Point Settings say. Settings has an entry for each point, or none at all. */
void MarkPoints(const TArray<FSplinelayPointSettings>& Settings, std::vector<splinelay::host::Point>& Points);
splinelay::host::Shape ReadShape(const USplineComponent& Spline, splinelay::host::Status& OutStatus,
	const TArray<FSplinelayPointSettings>& Settings = {}, bool bSceneTangents = false);
/** The shape's points as a spline component can hold them: with their roll in their up vector. */
std::vector<splinelay::host::Point> GetUnrolledPoints(const splinelay::host::Shape& Shape);
/** Replaces the points, without their roll. It is left to the caller to close the loop, which updates the spline. */
void WritePoints(
	const std::vector<splinelay::host::Point>& After, bool bClosed, USplineComponent& Spline, bool bSceneTangents);
/** Whether a curve arrives at the point with a given tangent, which a spline component would replace by its own. */
bool LosesArriveTangent(const std::vector<splinelay::host::Point>& Points, size_t Index, bool bClosed);
} // namespace Splinelay
