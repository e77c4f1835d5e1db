// One hash of all that a part of the test reads from the library, and the checks that the parts share.
#ifndef DIGEST_H
#define DIGEST_H

#include <splinelay.h>

typedef struct Digest {
    uint64_t hash;
    uint64_t bytes;
} Digest;

// With `is_listed`, each word is also printed under its name, for `diff`.
void digest_start(int is_listed);
Digest digest_finish(void);

// The bytes must mean the same on every platform: no pointer, size_t or padding. All are little-endian.
void put_bytes(const char *name, const void *bytes, size_t count);
void put_text(const char *name, const char *text);
// Says in a listing where the next values come from.
void heading(const char *name, uint32_t index);

// The header has no padding, so a struct without pointers is all fields.
#define PUT(value) put_bytes(#value, &(value), sizeof(value))
#define PUT_ARRAY(values, count) put_bytes(#values, values, (size_t)(count) * sizeof *(values))
// The fields of a struct that come before its first pointer.
#define PUT_BEFORE(value, pointer) put_bytes(#value, &(value), (size_t)((char *)&(value).pointer - (char *)&(value)))
#define PUT_TEXT(text) put_text(#text, text)
void put_number(const char *name, double number);
#define PUT_NUMBER(number) put_number(#number, number)

extern SplinelayError error;

// These end the program if they fail. OK also checks that the call left the floating-point mode as it was.
void check(int holds, const char *what, const char *file, int line);
void check_status(SplinelayStatus status, const char *file, int line);
#define CHECK(condition) check((condition) != 0, #condition, __FILE__, __LINE__)
#define OK(call) check_status(call, __FILE__, __LINE__)
#define INIT(name, variable) splinelay_##name##_init(&(variable), sizeof(variable))
#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// Never null. It is not zeroed, but filled with bytes that differ from call to call, so that what the library
// leaves unwritten changes the hash.
void *room_for(size_t count, size_t size);

#endif
