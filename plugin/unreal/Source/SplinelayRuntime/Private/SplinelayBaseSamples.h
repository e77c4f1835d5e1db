// Takes and reads the base heights that an actor saves, for when the terrain's base is not there.
#pragma once

#include "CoreMinimal.h"
#include "SplinelaySavedBase.h"
#include "splinelay/host/engine.h"

class ISplinelayTerrain;

namespace Splinelay
{
/** Gives the corners of every cell that the layout's path crosses. */
FSplinelaySavedBase SampleBase(
	const ISplinelayTerrain& Terrain, const splinelay::host::Layout& Layout, const FTransform& SplineToWorld);
/** Whether the terrain has a height at the place of each saved sample. */
bool Covers(const ISplinelayTerrain& Terrain, const FSplinelaySavedBase& Saved);
/** Replaces the answers to the rays that a path casts at the terrain, where their cells are saved. */
void AnswerPathRays(const FSplinelaySavedBase& Saved, const splinelay::host::Rays& Rays);
} // namespace Splinelay
