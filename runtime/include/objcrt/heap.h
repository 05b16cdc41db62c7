/* Live objects by class. Only objects that the runtime allocates while tracking is on are known;
 * each of those costs 32 bytes more. */
#ifndef OBJCRT_HEAP_H
#define OBJCRT_HEAP_H

#include <objc/objc.h>
#include <stdint.h>

struct objcrt_heap_stats {
    uint64_t live;
    uint64_t bytes; /* Of the live objects, without the runtime's prefix. */
    uint64_t allocated;
};

OBJC_EXPORT void objcrt_heap_set_tracking(bool tracking);
OBJC_EXPORT bool objcrt_heap_is_tracking(void);

/* For exactly this class, not its subclasses. */
OBJC_EXPORT void objcrt_heap_get_stats(Class cls, struct objcrt_heap_stats *stats);

/* Whether the next two can hold its instances. It must have a -retainWeakReference that knows its
 * count, so one that is no further up than its -retain and -release. */
OBJC_EXPORT bool objcrt_heap_can_retain(Class cls);

/* Stores up to `capacity` instances of exactly this class, each retained as a weak reference would
 * be, so dying ones are left out. Returns how many. Give each to objc_release(). No count holds off
 * an owner that calls object_dispose() instead of releasing. */
OBJC_EXPORT size_t objcrt_heap_retain_instances(Class cls, void **objects, size_t capacity);

/* The same for whatever is at an address, which may dangle: the object, retained, or nil. It takes
 * time in proportion to the number of live objects. */
OBJC_EXPORT void *objcrt_heap_retain_if_live(const void *address);

#endif
