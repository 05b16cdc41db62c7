#include "runtime/class/registry.h"

#include "runtime/base/directory.h"

static const char *name_of(const void *cls)
{
    return class_name((Class)cls);
}

static struct directory classes = {.name_of = name_of};

Class registry_find(const char *name)
{
    return directory_get(&classes, name);
}

Class registry_add(Class cls)
{
    return directory_add(&classes, cls);
}

void registry_remove(Class cls)
{
    directory_remove(&classes, cls);
}

void registry_reserve(size_t more)
{
    map_reserve(&classes.map, more);
}

void registry_append_all(struct vector *all)
{
    vector_reserve(all, classes.map.count);
    MAP_FOR_EACH (entry, &classes.map)
        vector_push(all, entry->value);
}
