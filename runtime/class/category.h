#pragma once

#include "runtime/abi/class.h"

/* Under LOCK_RUNTIME. The class may be in use. */
void category_attach(struct objc_category *category);
