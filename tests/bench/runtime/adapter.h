/* What differs between the runtimes under test. Each gets a root class on its own fastest path.
 * Compiled with -fno-objc-arc, so that a case makes exactly the calls that it shows. */
#pragma once

#include <stddef.h>

#if defined(RUNTIME_OBJFW)
#include <ObjFWRT/ObjFWRT.h>
#elif defined(RUNTIME_GCC)
#include <objc/message.h>
#include <objc/objc-sync.h>
#include <objc/runtime.h>
#elif defined(RUNTIME_LIBOBJC2)
#include <objc/runtime.h>

#include <objc/message.h>
#include <objc/objc-arc.h>
#else
#define RUNTIME_OBJCRT
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/objc-arc.h>
#endif

#ifdef RUNTIME_OBJCRT
@interface Root : NSObject
@end
#else
__attribute__((objc_root_class))
@interface Root {
    Class isa;
}
+ (id)alloc;
+ (Class)class;
- (id)init;
- (void)release;
@end
#endif

/* Sends a selector that is known only at run time. */
static inline long send_dynamic(id receiver, SEL selector)
{
#if defined(RUNTIME_OBJFW) || defined(RUNTIME_GCC)
    return ((long (*)(id, SEL))objc_msg_lookup(receiver, selector))(receiver, selector);
#else
    return ((long (*)(id, SEL))objc_msgSend)(receiver, selector);
#endif
}

static inline void release(id object)
{
#ifdef RUNTIME_GCC
    object_dispose(object); /* It counts no references. */
#else
    objc_release(object);
#endif
}
