#include "runtime/cache/watch.h"

#include "runtime/asm/messenger.h"
#include "runtime/base/arena.h"
#include "runtime/base/intern.h"
#include "runtime/base/thread.h"
#include "runtime/cache/tally.h"

#include <assert.h>
#include <errno.h>

static_assert(offsetof(struct watch, cell) == WATCH_CELL, "");
static_assert(offsetof(struct watch, index) == WATCH_INDEX, "");

atomic_bool watch_is_counting;
static struct arena_pool records = {.record_size = sizeof(struct watch)};

static struct watch *create(Class cls, SEL selector)
{
    static uint32_t last_index;
    struct watch *watch = arena_pool_take(&records);
    if (watch->index == 0)
        watch->index = ++last_index;
    watch->selector = selector;
    watch->class_name = NULL;
    watch->is_class_method = class_is_meta(cls);
    watch_reset(watch);
    return watch;
}

imp_cell *watch_choose_target(struct cache_state *state, SEL selector, imp_cell *cell)
{
    trace_set traces = trace_match(state->cls, selector);
    bool wanted = traces || watch_is_counting;
    struct watch *watch = map_get(&state->watches, (uintptr_t)selector);
    if (!watch && !wanted)
        return cell;
    if (!watch)
        watch = map_put(&state->watches, (uintptr_t)selector)->value = create(state->cls, selector);
    if (traces && !watch->class_name)
        watch->class_name = intern_text(class_name(state->cls));
    watch->cell = cell;
    watch->traces = traces;
    watch->stub = traces ? messenger_observe_hit : messenger_count_hit;
    return wanted ? &watch->stub : cell;
}

static struct watch *as_watch(imp_cell *target)
{
    IMP first_word = atomic_load_explicit(target, memory_order_acquire);
    bool is_stub = first_word == messenger_count_hit || first_word == messenger_observe_hit;
    return is_stub ? (struct watch *)target : NULL;
}

imp_cell *watch_unwrap(imp_cell *target)
{
    struct watch *watch = as_watch(target);
    return watch ? watch->cell : target;
}

static void trace_send(struct watch *watch, id receiver)
{
    if (!watch->traces)
        return;
    trace_record(&watch->traces,
                 (struct objcrt_trace_event){.class_name = watch->class_name,
                                             .is_class_method = watch->is_class_method,
                                             .selector = watch->selector,
                                             .receiver = (uintptr_t)receiver});
}

void watch_note_miss(imp_cell *target, id receiver)
{
    struct watch *watch = as_watch(target);
    if (watch)
        trace_send(watch, receiver);
}

imp_cell *watch_observe(struct watch *watch, id receiver)
{
    imp_cell *cell = watch->cell; /* First: it orders the reads of the record's other fields. */
    if (this_thread.muted)
        return cell;
    int saved_errno = errno;
    if (watch_is_counting)
        tally_add_one(watch->index);
    trace_send(watch, receiver);
    errno = saved_errno;
    return cell;
}

uint64_t watch_hits(const struct watch *watch)
{
    return watch ? tally_total(watch->index) - watch->total_at_reset : 0;
}

void watch_reset(struct watch *watch)
{
    watch->total_at_reset = tally_total(watch->index);
}

void watch_free_all(struct cache_state *state)
{
    MAP_FOR_EACH (entry, &state->watches)
        arena_pool_give_back(&records, entry->value);
    map_clear(&state->watches);
}
