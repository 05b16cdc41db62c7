/* A case makes its own fixtures, and times only what it is about. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Returns nanoseconds for each operation, or bytes for each item. */
typedef double (*case_function)(size_t scale);

void case_register(const char *name, case_function function);

#define CASE(name)                                                                                 \
    static double case_##name(size_t scale);                                                       \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        case_register(#name, case_##name);                                                         \
    }                                                                                              \
    static double case_##name(size_t scale __attribute__((unused)))

double now_ns(void);
double resident_bytes(void);
uint32_t next_random(void);

/* Makes threads that run the same case time the same stretch. */
void keep_in_step(void);

enum { BATCHES = 15 };

/* Sets `best` to the time of one run of the statement, in the fastest of several batches. */
#define TIME(best, runs_a_batch, ...)                                                              \
    double best = 1e18;                                                                            \
    for (int batch = 0; batch < BATCHES; batch++) {                                                \
        keep_in_step();                                                                            \
        double start = now_ns();                                                                   \
        for (size_t run = 0; run < (runs_a_batch); run++) {                                        \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
        double each = (now_ns() - start) / (double)(runs_a_batch);                                 \
        (best) = each < (best) ? each : (best);                                                    \
    }

/* A value that the compiler knows nothing about. */
#define HIDE(variable) __asm__ volatile("" : "+r"(variable))
