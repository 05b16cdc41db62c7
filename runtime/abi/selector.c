#include "runtime/abi/selector.h"

#include <assert.h>
#include <objc/objc-abi.h>

static_assert(sizeof(struct selector_header) == INTERN_HEADER_SIZE, "");

struct known_selectors selectors;
static struct intern_set names;

void selector_start(void)
{
#define X(field, name, its_group)                                                                  \
    selectors.field = (SEL)intern_add(&names, name);                                               \
    selector_header(selectors.field)->group = its_group;
    KNOWN_SELECTORS(X)
#undef X
}

void selector_reserve(size_t more)
{
    intern_reserve(&names, more);
}

SEL sel_registerName(const char *name)
{
    return name ? (SEL)intern_add(&names, name) : NULL;
}

SEL sel_getUid(const char *name)
{
    return sel_registerName(name);
}

SEL sel_lookUpByName(const char *name)
{
    return name ? (SEL)intern_find(&names, name) : NULL;
}

const char *sel_getName(SEL selector)
{
    return selector ? selector_name(selector) : "<null selector>";
}

BOOL sel_isMapped(SEL selector)
{
    return arena_contains(&arena_names, selector) &&
           sel_lookUpByName(selector_name(selector)) == selector;
}

BOOL sel_isEqual(SEL first, SEL second)
{
    return first == second;
}
