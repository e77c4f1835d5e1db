#pragma once

#include "CoreMinimal.h"
#include "SplinelayMeshSection.h"
#include "splinelay/host/settings.h"

class FSplinelayAssets;

namespace Splinelay
{
/** Its material is left empty. */
FSplinelayMeshSection ToSection(const splinelay::host::Primitive& Primitive, const FVector& Origin);

/** Lays the input out afresh, and turns all its pieces into triangles. */
TArray<FSplinelayMeshLOD> BakeMerged(
	splinelay::host::Input& Input, const FSplinelayAssets& Assets, splinelay::host::Status& OutStatus);
} // namespace Splinelay
