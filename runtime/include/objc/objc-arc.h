/* The calls that ARC emits, for C and non-ARC code. clang's ARC document specifies them.
 * No other header includes this one, because frameworks declare these functions themselves. */
#ifndef OBJC_OBJC_ARC_H
#define OBJC_OBJC_ARC_H

#include <objc/runtime.h>

OBJC_EXPORT id objc_retain(id object);
OBJC_EXPORT void objc_release(id object);
OBJC_EXPORT id objc_autorelease(id object);
OBJC_EXPORT id objc_retainAutorelease(id object);
OBJC_EXPORT id objc_retainBlock(id block);
OBJC_EXPORT void objc_storeStrong(id *location, id object);

OBJC_EXPORT id objc_autoreleaseReturnValue(id object);
OBJC_EXPORT id objc_retainAutoreleaseReturnValue(id object);
OBJC_EXPORT id objc_retainAutoreleasedReturnValue(id object);
OBJC_EXPORT id objc_unsafeClaimAutoreleasedReturnValue(id object);

OBJC_EXPORT id objc_initWeak(id *location, id object);
OBJC_EXPORT void objc_destroyWeak(id *location);
OBJC_EXPORT void objc_copyWeak(id *to, id *from);
OBJC_EXPORT void objc_moveWeak(id *to, id *from);
OBJC_EXPORT id objc_loadWeakRetained(id *location);

/* These store nil, rather than end the process, for an object that refuses weak references. */
OBJC_EXPORT id objc_initWeakOrNil(id *location, id object);
OBJC_EXPORT id objc_storeWeakOrNil(id *location, id object);

OBJC_EXPORT void *objc_autoreleasePoolPush(void);
OBJC_EXPORT void objc_autoreleasePoolPop(void *pool);

#endif
