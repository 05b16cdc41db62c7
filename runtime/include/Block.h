/* Blocks, as clang's Block Implementation Specification describes them. */
#ifndef OBJC_BLOCK_H
#define OBJC_BLOCK_H

#include <objc/objc-api.h>
#include <stdbool.h>

OBJC_EXPORT void *_Block_copy(const void *block);
OBJC_EXPORT void _Block_release(const void *block);
OBJC_EXPORT void _Block_object_assign(void *to, const void *value, int kind);
OBJC_EXPORT void _Block_object_dispose(const void *value, int kind);
OBJC_EXPORT bool _Block_has_signature(void *block);
OBJC_EXPORT const char *_Block_signature(void *block);

OBJC_EXPORT void *_NSConcreteGlobalBlock[32];
OBJC_EXPORT void *_NSConcreteStackBlock[32];
OBJC_EXPORT void *_NSConcreteMallocBlock[32];

/* Variadic, because a block literal may contain commas. */
#define Block_copy(...) ((__typeof__(__VA_ARGS__))_Block_copy((const void *)(__VA_ARGS__)))
#define Block_release(...) _Block_release((const void *)(__VA_ARGS__))

#endif
