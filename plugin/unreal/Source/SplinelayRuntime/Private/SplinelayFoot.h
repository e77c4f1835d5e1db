// A piece stands on the ground by the lowest part of its mesh, as a tree does by its trunk. The library finds that part
// from triangles, which a packaged game cannot read, so it is given one triangle that has the same lowest part.
#pragma once

#include "CoreMinimal.h"
#include "SplinelaySavedBase.h"
#include "splinelay/host/objects.h"

#include <array>
#include <optional>

namespace Splinelay
{
/** These are two opposite corners of the lowest part's box and the highest vertex, in the mesh's own space. */
using FFoot = std::array<float, 9>;

std::optional<FFoot> FindFoot(const std::vector<splinelay::host::MeshPart>& Parts, const FTransform& MeshToPiece);
std::optional<FFoot> FindSavedFoot(const FSplinelaySavedFeet& Saved, SplinelayHandle Mesh);
/** The part points into the foot. */
splinelay::host::MeshPart MakeFootPart(const FFoot& Foot);
} // namespace Splinelay
