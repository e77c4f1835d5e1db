#pragma once

#include "CoreMinimal.h"
#include "splinelay/host/engine.h"

class UWorld;

namespace Splinelay
{
/** Answers the library's rays with line traces. They pass through all that Splinelay actors made. */
void Trace(const UWorld& World, const splinelay::host::Rays& Rays);
} // namespace Splinelay
