/* The memory behind zones: arenas of a jemalloc that is private to this library.
 *
 * Being linked in, that jemalloc also answers this library's own malloc and free. */
#ifndef ZONES_ARENA_H
#define ZONES_ARENA_H

#include <stdbool.h>
#include <stddef.h>

/* One thread at a time may use an arena. */
struct arena {
    unsigned index;
    unsigned cache; /* A jemalloc "tcache" that only ever holds this arena's blocks. */
};

/* Call once, before the rest. jemalloc's fork handlers are registered by the time it returns. */
void arena_setup(void);

/* Whether a sanitizer or valgrind is watching. They see nothing inside an arena, so blocks then
 * come from the process's malloc, and must go back to it as soon as they are free. */
bool arena_is_bypassed(void);

/* Arenas are emptied and reused, never destroyed: each one destroyed leaks address space. */
bool arena_create(struct arena *arena);
void arena_empty(struct arena arena);

void *arena_allocate(struct arena arena, size_t size);
void arena_free(struct arena arena, void *block, size_t size);

/* arena_resident reports the figure as of the last refresh. */
void arena_refresh_statistics(void);
size_t arena_resident(struct arena arena);

/* Memory that a caller of this library can give to its own free(). */
void *arena_process_malloc(size_t size);

#endif
