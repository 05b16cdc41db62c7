/* Entry points for compilers, and for those who write a root class or a bridge. */
#ifndef OBJC_OBJC_ABI_H
#define OBJC_OBJC_ABI_H

#include <objc/message.h>

struct _NSZone;

/* Each acts as the message of its name would, and skips it unless the class overrides it. */
OBJC_EXPORT id objc_alloc(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id objc_allocWithZone(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id objc_alloc_init(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id objc_opt_new(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id objc_opt_self(id object);
OBJC_EXPORT Class objc_opt_class(id object);
OBJC_EXPORT BOOL objc_opt_isKindOfClass(id object, Class cls);
OBJC_EXPORT BOOL objc_opt_respondsToSelector(id object, SEL selector);

/* What NSObject's methods do, for other root classes. */
OBJC_EXPORT id _objc_rootAlloc(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id _objc_rootAllocWithZone(Class cls, struct _NSZone *zone) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id _objc_rootInit(id object);
OBJC_EXPORT void _objc_rootDealloc(id object);
OBJC_EXPORT id _objc_rootRetain(id object);
OBJC_EXPORT bool _objc_rootTryRetain(id object);
OBJC_EXPORT void _objc_rootRelease(id object);
OBJC_EXPORT id _objc_rootAutorelease(id object);
OBJC_EXPORT uintptr_t _objc_rootRetainCount(id object);
OBJC_EXPORT bool _objc_rootIsDeallocating(id object);

/* Decides what +alloc returns when there is no memory. The default ends the process if malloc
 * failed, and returns nil if a zone did. */
OBJC_EXPORT void _objc_setBadAllocHandler(id (*handler)(Class cls));

/* Like objc_allocateClassPair, in the caller's storage: 40 bytes for each class. */
OBJC_EXPORT Class objc_initializeClassPair(Class superclass, const char *name, Class cls,
                                           Class metaclass);

/* Empties the caches of a class, its metaclass and their subclasses; of all classes for Nil. */
OBJC_EXPORT void _objc_flush_caches(Class cls);

/* NULL for a name that was never registered. Takes no lock. */
OBJC_EXPORT SEL sel_lookUpByName(const char *name);

OBJC_EXPORT BOOL objc_sync_try_enter(id object);

/* The encoding that spells out class names and block signatures. */
OBJC_EXPORT const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL selector,
                                                        BOOL required, BOOL instance);

/* Synthesized accessors. `copy` is 1 for -copy and 2 for -mutableCopy. */
OBJC_EXPORT id objc_getProperty(id self, SEL _cmd, ptrdiff_t offset, BOOL atomic);
OBJC_EXPORT void objc_setProperty(id self, SEL _cmd, ptrdiff_t offset, id value, BOOL atomic,
                                  signed char copy);
OBJC_EXPORT void objc_setProperty_atomic(id self, SEL _cmd, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic(id self, SEL _cmd, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_atomic_copy(id self, SEL _cmd, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic_copy(id self, SEL _cmd, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_copyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic,
                                 BOOL has_strong);
OBJC_EXPORT void objc_copyCppObjectAtomic(void *to, const void *from,
                                          void (*copy)(void *to, const void *from));

/* [super ...]: super_class holds the sender's own class, and the search starts above it. */
OBJC_MESSENGER(id, objc_msgSendSuper2, struct objc_super *, SEL);
#ifdef __x86_64__
OBJC_MESSENGER(void, objc_msgSendSuper2_stret, struct objc_super *, SEL);
#endif

#endif
