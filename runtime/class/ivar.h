/* Instance variables. They are fixed once a class is registered. */
#pragma once

#include "runtime/abi/class.h"

#include <objcrt/inspect.h>

/* How the word at `offset` is held, which is among the ivars that `cls` itself declares. */
enum objcrt_ownership ivar_ownership_at(Class cls, size_t offset);

/* For a class made at run time. Under LOCK_RUNTIME. */
void ivar_append(Class cls, const struct objc_ivar *model, size_t offset);
void ivar_destroy_all(Class cls);
