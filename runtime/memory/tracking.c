#include "runtime/memory/tracking.h"

#include "runtime/base/lock.h"
#include "runtime/base/report.h"
#include "runtime/class/tree.h"
#include "runtime/memory/retainer.h"
#include "runtime/memory/storage.h"

#include <objcrt/heap.h>
#include <objcrt/inspect.h>

struct heap_counts {
    _Atomic uint64_t live, bytes, allocated;
};

atomic_bool tracking_is_on;

static struct heap_counts *counts_of(Class cls)
{
    _Atomic(struct heap_counts *) *slot = &class_data(cls)->heap_counts;
    if (unlikely(!*slot)) {
        HOLD_RUNTIME_LOCK();
        if (!*slot)
            *slot = must_calloc(1, sizeof(struct heap_counts));
    }
    return *slot;
}

static void count(id object, Class cls, int64_t change)
{
    struct heap_counts *counts = counts_of(cls);
    if (change > 0)
        counts->allocated++;
    counts->live += change;
    counts->bytes += change * storage_prefix(object)->size;
}

void tracking_add(id object)
{
    count(object, class_of(object), 1);
    struct tracking_link *link = storage_link(object);
    HOLD(lock_for(LOCK_HEAP, object));
    *link = (struct tracking_link){held->list, (struct tracking_link **)&held->list};
    if (link->next)
        link->next->previous = &link->next;
    held->list = link;
}

void tracking_remove(id object)
{
    struct tracking_link *link = storage_link(object);
    HOLD(lock_for(LOCK_HEAP, object));
    if (!link->previous)
        return;
    *link->previous = link->next;
    if (link->next)
        link->next->previous = link->previous;
    count(object, class_of(object), -1);
}

void tracking_note_class_change(id object, Class from, Class to)
{
    count(object, from, -1);
    count(object, to, 1);
}

void objcrt_heap_set_tracking(bool tracking)
{
    tracking_is_on = tracking;
}

bool objcrt_heap_is_tracking(void)
{
    return tracking_is_on;
}

void objcrt_heap_get_stats(Class cls, struct objcrt_heap_stats *stats)
{
    struct heap_counts *counts =
        cls && class_has(cls, CLASS_REALIZED) ? class_data(cls)->heap_counts : NULL;
    *stats = (struct objcrt_heap_stats){0};
    if (!counts)
        return;
    stats->live = counts->live;
    stats->bytes = counts->bytes;
    stats->allocated = counts->allocated; /* Last, so that it is never less than `live`. */
}

static Class owner_of(Class cls, SEL selector)
{
    Class owner;
    objcrt_class_find_method(cls, selector, &owner);
    return owner;
}

bool objcrt_heap_can_retain(Class cls)
{
    Class owner = owner_of(cls, selectors.retain_weak);
    return tree_inherits(owner, owner_of(cls, selectors.retain)) &&
           tree_inherits(owner, owner_of(cls, selectors.release));
}

size_t objcrt_heap_retain_instances(Class cls, void **objects, size_t capacity)
{
    struct objcrt_heap_stats stats;
    objcrt_heap_get_stats(cls, &stats);
    if (stats.live == 0 || !objcrt_heap_can_retain(cls))
        return 0;
    retainer retain = retainer_for(cls);
    size_t found = 0;
    for (size_t stripe = 0; stripe < STRIPE_COUNT && found < capacity; stripe++) {
        HOLD(lock_stripe(LOCK_HEAP, stripe));
        for (struct tracking_link *link = held->list; link && found < capacity; link = link->next) {
            id object = storage_object_after(link);
            if (class_of(object) == cls && retainer_call(retain, object))
                objects[found++] = object;
        }
    }
    return found;
}

static Class class_if_listed(struct tracking_link *link, id object)
{
    while (link && storage_object_after(link) != object)
        link = link->next;
    return link ? class_of(object) : Nil;
}

static Class class_if_live(id object)
{
    HOLD(lock_for(LOCK_HEAP, object));
    return class_if_listed(held->list, object);
}

void *objcrt_heap_retain_if_live(const void *address)
{
    id object = (id)address;
    Class cls = class_if_live(object);
    if (!objcrt_heap_can_retain(cls))
        return nil;
    retainer retain = retainer_for(cls);
    HOLD(lock_for(LOCK_HEAP, object));
    return class_if_listed(held->list, object) == cls && retainer_call(retain, object) ? object
                                                                                       : nil;
}
