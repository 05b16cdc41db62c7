#include "runtime/load/message_ref.h"

#include "runtime/abi/selector.h"
#include "runtime/asm/messenger.h"

#include <objc/objc-abi.h>
#include <objc/objc-arc.h>

static id alloc_with_zone(Class cls, const struct message_ref *ref, struct _NSZone *zone)
{
    return zone ? SEND_WITH(id, cls, ref->selector, zone) : objc_allocWithZone(cls);
}

/* The reference arrives as a second argument, which these ignore. */
static IMP fast_path_for(SEL selector)
{
    if (selector == selectors.alloc)
        return (IMP)objc_alloc;
    if (selector == selectors.alloc_with_zone)
        return (IMP)alloc_with_zone;
    if (selector == selectors.retain)
        return (IMP)objc_retain;
    if (selector == selectors.release)
        return (IMP)objc_release;
    return selector == selectors.autorelease ? (IMP)objc_autorelease : NULL;
}

void message_ref_fix_up(struct message_ref *ref)
{
    ref->selector = selector_unique(ref->selector);
    IMP fast_path = fast_path_for(ref->selector);
    if (fast_path && ref->messenger == objc_msgSend_fixup) /* A send to super has none. */
        ref->messenger = fast_path;
}
