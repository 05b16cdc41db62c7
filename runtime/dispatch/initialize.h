/* +initialize: once for each class, superclass first, before any other message reaches it. */
#pragma once

#include "runtime/abi/class.h"

void initialize_start(void);

/* Takes a class or a metaclass, and no lock may be held. Returns once the class is initialized, or
 * at once if waiting for that would be waiting for this thread. */
void initialize_class(Class cls);
