// Floating-point modes that an engine's threads may be in.
//
// The whole test runs in the mode, so its own arithmetic must be exact: whole numbers, and powers of two.
#ifndef FLOAT_MODE_H
#define FLOAT_MODE_H

typedef enum FloatMode {
    FLOAT_STANDARD,
    // Flush-to-zero and denormals-are-zero.
    FLOAT_FLUSH,
    FLOAT_ROUND_UP,
    // Invalid operations, divisions by zero and overflows end the program.
    FLOAT_TRAP,
} FloatMode;

// Sets the thread's mode, and returns zero if the processor has no such mode.
int float_mode_set(FloatMode mode);
// Whether the thread is in the mode that was last set.
int float_mode_is_intact(void);
// Calls `job` in the mode that was last set, as on another of the host's threads. Returns whether it left that intact.
int float_mode_lend(void (*job)(void *), void *user);
// Calls `job` in the standard mode.
void float_mode_suspend(void (*job)(void *), void *user);

#endif
