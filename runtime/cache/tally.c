#include "runtime/cache/tally.h"

#include "runtime/base/lock.h"
#include "runtime/base/report.h"
#include "runtime/base/thread.h"

#include <pthread.h>
#include <stdlib.h>

struct tally {
    struct tally *next;
    _Atomic uint64_t *counts;
    uint32_t limit;
};

enum { FIRST_LIMIT = TUNABLE(256, CACHE_LINE / sizeof(uint64_t)) };

static struct tally ended_threads; /* The head of the list. */
static pthread_key_t own_tally;

static void grow_past(struct tally *tally, uint32_t index)
{
    uint32_t limit = tally->limit ? tally->limit : FIRST_LIMIT;
    while (limit <= index)
        limit *= 2;
    if (limit == tally->limit)
        return;
    _Atomic uint64_t *counts = must_have(aligned_alloc(CACHE_LINE, limit * sizeof *counts));
    for (uint32_t i = 0; i < limit; i++)
        atomic_init(&counts[i], i < tally->limit ? tally->counts[i] : 0);
    free(tally->counts);
    tally->counts = counts;
    tally->limit = limit;
}

static void retire(void *pointer)
{
    struct tally *tally = pointer;
    HOLD_RUNTIME_LOCK();
    grow_past(&ended_threads, tally->limit - 1);
    for (uint32_t i = 0; i < tally->limit; i++) {
        if (tally->counts[i])
            ended_threads.counts[i] += tally->counts[i];
    }
    struct tally *before = &ended_threads;
    while (before->next != tally)
        before = before->next;
    before->next = tally->next;
    this_thread.hit_count_limit = 0;
    free(tally->counts);
    free(tally);
}

void tally_start(void)
{
    pthread_key_create(&own_tally, retire);
}

static void make_room(uint32_t index)
{
    HOLD_RUNTIME_LOCK();
    struct tally *tally = pthread_getspecific(own_tally);
    if (!tally) {
        tally = must_calloc(1, sizeof *tally);
        tally->next = ended_threads.next;
        ended_threads.next = tally;
        pthread_setspecific(own_tally, tally);
    }
    grow_past(tally, index);
    this_thread.hit_counts = tally->counts;
    this_thread.hit_count_limit = tally->limit;
}

void tally_add_one(uint32_t index)
{
    if (index >= this_thread.hit_count_limit)
        make_room(index);
    atomic_fetch_add_explicit(&this_thread.hit_counts[index], 1, memory_order_relaxed);
}

uint64_t tally_total(uint32_t index)
{
    uint64_t total = 0;
    for (const struct tally *tally = &ended_threads; tally; tally = tally->next) {
        if (index < tally->limit)
            total += atomic_load_explicit(&tally->counts[index], memory_order_relaxed);
    }
    return total;
}
