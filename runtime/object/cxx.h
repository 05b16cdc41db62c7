/* Constructing and destroying ivars: C++ objects, and under ARC the strong and weak ones.
 * Each class has a hidden method for its own; the runtime calls them up or down the chain. */
#pragma once

#include "runtime/abi/class.h"

/* Superclass first. If one fails or throws, those that were constructed are destroyed. */
bool cxx_construct(id object, Class cls);
void cxx_destruct(id object, Class cls);
