/* The lists of live objects, and the counts for each class, behind <objcrt/heap.h>.
 * An object is on the list of its LOCK_HEAP stripe from its construction until it is freed. */
#pragma once

#include "runtime/abi/isa.h"

struct tracking_link {
    struct tracking_link *next, **previous; /* `previous` is NULL until it is on a list. */
};

INTERNAL atomic_bool tracking_is_on;

void tracking_add(id object);
void tracking_remove(id object);
void tracking_note_class_change(id object, Class from, Class to);
