#include "runtime/memory/retainer.h"

#include "runtime/asm/messenger.h"
#include "runtime/dispatch/initialize.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/memory/count.h"

static bool retain_by_count(id object, SEL selector)
{
    (void)selector;
    return count_try_retain(object);
}

/* The best that can be done for a root class that knows nothing of weak references. */
static bool retain_by_message(id object, SEL selector)
{
    (void)selector;
    return !count_is_dying(object) && SEND(id, object, selectors.retain);
}

static bool retain_nothing(id object, SEL selector)
{
    (void)selector;
    return !count_is_dying(object);
}

retainer retainer_for(Class cls)
{
    initialize_class(cls);
    if (class_has(cls, CLASS_DEFAULT_COUNTING))
        return retain_by_count;
    IMP own = lookup_imp(cls, selectors.retain_weak);
    if (own)
        return (retainer)own;
    return lookup_imp(cls, selectors.retain) ? retain_by_message : retain_nothing;
}
