// Prints what each _init function writes: the offset and value of each four bytes that are not zero.
#include <splinelay.h>
#include <stdio.h>
#include <string.h>

static void print(const char *name, const unsigned char *bytes, size_t size) {
    printf("%s", name);
    for (size_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, bytes + offset, sizeof word);
        if (word != 0)
            printf(" %zu:%x", offset, (unsigned)word);
    }
    printf("\n");
}

#define PRINT(Type, init)                                                                                              \
    {                                                                                                                  \
        Type value;                                                                                                    \
        memset(&value, 0xaa, sizeof value);                                                                            \
        init(&value, sizeof value);                                                                                    \
        print(#Type, (const unsigned char *)&value, sizeof value);                                                     \
    }

int main(void) {
#include "structs.inc"
    return 0;
}
