/* Associated objects. Each stripe of LOCK_ASSOCIATIONS maps its objects to a map of their keys. */
#pragma once

#include <objc/objc.h>
#include <stdbool.h>

/* Releases the values, and returns whether there were any. */
bool association_remove_all(id object);
