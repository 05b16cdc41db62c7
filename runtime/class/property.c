#include "runtime/class/property.h"

#include "runtime/base/intern.h"
#include "runtime/base/lock.h"
#include "runtime/base/report.h"
#include "runtime/class/attributes.h"
#include "runtime/class/realize.h"

const char *property_getName(objc_property_t property)
{
    return property ? property->name : NULL;
}

const char *property_getAttributes(objc_property_t property)
{
    return property ? property->attributes : NULL;
}

static objc_property_t find_own(Class cls, const char *name)
{
    const struct vector *properties = &realize_extras(cls)->properties;
    for (size_t i = properties->count; i-- > 0;) {
        objc_property_t property = properties->items[i];
        if (strcmp(property->name, name) == 0)
            return property;
    }
    return NULL;
}

objc_property_t class_getProperty(Class cls, const char *name)
{
    HOLD_RUNTIME_LOCK();
    objc_property_t property = NULL;
    while (cls && name && !(property = find_own(cls, name)))
        cls = cls->superclass;
    return property;
}

objc_property_t *class_copyPropertyList(Class cls, unsigned *count)
{
    HOLD_RUNTIME_LOCK();
    return vector_copy_newest_first(cls ? &realize_extras(cls)->properties : &(struct vector){0},
                                    count);
}

void property_append(Class cls, const char *name, const char *attributes)
{
    objc_property_t property = must_calloc(1, sizeof *property);
    *property = (struct objc_property){name, attributes};
    vector_push(&realize_extras(cls)->properties, property);
}

static bool put(Class cls, const char *name, const objc_property_attribute_t *attributes,
                unsigned count, bool replace)
{
    if (!cls || !name)
        return false;
    const char *joined = attributes_join(attributes, attributes ? count : 0);
    HOLD_RUNTIME_LOCK();
    objc_property_t existing = find_own(cls, name);
    if (!existing)
        property_append(cls, intern_text(name), joined);
    else if (replace)
        existing->attributes = joined;
    return !existing;
}

BOOL class_addProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                       unsigned count)
{
    return put(cls, name, attributes, count, false);
}

void class_replaceProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                           unsigned count)
{
    put(cls, name, attributes, count, true);
}
