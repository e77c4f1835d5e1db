// Spline components, to and from the library's shapes.
#pragma once

#include "CoreMinimal.h"
#include "SplinelayShapeStep.h"
#include "splinelay/host/shape.h"

class USplineComponent;

namespace Splinelay
{
/** Gives a step its kind's parameters, with their defaults, unless it has them already. */
void ListParameters(FSplinelayShapeStep& Step);
splinelay::host::Step ReadStep(const FSplinelayShapeStep& From);

/** The stored tangents are passed on: how Unreal computes them depends on its version. */
std::vector<splinelay::host::Point> ReadPoints(const USplineComponent& Spline);
splinelay::host::Shape ReadShape(const USplineComponent& Spline, splinelay::host::Status& OutStatus);
/** The shape's points as a spline component can hold them: with their roll in their up vector. */
std::vector<splinelay::host::Point> GetUnrolledPoints(const splinelay::host::Shape& Shape);
/** Replaces the points, but leaves it to the caller to close the loop, which updates the spline. */
void WritePoints(const splinelay::host::Shape& Shape, USplineComponent& Spline);
} // namespace Splinelay
