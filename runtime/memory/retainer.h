/* Taking a reference to an object that may be dying, under a lock that keeps it from being freed.
 * How to do that is settled beforehand, so that +initialize and resolvers do not run under it. */
#pragma once

#include "runtime/abi/isa.h"
#include "runtime/abi/selector.h"

typedef bool (*retainer)(id object, SEL selector);

retainer retainer_for(Class cls);

/* For an object that is surely alive. If this is false, sending it -retain could run or wait for
 * +initialize: drop the lock, call initialize_class(*prepared), and start again. */
static inline bool retainer_may_send(id object, Class *prepared)
{
    Class cls = is_in_memory(object) ? class_of(object) : Nil;
    if (likely(!cls || class_has(cls, CLASS_INITIALIZED)) || cls == *prepared)
        return true;
    *prepared = cls;
    return false;
}

static inline bool retainer_call(retainer retain, id object)
{
    return retain(object, selectors.retain_weak);
}
