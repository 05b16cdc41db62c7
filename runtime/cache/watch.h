/* Counting and tracing, at no cost to the sends that nobody watches.
 *
 * A watched cache entry points to a watch record in place of the method's cell. The record begins
 * like a cell, so the same probe jumps through it, to a stub that notes the send and goes on:
 *
 *     slot --> | stub | cell | index | ... |
 *                        `--> | IMP |
 *
 * Written under LOCK_RUNTIME. A record stays with its class and selector for the class's life, so a
 * late reader that still holds one reaches the right method. */
#pragma once

#include "runtime/cache/table.h"
#include "runtime/cache/trace.h"

struct watch {
    imp_cell stub;
    _Atomic(imp_cell *) cell;
    uint32_t index; /* In each thread's tally. Fixed, even when the record is reused. */
    _Atomic trace_set traces;
    uint64_t total_at_reset;
    SEL selector;
    const char *class_name; /* Set before it is first traced. */
    bool is_class_method;
};

INTERNAL atomic_bool watch_is_counting;

/* What a cache entry for this cell should point to: the cell, or a record brought up to date. */
imp_cell *watch_choose_target(struct cache_state *state, SEL selector, imp_cell *cell);

/* The other way round. Needs no lock. */
imp_cell *watch_unwrap(imp_cell *target);

/* A miss is no hit, but it is traced. */
void watch_note_miss(imp_cell *target, id receiver);

/* Called by the stubs, without the lock. Returns the cell to go on to. */
imp_cell *watch_observe(struct watch *watch, id receiver);

uint64_t watch_hits(const struct watch *watch);
void watch_reset(struct watch *watch);
void watch_free_all(struct cache_state *state);
