/* Making, counting and locking objects. Compiled with -fno-objc-arc. */
#import "adapter.h"

#include "measure.h"

#include <pthread.h>
#include <stdlib.h>

#ifdef RUNTIME_OBJCRT
#include <objcrt/zones.h>
#endif

enum { RUNS = 100000 };

/* 32 bytes. */
@interface Small : Root {
    long fields[3];
}
@end

@implementation Small
@end

/* Padded, so that two threads' objects share no cache line. */
static id make_object(void)
{
    release([[Small alloc] init]);
    return class_createInstance([Small class], 128);
}

CASE(alloc)
{
    TIME(best, RUNS, release([[Small alloc] init]));
    return best;
}

CASE(bare_malloc)
{
    TIME(best, RUNS, {
        void *block = malloc(32);
        HIDE(block);
        free(block);
    });
    return best;
}

CASE(live_objects)
{
    size_t count = 1000000 * scale;
    id *objects = calloc(count, sizeof(id));
    double start = now_ns();
    for (size_t i = 0; i < count; i++)
        objects[i] = [[Small alloc] init];
    for (size_t i = 0; i < count; i++)
        release(objects[i]);
    return (now_ns() - start) / (double)count;
}

CASE(synchronize)
{
    id object = make_object();
    TIME(best, RUNS, @synchronized(object){});
    return best;
}

CASE(known_selector)
{
    static const char *const names[] = {
        "count", "objectAtIndex:", "setObject:forKey:", "enumerateKeysAndObjectsUsingBlock:"};
    TIME(best, RUNS, sel_registerName(names[run % 4]));
    return best;
}

#ifdef RUNTIME_OBJCRT
static struct _NSZone *shared_zone;

static void create_shared_zone(void)
{
    shared_zone = objcrt_zone_create("bench", 0);
    if (!shared_zone)
        abort();
}

CASE(zone_alloc)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_shared_zone);
    TIME(best, RUNS, release([[Small allocWithZone:shared_zone] init]));
    return best;
}
#endif

#ifndef RUNTIME_GCC
CASE(retain_release)
{
    id object = make_object();
    TIME(best, RUNS, objc_release(objc_retain(object)));
    return best;
}

CASE(autorelease)
{
    enum { A_POOL = 100, POOLS = RUNS / A_POOL };
    id object = make_object();
    TIME(best, POOLS, {
        void *pool = objc_autoreleasePoolPush();
        for (int i = 0; i < A_POOL; i++)
            objc_autorelease(objc_retain(object));
        objc_autoreleasePoolPop(pool);
    });
    return best / A_POOL;
}

CASE(weak_load)
{
    id weak = nil;
    objc_storeWeak(&weak, make_object());
    TIME(best, RUNS, objc_release(objc_loadWeakRetained(&weak)));
    if (!objc_loadWeakRetained(&weak))
        abort();
    objc_destroyWeak(&weak);
    return best;
}

CASE(weak_store)
{
    id weak = nil, objects[] = {make_object(), make_object()};
    TIME(best, RUNS, objc_storeWeak(&weak, objects[run % 2]));
    objc_destroyWeak(&weak);
    return best;
}

static char key;

CASE(association_get)
{
    id object = make_object();
    objc_setAssociatedObject(object, &key, make_object(), OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    TIME(best, RUNS, objc_getAssociatedObject(object, &key));
    return best;
}

CASE(association_set)
{
    id object = make_object(), values[] = {make_object(), make_object()};
    TIME(
        best, RUNS,
        objc_setAssociatedObject(object, &key, values[run % 2], OBJC_ASSOCIATION_RETAIN_NONATOMIC));
    return best;
}
#endif
