/* Changing what a class responds to, so that every thread sees it at once. Under LOCK_RUNTIME. */
#pragma once

#include "runtime/abi/class.h"

/* `source` is for OBJC_PRINT_REPLACED_METHODS. */
void change_add_method(Class cls, Method method, const char *source);

/* After a cell of this selector's was written. `cls` is the method's class, or Nil if unknown. */
void change_note_new_imp(Class cls, SEL selector);

/* Outdates what callers of objcrt_method_generation() have remembered. */
void change_advance_generation(void);
