// Which meshes other pieces can land on. The library traces those itself, so it needs their triangles.
#pragma once

#include "CoreMinimal.h"

class ASplinelayActor;

namespace Splinelay
{
bool LandsOnSplines(const ASplinelayActor& Actor);
/** How many of its layers, from the first, its later layers or its rows land on. */
int32 CountLayersLandedOn(const ASplinelayActor& Actor);
/** The name of a mesh with collision among its first layers whose triangles cannot be read, or nothing. */
FString FindUnreadableGround(const ASplinelayActor& Actor, int32 LayerCount);
/** Whether the boxes around their points come within 100 m of each other, as seen from above. */
bool AreNear(const ASplinelayActor& Actor, const ASplinelayActor& Other);
} // namespace Splinelay
