/* Sets of strings, each stored once and for ever in arena_names.
 *
 * Readers take no lock. Writers hold LOCK_NAMES. A slot is written once, after its string; a full
 * table is copied to one twice as large and kept, since a reader may still be in it. Such a reader
 * can miss only a string that was added after it began. */
#pragma once

#include <stddef.h>

/* Each string is at an even address, after this many bytes that are its owner's to use. */
enum { INTERN_HEADER_SIZE = 2 };

struct intern_set {
    _Atomic(struct intern_table *) table;
    size_t count;
};

const char *intern_find(const struct intern_set *set, const char *text);
const char *intern_add(struct intern_set *set, const char *text);

/* Makes room in one step for strings that are about to be added. */
void intern_reserve(struct intern_set *set, size_t more);

/* A lasting copy of a type encoding, attribute string or the like. NULL counts as "". */
const char *intern_text(const char *text);
