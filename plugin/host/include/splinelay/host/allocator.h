// Gives the library and the host layer the engine's own memory.
#pragma once

#include "splinelay/host/objects.h"

namespace splinelay::host {

// Calls splinelay_set_allocator, so it must come before any other call. If that succeeds, the host layer also takes
// from this allocator all that it keeps for each instance, run, chunk, component and ray. Those blocks have at most
// 128 KiB, and so must not be refused.
Status set_allocator(const SplinelayAllocator &allocator);

} // namespace splinelay::host
