#include "runtime/zones/arena.h"

#include <dlfcn.h>
#include <jemalloc/jemalloc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* jemalloc's automatic thread caches mix the blocks of all arenas, and outlive an arena's reset. */
const char *malloc_conf = "tcache:false,narenas:1";

static void *(*process_malloc)(size_t);
static void (*process_free)(void *);
static bool bypassed;

void arena_setup(void)
{
    process_malloc = (void *(*)(size_t))dlsym(RTLD_DEFAULT, "malloc");
    process_free = (void (*)(void *))dlsym(RTLD_DEFAULT, "free");
    const char *preloaded = getenv("LD_PRELOAD");
    bypassed = dlsym(RTLD_DEFAULT, "__sanitizer_get_allocated_size") ||
               (preloaded && strstr(preloaded, "vgpreload_memcheck"));
    arena_refresh_statistics(); /* Any call starts jemalloc. */
}

bool arena_is_bypassed(void)
{
    return bypassed;
}

static void control(const char *group, unsigned arena, const char *item, size_t *result)
{
    char name[64];
    size_t size = sizeof *result;
    snprintf(name, sizeof name, "%s.%u.%s", group, arena, item);
    mallctl(name, result, result ? &size : NULL, NULL, 0);
}

static bool create(const char *name, unsigned *index)
{
    size_t size = sizeof *index;
    return mallctl(name, index, &size, NULL, 0) == 0;
}

bool arena_create(struct arena *arena)
{
    if (bypassed)
        return true;
    if (!create("tcache.create", &arena->cache))
        return false;
    if (create("arenas.create", &arena->index))
        return true;
    mallctl("tcache.destroy", NULL, NULL, &arena->cache, sizeof arena->cache);
    return false;
}

void arena_empty(struct arena arena)
{
    if (bypassed)
        return;
    /* First: a reset leaves cached blocks pointing into memory that it has freed. */
    mallctl("tcache.flush", NULL, NULL, &arena.cache, sizeof arena.cache);
    control("arena", arena.index, "reset", NULL);
    control("arena", arena.index, "purge", NULL);
}

void *arena_allocate(struct arena arena, size_t size)
{
    if (bypassed)
        return process_malloc(size);
    return mallocx(size, MALLOCX_ARENA(arena.index) | MALLOCX_TCACHE(arena.cache));
}

void arena_free(struct arena arena, void *block, size_t size)
{
    if (bypassed)
        process_free(block);
    else
        sdallocx(block, size, MALLOCX_TCACHE(arena.cache));
}

void arena_refresh_statistics(void)
{
    uint64_t epoch = 1;
    mallctl("epoch", NULL, NULL, &epoch, sizeof epoch);
}

size_t arena_resident(struct arena arena)
{
    size_t resident = 0;
    control("stats.arenas", arena.index, "resident", &resident);
    return resident;
}

void *arena_process_malloc(size_t size)
{
    return process_malloc(size);
}
