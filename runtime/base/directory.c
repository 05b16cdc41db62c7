#include "runtime/base/directory.h"

#include "runtime/base/compiler.h"

enum { KEY_STEP = 2 }; /* Keys stay odd, so never zero. */

static uintptr_t first_key(const char *name)
{
    return (hash_text(name, strlen(name)) & TUNABLE(UINTPTR_MAX, 0xffff)) | 1;
}

/* The key under which the name is, or would be added. */
static uintptr_t find_key(const struct directory *directory, const char *name, void **thing)
{
    uintptr_t key = first_key(name);
    while ((*thing = map_get(&directory->map, key)) &&
           strcmp(directory->name_of(*thing), name) != 0)
        key += KEY_STEP;
    return key;
}

void *directory_get(const struct directory *directory, const char *name)
{
    void *thing;
    find_key(directory, name, &thing);
    return thing;
}

void *directory_add(struct directory *directory, void *thing)
{
    void *existing;
    uintptr_t key = find_key(directory, directory->name_of(thing), &existing);
    if (!existing)
        map_put(&directory->map, key)->value = thing;
    return existing;
}

void directory_remove(struct directory *directory, const void *thing)
{
    void *found;
    uintptr_t key = find_key(directory, directory->name_of(thing), &found);
    if (found != thing)
        return;
    map_remove(&directory->map, map_find(&directory->map, key));
    for (struct map_entry *later; (later = map_find(&directory->map, key += KEY_STEP));) {
        void *moved = later->value;
        map_remove(&directory->map, later);
        directory_add(directory, moved);
    }
}
