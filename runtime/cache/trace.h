/* The running traces, each with its patterns and its ring of events. A set of them is a bit mask.
 * Opening and closing need LOCK_RUNTIME; the rings are under LOCK_TRACE. */
#pragma once

#include "runtime/abi/class.h"

#include <objcrt/trace.h>

typedef uint32_t trace_set;

struct objcrt_trace *trace_open(const char *class_pattern, const char *selector_pattern,
                                size_t capacity);

/* First make it match nothing, then take it out of every watch record, and then close it. */
void trace_stop_matching(struct objcrt_trace *trace);
void trace_close(struct objcrt_trace *trace);

trace_set trace_match(Class cls, SEL selector);

/* Stamps the event and adds it to each trace in the set, which is read under LOCK_TRACE. */
void trace_record(const _Atomic trace_set *traces, struct objcrt_trace_event event);
