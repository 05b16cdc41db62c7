/* Classes that are made at run time, each with its metaclass. Under LOCK_RUNTIME. */
#pragma once

#include "runtime/abi/class.h"

/* Realized and under construction. Its name need not be free. */
Class pair_create(Class superclass, const char *name, size_t extra_bytes);

/* False, with a warning, if the class was compiled or has subclasses. */
bool pair_can_be_destroyed(Class cls);
void pair_destroy(Class cls);
