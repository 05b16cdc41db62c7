/* The API for finding classes, and for their names, sizes and places in the tree. */
#include "runtime/base/lock.h"
#include "runtime/base/report.h"
#include "runtime/cache/cache.h"
#include "runtime/class/change.h"
#include "runtime/class/overrides.h"
#include "runtime/class/realize.h"
#include "runtime/class/registry.h"
#include "runtime/class/tree.h"

static BOOL find_nothing(const char *name, Class *cls)
{
    (void)name;
    *cls = Nil;
    return NO;
}

static _Atomic objc_hook_getClass get_class_hook = find_nothing;

void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass *old_hook)
{
    HOLD_RUNTIME_LOCK();
    if (old_hook)
        *old_hook = get_class_hook; /* First: the new hook may be called, and call it, at once. */
    get_class_hook = hook ? hook : find_nothing;
}

Class objc_lookUpClass(const char *name)
{
    HOLD_RUNTIME_LOCK();
    return name ? registry_find(name) : Nil;
}

Class objc_getClass(const char *name)
{
    Class cls = objc_lookUpClass(name);
    if (cls || !name || get_class_hook(name, &cls))
        return cls;
    return objc_lookUpClass(name); /* The hook may have registered it. */
}

Class objc_getMetaClass(const char *name)
{
    Class cls = objc_getClass(name);
    return cls ? cls->isa : Nil;
}

Class objc_getRequiredClass(const char *name)
{
    Class cls = objc_getClass(name);
    if (!cls)
        fatal("the required class %s is not there", name ? name : "(null)");
    return cls;
}

int objc_getClassList(Class *buffer, int capacity)
{
    HOLD_RUNTIME_LOCK();
    ON_EXIT(vector_clear) struct vector all = {0};
    registry_append_all(&all);
    for (int i = 0; buffer && i < capacity && i < (int)all.count; i++)
        buffer[i] = all.items[i];
    return (int)all.count;
}

Class *objc_copyClassList(unsigned *count)
{
    HOLD_RUNTIME_LOCK();
    struct vector all = {0};
    registry_append_all(&all);
    return vector_surrender(&all, count);
}

const char *class_getName(Class cls)
{
    return cls ? class_name(cls) : "";
}

BOOL class_isMetaClass(Class cls)
{
    return cls && class_is_meta(cls);
}

Class class_getSuperclass(Class cls)
{
    return cls ? cls->superclass : Nil;
}

size_t class_getInstanceSize(Class cls)
{
    return cls ? align_up(realize(cls)->ro->instance_size, sizeof(id)) : 0;
}

int class_getVersion(Class cls)
{
    HOLD_RUNTIME_LOCK();
    return cls ? realize_extras(cls)->version : 0;
}

void class_setVersion(Class cls, int version)
{
    HOLD_RUNTIME_LOCK();
    if (cls)
        realize_extras(cls)->version = version;
}

static void move_below(Class moved, Class superclass)
{
    tree_detach(moved);
    moved->superclass = superclass;
    tree_attach(moved);
    overrides_refresh(moved);
    TREE_FOR_EACH (cls, moved) {
        /* Then the next message sends the new superclass its +initialize. */
        if (!class_has(superclass, CLASS_INITIALIZED))
            overrides_publish(cls, false);
        if (class_is_meta(cls) && cls->isa != superclass->isa)
            cls->isa = superclass->isa;
        cache_flush(cls);
    }
}

Class class_setSuperclass(Class cls, Class superclass)
{
    if (!cls || !superclass)
        return Nil;
    HOLD_RUNTIME_LOCK();
    realize_locked(cls);
    realize_locked(superclass);
    if (class_is_meta(cls) || class_is_meta(superclass) || tree_inherits(superclass, cls)) {
        report("%s cannot become the superclass of %s", class_name(superclass), class_name(cls));
        return Nil;
    }
    Class old = cls->superclass;
    move_below(cls->isa, superclass->isa);
    move_below(cls, superclass);
    change_advance_generation();
    return old;
}
