/* Reference counts. The count is in the isa; when that fills up, half of it moves to a side table.
 *
 * The isa is changed by compare-and-swap, without a lock. The side table is under LOCK_SIDE_COUNTS,
 * which is also held for the swaps that move references to it or from it. While ISA_HAS_SIDE_COUNT
 * is set the inline count stays above zero, so the last release is always seen in the isa alone. */
#pragma once

#include "runtime/abi/isa.h"
#include "runtime/abi/selector.h"
#include "runtime/asm/messenger.h"
#include "runtime/memory/storage.h"

/* The object is in memory. These ignore any override. */
id count_retain_slowly(id object);
void count_release_slowly(id object);
bool count_try_retain(id object);
bool count_is_dying(id object);
uintptr_t count_total(id object);

/* For an object that is being destroyed. */
void count_forget(id object);

static inline bool count_has_room(uintptr_t isa)
{
    return (isa & ISA_PACKED) && isa_count(isa) < ISA_COUNT_MAX;
}

ALWAYS_INLINE id count_retain(id object, uintptr_t isa)
{
    if (likely(count_has_room(isa) &&
               isa_replace(object, &isa, isa + ISA_COUNT_ONE, memory_order_relaxed)))
        return object;
    return count_retain_slowly(object);
}

ALWAYS_INLINE void count_release(id object, uintptr_t isa)
{
    /* A plain class pointer has no count bits. Release: whoever frees it must see our writes. */
    if (!likely(isa_count(isa) > 1 &&
                isa_replace(object, &isa, isa - ISA_COUNT_ONE, memory_order_release)))
        count_release_slowly(object);
}

/* What ARC calls: as the message would, but without it unless the class overrides it. */
ALWAYS_INLINE id retain_object(id object)
{
    if (unlikely(!is_in_memory(object)))
        return object;
    uintptr_t isa = isa_load(object);
    if (unlikely(!class_has(isa_class(isa), CLASS_DEFAULT_COUNTING)))
        return SEND(id, object, selectors.retain);
    return count_retain(object, isa);
}

ALWAYS_INLINE void release_object(id object)
{
    if (unlikely(!is_in_memory(object)))
        return;
    uintptr_t isa = atomic_load_explicit(isa_word(object), memory_order_acquire);
    uintptr_t flags = class_bits(isa_class(isa));
    /* The sole owner of an object that no table lists, and whose death runs no code that could take
     * it out of a table of the user's, races with nobody. So it needs no atomic instruction. */
    bool sole_owner = (isa & ~(ISA_CLASS_MASK | ISA_ZONED)) == (ISA_PACKED | ISA_COUNT_ONE);
    if (unlikely(!(flags & CLASS_DEFAULT_COUNTING)))
        SEND(void, object, selectors.release);
    else if (sole_owner && flags & CLASS_DEFAULT_DEALLOC)
        storage_free(object, isa);
    else
        count_release(object, isa);
}
