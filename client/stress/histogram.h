/* Counts durations in buckets that widen with them, so a percentile is within about 3%. */
#ifndef CLIENT_STRESS_HISTOGRAM_H
#define CLIENT_STRESS_HISTOGRAM_H

#include <stdint.h>

enum { HISTOGRAM_STEP_BITS = 5, HISTOGRAM_BUCKETS = 64 << HISTOGRAM_STEP_BITS };

struct histogram {
    uint64_t counts[HISTOGRAM_BUCKETS];
    uint64_t most;
};

void histogram_add(struct histogram *histogram, uint64_t nanoseconds);
void histogram_merge(struct histogram *into, const struct histogram *from);

/* The duration that `share` of them, from 0 to 1, do not exceed. 0 if there are none. */
uint64_t histogram_percentile(const struct histogram *histogram, double share);

#endif
