#include "runtime/cache/trace.h"

#include "runtime/abi/selector.h"
#include "runtime/base/lock.h"
#include "runtime/base/report.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

struct objcrt_trace {
    unsigned number;
    char *class_pattern, *selector_pattern;
    struct objcrt_trace_event *ring;
    size_t capacity, oldest, count;
    uint64_t dropped;
};

static struct objcrt_trace *open_traces[OBJCRT_TRACE_LIMIT];
static trace_set matching;

static void destroy(struct objcrt_trace *trace)
{
    free(trace->class_pattern);
    free(trace->selector_pattern);
    free(trace->ring);
    free(trace);
}

struct objcrt_trace *trace_open(const char *class_pattern, const char *selector_pattern,
                                size_t capacity)
{
    unsigned number = 0;
    while (number < OBJCRT_TRACE_LIMIT && open_traces[number])
        number++;
    struct objcrt_trace *trace = number < OBJCRT_TRACE_LIMIT ? malloc(sizeof *trace) : NULL;
    if (!trace)
        return NULL;
    *trace = (struct objcrt_trace){.number = number,
                                   .class_pattern = strdup(class_pattern),
                                   .selector_pattern = strdup(selector_pattern),
                                   .ring = calloc(capacity, sizeof *trace->ring),
                                   .capacity = capacity};
    if (!trace->class_pattern || !trace->selector_pattern || !trace->ring) {
        destroy(trace);
        return NULL;
    }
    HOLD(lock_single(LOCK_TRACE));
    matching |= (trace_set)1 << number;
    return open_traces[number] = trace;
}

void trace_stop_matching(struct objcrt_trace *trace)
{
    matching &= ~((trace_set)1 << trace->number);
}

void trace_close(struct objcrt_trace *trace)
{
    HOLD(lock_single(LOCK_TRACE));
    open_traces[trace->number] = NULL;
    destroy(trace);
}

trace_set trace_match(Class cls, SEL selector)
{
    if (!matching)
        return 0;
    size_t size = strlen(class_name(cls)) + 1;
    char *signed_name = must_have(malloc(1 + size));
    signed_name[0] = '+';
    memcpy(signed_name + 1, class_name(cls), size);
    const char *name = signed_name + !class_is_meta(cls);

    trace_set matched = 0;
    for (trace_set left = matching; left; left &= left - 1) {
        const struct objcrt_trace *trace = open_traces[__builtin_ctz(left)];
        if (fnmatch(trace->class_pattern, name, 0) == 0 &&
            fnmatch(trace->selector_pattern, selector_name(selector), 0) == 0)
            matched |= (trace_set)1 << trace->number;
    }
    free(signed_name);
    return matched;
}

void trace_record(const _Atomic trace_set *traces, struct objcrt_trace_event event)
{
    event.thread = gettid();
    HOLD(lock_single(LOCK_TRACE));
    struct timespec now; /* Read under the lock, so that events are in the order of their times. */
    clock_gettime(CLOCK_REALTIME, &now);
    event.time_ns = (uint64_t)now.tv_sec * 1000000000 + now.tv_nsec;
    for (trace_set left = *traces; left; left &= left - 1) {
        struct objcrt_trace *trace = open_traces[__builtin_ctz(left)];
        if (trace->count == trace->capacity)
            trace->dropped++;
        else
            trace->ring[(trace->oldest + trace->count++) % trace->capacity] = event;
    }
}

size_t objcrt_trace_read(struct objcrt_trace *trace, struct objcrt_trace_event *events,
                         size_t capacity, uint64_t *dropped)
{
    HOLD(lock_single(LOCK_TRACE));
    size_t taken = 0;
    for (; taken < capacity && trace->count > 0; trace->count--) {
        events[taken++] = trace->ring[trace->oldest];
        trace->oldest = (trace->oldest + 1) % trace->capacity;
    }
    if (dropped) {
        *dropped = trace->dropped;
        trace->dropped = 0;
    }
    return taken;
}
