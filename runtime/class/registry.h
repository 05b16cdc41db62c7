/* Classes by name. Under LOCK_RUNTIME. A registered class need not be realized yet. */
#pragma once

#include "runtime/abi/class.h"

Class registry_find(const char *name);

/* Returns Nil, or the class that has the name already and keeps it. */
Class registry_add(Class cls);
void registry_remove(Class cls);
void registry_reserve(size_t more);
void registry_append_all(struct vector *classes);
