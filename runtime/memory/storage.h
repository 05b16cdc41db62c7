/* The memory that an object lives in. Most have it straight from malloc, with nothing in front.
 *
 *     | tracking_link | storage_prefix | object |
 *      if ISA_TRACKED   if that or ISA_ZONED
 */
#pragma once

#include "runtime/abi/isa.h"
#include "runtime/memory/tracking.h"

#include <objcrt/zone.h>
#include <stdlib.h>

struct storage_prefix {
    struct _NSZone *zone;
    size_t size; /* Of the object alone. */
};

static inline struct storage_prefix *storage_prefix(id object)
{
    return (struct storage_prefix *)object - 1;
}

static inline struct tracking_link *storage_link(id object)
{
    return (struct tracking_link *)storage_prefix(object) - 1;
}

static inline id storage_object_after(struct tracking_link *link)
{
    return (id)((struct storage_prefix *)(link + 1) + 1);
}

/* Zeroes an object of `size` bytes, a multiple of 16, and gives it its isa and one reference. */
ALWAYS_INLINE id storage_prepare(void *memory, size_t size, Class cls, uintptr_t flags)
{
    char *bytes = memory;
    if (likely(size <= 64)) {
        /* Overlapping stores cover each size without a loop or a call. */
        size_t middle = (size / 2) & ~(size_t)15;
        memset(bytes, 0, 16);
        memset(bytes + middle / 2, 0, 16);
        memset(bytes + middle, 0, 16);
        memset(bytes + size - 16, 0, 16);
    } else {
        memset(bytes, 0, size);
    }
    atomic_store_explicit(isa_word(memory), (uintptr_t)cls | ISA_PACKED | ISA_COUNT_ONE | flags,
                          memory_order_relaxed);
    return memory;
}

/* These return nil if there is no memory. The third leaves tracking_add() to its caller. */
ALWAYS_INLINE id storage_allocate_plain(Class cls, size_t size)
{
    void *memory = malloc(size);
    return likely(memory) ? storage_prepare(memory, size, cls, 0) : nil;
}

ALWAYS_INLINE id storage_allocate_zoned(Class cls, size_t size, struct _NSZone *zone)
{
    struct storage_prefix *prefix = zone->allocate(zone, sizeof *prefix + size);
    if (unlikely(!prefix))
        return nil;
    *prefix = (struct storage_prefix){zone, size};
    return storage_prepare(prefix + 1, size, cls, ISA_ZONED);
}

id storage_allocate(Class cls, size_t size, struct _NSZone *zone);

void storage_free_tracked(id object);

ALWAYS_INLINE void storage_free(id object, uintptr_t isa)
{
    struct storage_prefix *prefix = storage_prefix(object);
    if (likely(!(isa & ISA_HAS_PREFIX)))
        free(object);
    else if (!(isa & ISA_TRACKED))
        prefix->zone->deallocate(prefix->zone, prefix, sizeof *prefix + prefix->size);
    else
        storage_free_tracked(object);
}
