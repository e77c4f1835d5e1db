#pragma once

#include "CoreMinimal.h"
#include "SplinelayMeshSection.h"

class UStaticMesh;

namespace Splinelay
{
/** Gives a new static mesh its LODs, one slot for each material, and its triangles as collision, and builds it. */
void FillStaticMesh(UStaticMesh& Mesh, const TArray<FSplinelayMeshLOD>& LODs);
} // namespace Splinelay
