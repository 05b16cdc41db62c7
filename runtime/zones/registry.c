/* Zones by name. The lock order is the registry's, then a zone's, then jemalloc's. */
#include "runtime/zones/arena.h"
#include "runtime/zones/zone.h"

#include <errno.h>
#include <string.h>

static pthread_mutex_t registry_lock = PTHREAD_MUTEX_INITIALIZER;
static struct zone storage[OBJCRT_ZONE_MAX_COUNT];

/* The first `open_count` are open, and sorted by name. The rest, up to `made_count`, are closed. */
static struct zone *zones[OBJCRT_ZONE_MAX_COUNT];
static size_t open_count, made_count;

static void before_fork(void)
{
    pthread_mutex_lock(&registry_lock);
    for (size_t i = 0; i < made_count; i++)
        pthread_mutex_lock(&storage[i].lock);
}

static void after_fork(void)
{
    for (size_t i = 0; i < made_count; i++)
        pthread_mutex_unlock(&storage[i].lock);
    pthread_mutex_unlock(&registry_lock);
}

static void after_fork_in_child(void)
{
    for (size_t i = 0; i < made_count; i++)
        zone_forget_other_threads(&storage[i]);
    after_fork();
}

/* Fork handlers lock in the reverse of the order they were registered in, so ours come second. */
__attribute__((constructor)) static void setup(void)
{
    arena_setup();
    zone_setup();
    pthread_atfork(before_fork, after_fork, after_fork_in_child);
}

/* Sets `position` to where the name is, or would go. */
static struct zone *search(const char *name, size_t *position)
{
    size_t low = 0, high = name ? open_count : 0;
    while (low < high) {
        *position = low + (high - low) / 2;
        int order = strcmp(name, zones[*position]->name);
        if (order == 0)
            return zones[*position];
        if (order < 0)
            high = *position;
        else
            low = *position + 1;
    }
    *position = low;
    return NULL;
}

static int add_zone(const char *name, size_t limit, struct zone **added)
{
    size_t position, length = name ? strnlen(name, OBJCRT_ZONE_MAX_NAME + 1) : 0;
    if (length == 0)
        return EINVAL;
    if (length > OBJCRT_ZONE_MAX_NAME)
        return ENAMETOOLONG;
    if (search(name, &position))
        return EEXIST;
    if (open_count == OBJCRT_ZONE_MAX_COUNT)
        return ENOSPC;
    if (open_count == made_count) {
        if (!zone_init(&storage[made_count], made_count))
            return ENOMEM;
        zones[made_count] = &storage[made_count];
        made_count++;
    }
    struct zone *zone = zones[open_count];
    memmove(&zones[position + 1], &zones[position], (open_count++ - position) * sizeof *zones);
    zones[position] = *added = zone;
    memcpy(zone->name, name, length + 1);
    zone_open(zone, limit);
    return 0;
}

static int remove_zone(const char *name)
{
    size_t position;
    struct zone *zone = search(name, &position);
    if (!zone)
        return ENOENT;
    if (zone->holds || !zone_close(zone))
        return EBUSY;
    memmove(&zones[position], &zones[position + 1], (--open_count - position) * sizeof *zones);
    zones[open_count] = zone;
    return 0;
}

static struct _NSZone *find_zone(const char *name, bool hold)
{
    size_t position;
    pthread_mutex_lock(&registry_lock);
    struct zone *zone = search(name, &position);
    if (zone && hold)
        zone->holds++;
    pthread_mutex_unlock(&registry_lock);
    return (struct _NSZone *)zone;
}

struct _NSZone *objcrt_zone_create(const char *name, size_t limit)
{
    struct zone *zone = NULL;
    pthread_mutex_lock(&registry_lock);
    int error = add_zone(name, limit, &zone);
    pthread_mutex_unlock(&registry_lock);
    if (error)
        errno = error;
    return (struct _NSZone *)zone;
}

int objcrt_zone_destroy(const char *name)
{
    pthread_mutex_lock(&registry_lock);
    int error = remove_zone(name);
    pthread_mutex_unlock(&registry_lock);
    return error;
}

struct _NSZone *objcrt_zone_find(const char *name)
{
    return find_zone(name, false);
}

struct _NSZone *objcrt_zone_hold(const char *name)
{
    return find_zone(name, true);
}

void objcrt_zone_drop(struct _NSZone *zone)
{
    struct zone *held = zone_from_functions(zone);
    if (held)
        held->holds--;
}

const char *objcrt_zone_name(const struct _NSZone *zone)
{
    struct zone *named = zone_from_functions(zone);
    return named ? named->name : NULL;
}

struct objcrt_zone_stats *objcrt_zone_copy_list(size_t *count)
{
    pthread_mutex_lock(&registry_lock);
    arena_refresh_statistics();
    struct objcrt_zone_stats *list = arena_process_malloc((open_count + 1) * sizeof *list);
    *count = list ? open_count : 0;
    for (size_t i = 0; i < *count; i++)
        zone_get_stats(zones[i], &list[i]);
    pthread_mutex_unlock(&registry_lock);
    return list;
}
