/* Things by name: a map keyed by the name's hash. Things whose hashes collide share a key
 * sequence (hash, hash + 2, ...), which removal keeps free of gaps. Its owner locks it. */
#pragma once

#include "runtime/base/map.h"

struct directory {
    struct map map;
    const char *(*name_of)(const void *thing);
};

void *directory_get(const struct directory *directory, const char *name);

/* Adds the thing and returns NULL, or returns the one that has its name already. */
void *directory_add(struct directory *directory, void *thing);

/* Does nothing if the name belongs to another thing. */
void directory_remove(struct directory *directory, const void *thing);
