/* What the runtime keeps for each thread. It is in static TLS, so that the messengers reach it
 * without a call, and small, so that it fits in the room glibc leaves for dlopen(). */
#pragma once

#include "runtime/base/compiler.h"

#include <stdbool.h>
#include <stdint.h>

struct thread {
    /* Read by the messengers. */
    _Atomic uint64_t *hit_counts;
    uint32_t hit_count_limit;
    uint32_t displaced_hits;
    bool muted;

    uint32_t pool_serial;
    uintptr_t *pool_base, *pool_top, *pool_end;
    uintptr_t handoff_site; /* Where the top of the pool is being returned to, or 0. */

    const void *image_filter;
    void *image_filter_context;
    uint32_t held_ranks; /* Only where the lock order is checked. */
};

INTERNAL _Thread_local struct thread this_thread __attribute__((tls_model("initial-exec")));
