/* @synchronized. An object has a monitor only while some thread holds it or waits for it. Monitors
 * are on the list of the object's LOCK_SYNC stripe, and all their fields are under that lock, which
 * is not held while the user's code runs. One idle monitor is kept for the next object. */
#include "runtime/base/lock.h"
#include "runtime/base/report.h"
#include "runtime/base/thread.h"

#include <objc/objc-abi.h>
#include <objc/objc-sync.h>
#include <stdlib.h>

struct monitor {
    struct monitor *next;
    id object;
    const struct thread *owner;
    uint32_t depth;
    uint32_t waiters;
    lock_condition released;
};

static bool is_idle(const struct monitor *monitor)
{
    return !monitor->owner && monitor->waiters == 0;
}

static OUT_OF_LINE struct monitor *add_monitor(struct lock *stripe)
{
    /* On a line of its own, or threads with unrelated objects could share one. */
    struct monitor *monitor = must_have(aligned_alloc(CACHE_LINE, CACHE_LINE));
    *monitor = (struct monitor){.next = stripe->list};
    return stripe->list = monitor;
}

static struct monitor *monitor_for(struct lock *stripe, id object)
{
    struct monitor *idle = NULL;
    for (struct monitor **link = (struct monitor **)&stripe->list, *monitor; (monitor = *link);) {
        if (monitor->object == object)
            return monitor;
        if (unlikely(idle && is_idle(monitor))) {
            *link = monitor->next;
            free(monitor);
            continue;
        }
        if (is_idle(monitor))
            idle = monitor;
        link = &monitor->next;
    }
    if (!idle)
        idle = add_monitor(stripe);
    idle->object = object;
    return idle;
}

ALWAYS_INLINE bool enter(id object, bool wait)
{
    if (!object)
        return true;
    HOLD(lock_for(LOCK_SYNC, object));
    struct monitor *monitor = monitor_for(held, object);
    while (unlikely(monitor->owner && monitor->owner != &this_thread)) {
        if (!wait)
            return false;
        monitor->waiters++;
        lock_await(held, &monitor->released);
        monitor->waiters--;
    }
    monitor->owner = &this_thread;
    monitor->depth++;
    return true;
}

int objc_sync_enter(id object)
{
    enter(object, true);
    return OBJC_SYNC_SUCCESS;
}

BOOL objc_sync_try_enter(id object)
{
    return enter(object, false);
}

int objc_sync_exit(id object)
{
    if (!object)
        return OBJC_SYNC_SUCCESS;
    HOLD(lock_for(LOCK_SYNC, object));
    struct monitor *monitor = monitor_for(held, object);
    if (monitor->owner != &this_thread)
        return OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
    if (--monitor->depth == 0) {
        monitor->owner = NULL;
        monitor->object =
            monitor->waiters ? object : nil; /* Or a leak checker would see it held. */
        if (monitor->waiters)
            lock_signal(&monitor->released, 1);
    }
    return OBJC_SYNC_SUCCESS;
}
