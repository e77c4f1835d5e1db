#pragma once

#include "CoreMinimal.h"
#include "splinelay/host/engine.h"

class FSplinelayAssets;
class UPrimitiveComponent;

namespace Splinelay
{
/** Sets the mesh, materials, collision, decals, shadows and cull distance of any of our mesh components. */
void ApplyStyle(UPrimitiveComponent& Component, const splinelay::host::Style& Style, const FSplinelayAssets& Assets);
} // namespace Splinelay
