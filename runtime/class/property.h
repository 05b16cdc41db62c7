/* A class's declared properties. Class properties are those of its metaclass. */
#pragma once

#include "runtime/abi/class.h"

/* Under LOCK_RUNTIME. The strings must outlive the class. */
void property_append(Class cls, const char *name, const char *attributes);
