#include "splinelay/host/allocator.h"

#include "bulk.h"

#include <cstdio>
#include <cstdlib>

namespace splinelay::host {
namespace {

// The library accepts an allocator only before the first world is made, so no block is older than this.
SplinelayAllocator engine_allocator{};

} // namespace

Status set_allocator(const SplinelayAllocator &allocator) {
    Status status;
    status.status = splinelay_set_allocator(&allocator, &status);
    if (status.ok()) {
        engine_allocator = allocator;
    }
    return status;
}

void *bulk::allocate_bytes(size_t size, size_t alignment) {
    if (engine_allocator.allocate == nullptr) {
        return ::operator new(size);
    }
    void *block = engine_allocator.allocate(engine_allocator.user, size, alignment);
    if (block == nullptr) {
        std::fprintf(stderr, "splinelay: the allocator refused %zu bytes that the host layer needs\n", size);
        std::abort();
    }
    return block;
}

void bulk::free_bytes(void *block, size_t size, size_t alignment) {
    if (engine_allocator.allocate == nullptr) {
        ::operator delete(block);
    } else {
        engine_allocator.deallocate(engine_allocator.user, block, size, alignment);
    }
}

} // namespace splinelay::host
