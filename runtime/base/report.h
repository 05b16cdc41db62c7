/* One line on stderr, as "objc[pid]: ...". Control characters in names are not passed on. */
#pragma once

#include "runtime/base/compiler.h"

#include <stddef.h>

PRINTF_LIKE void report(const char *format, ...);
PRINTF_LIKE __attribute__((noreturn, cold)) void fatal(const char *format, ...);

/* For the runtime's own records, which it cannot go on without. */
__attribute__((returns_nonnull)) void *must_have(void *allocation);
__attribute__((returns_nonnull)) void *must_calloc(size_t count, size_t size);
