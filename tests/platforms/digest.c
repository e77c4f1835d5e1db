#include "digest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "float_mode.h"

SplinelayError error;
static Digest digest;
static int is_listing;

void digest_start(int is_listed) {
    digest = (Digest){0, 0};
    is_listing = is_listed;
}

Digest digest_finish(void) {
    return digest;
}

// Each step is one to one, so a single wrong word always shows.
static void mix(uint32_t word) {
    digest.hash = (digest.hash ^ word) * 0x9e3779b97f4a7c15U + 1;
    digest.hash ^= digest.hash >> 29;
}

void put_bytes(const char *name, const void *bytes, size_t count) {
    for (size_t at = 0; at < count; at += 4) {
        uint32_t word = 0;
        if (count - at >= 4) {
            memcpy(&word, (const char *)bytes + at, 4);
        } else {
            memcpy(&word, (const char *)bytes + at, count - at);
        }
        mix(word);
        if (is_listing) {
            printf("%s +%lu %08lx\n", name, (unsigned long)at, (unsigned long)word);
        }
    }
    mix((uint32_t)count);
    digest.bytes += count;
}

void put_text(const char *name, const char *text) {
    CHECK(text != NULL);
    const int was_listing = is_listing;
    if (is_listing) {
        printf("%s %s\n", name, text);
    }
    is_listing = 0;
    put_bytes(name, text, strlen(text));
    is_listing = was_listing;
}

void put_number(const char *name, double number) {
    put_bytes(name, &number, sizeof number);
}

void heading(const char *name, uint32_t index) {
    if (is_listing) {
        printf("# %s %lu\n", name, (unsigned long)index);
    }
}

void check(int holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
        exit(EXIT_FAILURE);
    }
}

void check_status(SplinelayStatus status, const char *file, int line) {
    check(status == SPLINELAY_STATUS_OK, error.message, file, line);
    check(float_mode_is_intact(), "the host's floating-point mode is restored", file, line);
}

void *room_for(size_t count, size_t size) {
    static unsigned calls;
    void *room = malloc(count * size + 1);
    CHECK(room != NULL);
    return memset(room, (int)(++calls % 251), count * size);
}
