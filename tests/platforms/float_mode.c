#include "float_mode.h"

#include <stdint.h>

#if defined(__x86_64__)
#include <xmmintrin.h>

// MXCSR, without its sticky exception flags.
static const uint64_t WORDS[] = {0x1f80, 0x9fc0, 0x5f80, 0x1900};

static uint64_t read_word(void) {
    return _mm_getcsr() & 0xffc0;
}

static void write_word(uint64_t word) {
    _mm_setcsr((unsigned)word);
}
#elif defined(__aarch64__)
// FPCR. Most processors ignore the bits for traps.
static const uint64_t WORDS[] = {0, 1 << 24, 1 << 22, 7 << 8};

static uint64_t read_word(void) {
    uint64_t word;
    __asm__ volatile("mrs %0, fpcr" : "=r"(word));
    return word;
}

static void write_word(uint64_t word) {
    __asm__ volatile("msr fpcr, %0" : : "r"(word));
}
#else
// WebAssembly has one mode.
static const uint64_t WORDS[] = {0, 1, 2, 3};

static uint64_t read_word(void) {
    return 0;
}

static void write_word(uint64_t word) {
    (void)word;
}
#endif

static FloatMode wanted;

int float_mode_set(FloatMode mode) {
    wanted = mode;
    write_word(WORDS[mode]);
    return float_mode_is_intact();
}

int float_mode_is_intact(void) {
    return read_word() == WORDS[wanted];
}

static int call_in(FloatMode mode, void (*job)(void *), void *user) {
    const uint64_t before = read_word();
    write_word(WORDS[mode]);
    job(user);
    const int is_intact = read_word() == WORDS[mode];
    write_word(before);
    return is_intact;
}

int float_mode_lend(void (*job)(void *), void *user) {
    return call_in(wanted, job, user);
}

void float_mode_suspend(void (*job)(void *), void *user) {
    call_in(FLOAT_STANDARD, job, user);
}
