// Uses Splinelay and other.rs in one program. Each must catch its own panics and keep its own allocator.
#include <splinelay.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int32_t other_look_up(size_t index);
SplinelayStatus splinelay_panic(SplinelayError *error);

#define CHECK(condition)                                                                                               \
    if (!(condition)) {                                                                                                \
        fprintf(stderr, "line %d: %s\n", __LINE__, #condition);                                                        \
        return 1;                                                                                                      \
    }

// The block's own address stands before the memory. Only `deallocate` can free it.
static void *allocate(void *count, size_t size, size_t alignment) {
    char *block = malloc(size + alignment + sizeof block);
    char *memory = block + sizeof block;
    memory += (alignment - (uintptr_t)memory % alignment) % alignment;
    memcpy(memory - sizeof block, &block, sizeof block);
    ++*(int *)count;
    return memory;
}

static void deallocate(void *count, void *memory, size_t size, size_t alignment) {
    (void)count, (void)size, (void)alignment;
    void *block;
    memcpy(&block, (char *)memory - sizeof block, sizeof block);
    free(block);
}

int main(void) {
    // If the two shared an allocator, this would make it too late to set ours.
    CHECK(other_look_up(0) == 7)

    static int count;
    SplinelayError error;
    SplinelayAllocator allocator;
    splinelay_allocator_init(&allocator, sizeof allocator);
    allocator.allocate = allocate;
    allocator.deallocate = deallocate;
    allocator.user = &count;
    CHECK(splinelay_set_allocator(&allocator, &error) == SPLINELAY_STATUS_OK)

    CHECK(other_look_up(1000) == -1)
    CHECK(count == 0)

    SplinelayWorld *world;
    CHECK(splinelay_world_create(NULL, &world, &error) == SPLINELAY_STATUS_OK)
    CHECK(count > 0)
    splinelay_world_free(world);

    CHECK(splinelay_panic(&error) == SPLINELAY_STATUS_INTERNAL)
    CHECK(strstr(error.message, "on purpose"))
    CHECK(other_look_up(1000) == -1)
    return 0;
}
