/* The tree of realized classes. A root metaclass is a subclass of its root class, so walking down
 * from a class reaches everything that can inherit from it. Under LOCK_RUNTIME. */
#pragma once

#include "runtime/abi/class.h"

void tree_attach(Class cls);
void tree_detach(Class cls);

/* A walk of `top` and all below it, each class before its subclasses. Nil is above every root. */
Class tree_first(Class top);
Class tree_next(Class cls, Class top);
Class tree_next_beside(Class cls, Class top); /* Leaves out the subclasses of `cls`. */

#define TREE_FOR_EACH(cls, top) for (Class cls = tree_first(top); cls; (cls) = tree_next(cls, top))

/* Needs no lock. True of the class itself too. */
static inline bool tree_inherits(Class cls, Class ancestor)
{
    while (cls && cls != ancestor)
        cls = cls->superclass;
    return cls;
}
