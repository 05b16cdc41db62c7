#include "runtime/base/intern.h"

#include "runtime/base/arena.h"
#include "runtime/base/lock.h"
#include "runtime/base/report.h"

/* A slot is the string's hash in its low half and its offset in arena_names in its high half. */
struct intern_table {
    struct intern_table *outgrown; /* Keeps it reachable for leak checkers. */
    size_t mask;
    _Atomic uint64_t slots[];
};

enum { FIRST_CAPACITY = TUNABLE(512, 2) };

ALWAYS_INLINE const char *search(const struct intern_set *set, const char *text, uint32_t hash)
{
    const struct intern_table *table = atomic_load_explicit(&set->table, memory_order_acquire);
    if (!table)
        return NULL;
    for (size_t i = hash;; i++) {
        uint64_t slot = atomic_load_explicit(&table->slots[i & table->mask], memory_order_acquire);
        if (!slot)
            return NULL;
        const char *candidate = arena_names.start + (slot >> 32);
        if ((uint32_t)slot == hash && strcmp(candidate, text) == 0)
            return candidate;
    }
}

static void place(struct intern_table *table, uint64_t slot)
{
    size_t i = slot & table->mask;
    while (atomic_load_explicit(&table->slots[i], memory_order_relaxed))
        i = (i + 1) & table->mask;
    atomic_store_explicit(&table->slots[i], slot, memory_order_release);
}

static struct intern_table *make_room(struct intern_set *set, size_t more)
{
    struct intern_table *old = set->table;
    size_t capacity = old ? old->mask + 1 : FIRST_CAPACITY;
    while ((set->count + more) * 4 > capacity * 3)
        capacity *= 2;
    if (old && capacity == old->mask + 1)
        return old;

    struct intern_table *table = must_calloc(1, sizeof *table + capacity * sizeof *table->slots);
    table->outgrown = old;
    table->mask = capacity - 1;
    for (size_t i = 0; old && i <= old->mask; i++) {
        if (old->slots[i])
            place(table, old->slots[i]);
    }
    atomic_store_explicit(&set->table, table, memory_order_release);
    return table;
}

static OUT_OF_LINE const char *add(struct intern_set *set, const char *text, size_t length,
                                   uint32_t hash)
{
    HOLD(lock_single(LOCK_NAMES));
    const char *added_meanwhile = search(set, text, hash);
    if (added_meanwhile)
        return added_meanwhile;

    size_t even_size = (length + 2) & ~(size_t)1;
    char *copy = arena_allocate(&arena_names, INTERN_HEADER_SIZE + even_size);
    copy = memcpy(copy + INTERN_HEADER_SIZE, text, length + 1);
    place(make_room(set, 1), (uint64_t)(copy - arena_names.start) << 32 | hash);
    set->count++;
    return copy;
}

const char *intern_find(const struct intern_set *set, const char *text)
{
    return search(set, text, hash_text(text, strlen(text)));
}

const char *intern_add(struct intern_set *set, const char *text)
{
    size_t length = strlen(text);
    uint32_t hash = hash_text(text, length);
    const char *found = search(set, text, hash);
    return likely(found) ? found : add(set, text, length, hash);
}

void intern_reserve(struct intern_set *set, size_t more)
{
    HOLD(lock_single(LOCK_NAMES));
    make_room(set, more);
}

const char *intern_text(const char *text)
{
    static struct intern_set texts;
    return intern_add(&texts, text ? text : "");
}
