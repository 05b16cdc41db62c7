#include "client/stress/histogram.h"

enum { STEPS = 1 << HISTOGRAM_STEP_BITS };

/* Each doubling has STEPS buckets. Below 2 * STEPS, each value has its own. */
static unsigned bucket_of(uint64_t value)
{
    unsigned shift = 63 - __builtin_clzll(value | STEPS) - HISTOGRAM_STEP_BITS;
    return shift * STEPS + (unsigned)(value >> shift);
}

static uint64_t top_of(unsigned bucket)
{
    unsigned shift = bucket < STEPS ? 0 : bucket / STEPS - 1;
    return ((uint64_t)(bucket - shift * STEPS + 1) << shift) - 1;
}

void histogram_add(struct histogram *histogram, uint64_t nanoseconds)
{
    if (nanoseconds > histogram->most)
        histogram->most = nanoseconds;
    histogram->counts[bucket_of(nanoseconds)]++;
}

void histogram_merge(struct histogram *into, const struct histogram *from)
{
    if (from->most > into->most)
        into->most = from->most;
    for (unsigned bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++)
        into->counts[bucket] += from->counts[bucket];
}

uint64_t histogram_percentile(const struct histogram *histogram, double share)
{
    uint64_t total = 0, seen = 0;
    for (unsigned bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++)
        total += histogram->counts[bucket];
    for (unsigned bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++) {
        seen += histogram->counts[bucket];
        if (seen && (double)seen >= share * (double)total)
            return top_of(bucket) < histogram->most ? top_of(bucket) : histogram->most;
    }
    return 0;
}
