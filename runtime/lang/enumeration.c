/* What a for-in loop calls when its collection has changed under it. */
#include "runtime/base/report.h"

#include <objc/runtime.h>

static _Atomic(void (*)(id)) mutation_handler;

void objc_setEnumerationMutationHandler(void (*handler)(id))
{
    mutation_handler = handler;
}

void objc_enumerationMutation(id collection)
{
    void (*handler)(id) = mutation_handler;
    if (!handler)
        fatal("%s %p was mutated while being enumerated", object_getClassName(collection),
              (void *)collection);
    handler(collection);
}
