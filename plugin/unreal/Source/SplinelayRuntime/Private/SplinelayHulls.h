#pragma once

#include "CoreMinimal.h"

#include <vector>

class UStaticMesh;

namespace Splinelay
{
/** The mesh's simple collision, as three floats for each corner of each hull. Round shapes get corners. */
std::vector<std::vector<float>> ReadHulls(const UStaticMesh& Mesh);
} // namespace Splinelay
