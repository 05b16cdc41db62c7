/* What objcrt-gdb.py cannot know from the compiler's ABI. It is exported, so that the script works
 * on a stripped library, and on a core file, where it can call nothing. */
#include "runtime/abi/isa.h"

#include <objcrt/inspect.h>

/* In the order of the script's `Layout`. */
const uintptr_t objcrt_debugger_layout[] = {
    ISA_CLASS_MASK,
    ISA_PACKED,
    ISA_DYING,
    ISA_HAS_SIDE_COUNT,
    ISA_COUNT_SHIFT,
    CLASS_DATA_MASK,
    CLASS_HAS_DATA,
    CLASS_INITIALIZED,
    offsetof(struct class_data, ro),
    offsetof(struct class_data, methods.items),
    offsetof(struct class_data, methods.count),
    (uintptr_t)tagged_classes,
};
