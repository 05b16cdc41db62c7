#include "runtime/class/protocol.h"

#include "runtime/abi/selector.h"
#include "runtime/base/directory.h"
#include "runtime/base/lock.h"
#include "runtime/class/realize.h"

static const char *name_of(const void *protocol)
{
    return ((const struct objc_protocol *)protocol)->name;
}

static struct directory protocols = {.name_of = name_of};

struct objc_protocol *protocol_find(const char *name)
{
    return name ? directory_get(&protocols, name) : NULL;
}

struct objc_protocol *protocol_unique(const void *copy)
{
    struct objc_protocol *protocol = (struct objc_protocol *)copy;
    if (!protocol || protocol->flags & PROTOCOL_UNDER_CONSTRUCTION)
        return protocol;
    struct objc_protocol *first = directory_add(&protocols, protocol);
    if (first)
        return first;
    protocol->isa = &protocol_class;
    for (size_t kind = 0; kind < PROTOCOL_METHOD_KINDS; kind++) {
        for (size_t i = 0; i < entry_list_count(protocol->methods[kind]); i++) {
            Method method = entry_list_at(protocol->methods[kind], i);
            method->name = selector_unique(method->name);
        }
    }
    return protocol;
}

bool protocol_conforms(const void *protocol, const void *other)
{
    if (strcmp(name_of(protocol), name_of(other)) == 0)
        return true;
    const struct protocol_list *inherited = protocol_unique(protocol)->protocols;
    for (size_t i = 0; i < protocol_list_count(inherited); i++) {
        if (protocol_conforms(inherited->protocols[i], other))
            return true;
    }
    return false;
}

Protocol *objc_getProtocol(const char *name)
{
    HOLD_RUNTIME_LOCK();
    return (Protocol *)protocol_find(name);
}

Protocol **objc_copyProtocolList(unsigned *count)
{
    HOLD_RUNTIME_LOCK();
    struct vector all = {0};
    MAP_FOR_EACH (entry, &protocols.map)
        vector_push(&all, entry->value);
    return vector_surrender(&all, count);
}

const char *protocol_getName(Protocol *protocol)
{
    return protocol ? name_of(protocol) : "nil";
}

BOOL protocol_isEqual(Protocol *protocol, Protocol *other)
{
    return protocol == other ||
           (protocol && other && strcmp(name_of(protocol), name_of(other)) == 0);
}

BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other)
{
    HOLD_RUNTIME_LOCK();
    return protocol && other && protocol_conforms(protocol, other);
}

static Protocol **copy_unique(const struct vector *newest_last, unsigned *count)
{
    Protocol **copy = vector_copy_newest_first(newest_last, count);
    for (size_t i = 0; i < newest_last->count; i++)
        copy[i] = (Protocol *)protocol_unique(copy[i]);
    return copy;
}

Protocol **protocol_copyProtocolList(Protocol *protocol, unsigned *count)
{
    HOLD_RUNTIME_LOCK();
    ON_EXIT(vector_clear) struct vector inherited = {0};
    if (protocol)
        realize_append_protocols(&inherited, protocol_unique(protocol)->protocols);
    return copy_unique(&inherited, count);
}

Protocol **class_copyProtocolList(Class cls, unsigned *count)
{
    HOLD_RUNTIME_LOCK();
    return copy_unique(cls ? &realize_extras(cls)->protocols : &(struct vector){0}, count);
}

static bool class_conforms(Class cls, Protocol *protocol)
{
    const struct vector *adopted = &realize_extras(cls)->protocols;
    for (size_t i = 0; i < adopted->count; i++) {
        if (protocol_conforms(adopted->items[i], protocol))
            return true;
    }
    return false;
}

BOOL class_conformsToProtocol(Class cls, Protocol *protocol)
{
    HOLD_RUNTIME_LOCK();
    return cls && protocol && class_conforms(cls, protocol);
}

BOOL class_addProtocol(Class cls, Protocol *protocol)
{
    HOLD_RUNTIME_LOCK();
    if (!cls || !protocol || class_conforms(cls, protocol))
        return NO;
    vector_push(&realize_extras(cls)->protocols, protocol);
    return YES;
}
