#include "runtime/memory/storage.h"

enum { TRACKED_OVERHEAD = sizeof(struct tracking_link) + sizeof(struct storage_prefix) };

id storage_allocate(Class cls, size_t size, struct _NSZone *zone)
{
    if (!atomic_load_explicit(&tracking_is_on, memory_order_relaxed))
        return zone ? storage_allocate_zoned(cls, size, zone) : storage_allocate_plain(cls, size);

    size_t total = TRACKED_OVERHEAD + size;
    struct tracking_link *link = zone ? zone->allocate(zone, total) : malloc(total);
    if (!link)
        return nil;
    link->previous = NULL;
    id object = (id)((char *)link + TRACKED_OVERHEAD);
    *storage_prefix(object) = (struct storage_prefix){zone, size};
    return storage_prepare(object, size, cls, ISA_TRACKED | (zone ? ISA_ZONED : 0));
}

void storage_free_tracked(id object)
{
    tracking_remove(object);
    struct storage_prefix *prefix = storage_prefix(object);
    if (prefix->zone)
        prefix->zone->deallocate(prefix->zone, storage_link(object),
                                 TRACKED_OVERHEAD + prefix->size);
    else
        free(storage_link(object));
}

struct _NSZone *objcrt_object_zone(id object)
{
    return is_in_memory(object) && isa_load(object) & ISA_ZONED ? storage_prefix(object)->zone
                                                                : NULL;
}
