#pragma once

#include "CoreMinimal.h"

#include <string>

class UStaticMesh;

namespace Splinelay
{
/** Gives a mesh's first LOD as OBJ, in metres with Y up. A mesh whose triangles cannot be read becomes a box. */
std::string WriteObj(const UStaticMesh& Mesh, TArray<FString>& OutWarnings);
} // namespace Splinelay
