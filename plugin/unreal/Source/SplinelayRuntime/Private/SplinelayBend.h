#pragma once

#include "CoreMinimal.h"
#include "splinelay.h"

class USplineMeshComponent;

namespace Splinelay
{
/** Makes a spline mesh component show a segment of a mesh that has been scaled, turned and moved by MeshToPiece. */
void Bend(USplineMeshComponent& Component, const SplinelaySegment& Segment, const FTransform& MeshToPiece);
} // namespace Splinelay
