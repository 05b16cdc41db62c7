#include "runtime/base/map.h"

#include "runtime/base/report.h"

#include <stdlib.h>

enum { SMALLEST_CAPACITY = 4, LARGEST_IDLE_CAPACITY = 16 };

static void resize(struct map *map, size_t capacity)
{
    struct map resized = {must_calloc(capacity, sizeof *map->entries), map->count, capacity};
    MAP_FOR_EACH (entry, map)
        *map_probe(&resized, entry->key) = *entry;
    free(map->entries);
    *map = resized;
}

void map_reserve(struct map *map, size_t more)
{
    size_t capacity = map->capacity ? map->capacity : SMALLEST_CAPACITY;
    while ((map->count + more) * 4 > capacity * 3)
        capacity *= 2;
    if (capacity != map->capacity)
        resize(map, capacity);
}

struct map_entry *map_put(struct map *map, uintptr_t key)
{
    if (unlikely((map->count + (size_t)1) * 4 > map->capacity * (size_t)3))
        map_reserve(map, 1);
    struct map_entry *entry = map_probe(map, key);
    if (!entry->key) {
        entry->key = key;
        map->count++;
    }
    return entry;
}

/* Later entries of the run move back into the hole, so no tombstones build up. */
void map_remove(struct map *map, struct map_entry *entry)
{
    size_t mask = map->capacity - 1, hole = entry - map->entries;
    for (size_t next = (hole + 1) & mask; map->entries[next].key; next = (next + 1) & mask) {
        size_t displacement = (next - hash_word(map->entries[next].key)) & mask;
        if (displacement >= ((next - hole) & mask)) {
            map->entries[hole] = map->entries[next];
            hole = next;
        }
    }
    map->entries[hole] = (struct map_entry){0};
    map->count--;
    if (map->capacity > LARGEST_IDLE_CAPACITY && map->count < map->capacity / 8)
        resize(map, map->capacity / 2);
}

void map_clear(struct map *map)
{
    free(map->entries);
    *map = (struct map){0};
}

struct map_entry *map_next(const struct map *map, const struct map_entry *entry)
{
    for (size_t i = entry ? entry - map->entries + 1 : 0; i < map->capacity; i++) {
        if (map->entries[i].key)
            return &map->entries[i];
    }
    return NULL;
}
