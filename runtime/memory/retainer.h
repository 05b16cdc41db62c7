/* Taking a reference to an object that may be dying, under a lock that keeps it from being freed.
 * How to do that is settled beforehand, so that +initialize and resolvers do not run under it. */
#pragma once

#include "runtime/abi/class.h"
#include "runtime/abi/selector.h"

typedef bool (*retainer)(id object, SEL selector);

retainer retainer_for(Class cls);

static inline bool retainer_call(retainer retain, id object)
{
    return retain(object, selectors.retain_weak);
}
