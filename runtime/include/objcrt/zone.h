/* A zone, as the core sees it: somewhere other than malloc to put objects.
 * Give one to +allocWithZone: or class_createInstanceFromZone(). <objcrt/zones.h> makes them. */
#ifndef OBJCRT_ZONE_H
#define OBJCRT_ZONE_H

#include <objc/objc.h>

struct _NSZone {
    /* 16-byte aligned and not necessarily zeroed, or NULL. The size is a multiple of 16, and
     * includes the runtime's prefix: 16 bytes, or 32 while the heap is tracked. */
    void *(*allocate)(struct _NSZone *zone, size_t size);
    void (*deallocate)(struct _NSZone *zone, void *memory, size_t size);
};

/* NULL for an object that is in no zone. */
OBJC_EXPORT struct _NSZone *objcrt_object_zone(id object);

#endif
