/* A method cache: two unlocked readers, and the writer who holds the runtime's lock.
 * See runtime/cache/table.h.
 *
 * spin interleaves whole statements, so what arm64 may do beyond that is spelled out: IN_ORDER is
 * two accesses that a release store or an address dependency keeps in order, and ANY_ORDER is two
 * that nothing does. Each macro that check.py defines takes one protection away. */

#define IN_ORDER(first, second) first; second
#define ANY_ORDER(first, second) if :: true -> first; second :: true -> second; first fi

#ifdef MASK_STORE_NOT_RELEASE
#define TABLE_THEN_MASK ANY_ORDER
#else
#define TABLE_THEN_MASK IN_ORDER
#endif
#ifdef TABLE_STORE_NOT_RELEASE
#define CONTENTS_THEN_TABLE ANY_ORDER
#else
#define CONTENTS_THEN_TABLE IN_ORDER
#endif
#ifdef SLOT_STORE_NOT_RELEASE
#define CELL_THEN_SLOT ANY_ORDER
#else
#define CELL_THEN_SLOT IN_ORDER
#endif
#ifdef TABLE_LOAD_INDEPENDENT
#define MASK_THEN_TABLE ANY_ORDER
#else
#define MASK_THEN_TABLE IN_ORDER
#endif

/* Tables 0 (the shared empty one), 1 and 2 have 1, 2 and 4 slots. */
#define CAPACITY(t) (1 << (t))
#define SLOT(t, i) memory[CAPACITY(t) - 1 + (i)]
#define HOME(selector, m, with_mask) (((selector) * (m) >> 1) & (with_mask))

/* Selectors are 1 and 2. A slot is selector * 4 + cell. Cell 3 overrides selector 1. */
#define EMPTY 0
#define GARBAGE 255
#define ENTRY(selector, cell) ((selector) * 4 + (cell))

byte memory[7];
byte cell_implements[4];
bool freed[3];
byte table, mask, multiplier;

inline clear(t) {
    atomic { for (i : 0 .. CAPACITY(t) - 1) { SLOT(t, i) = EMPTY } }
}

inline place(t, m, selector, cell) {
    atomic {
        i = HOME(selector, m, CAPACITY(t) - 1);
        do
        :: SLOT(t, i) != EMPTY -> i = (i + 1) & (CAPACITY(t) - 1)
        :: else -> break
        od;
        SLOT(t, i) = ENTRY(selector, cell)
    }
}

inline copy_into_larger() {
    clear(2);
    place(2, 1, 1, 1)
}

inline publish_larger() {
    CONTENTS_THEN_TABLE(copy_into_larger(), table = 2)
}

active proctype writer()
{
    byte i;
    atomic { for (i : 1 .. 6) { memory[i] = GARBAGE } };

    /* The first fill. The multiplier is ordered with nothing. */
    clear(1);
    ANY_ORDER(multiplier = 1, table = 1);
    mask = 1;
    CELL_THEN_SLOT(cell_implements[1] = 1, place(1, 1, 1, 1));

    /* Growth. */
    TABLE_THEN_MASK(publish_larger(), mask = 3);
#ifdef OUTGROWN_TABLE_FREED
    freed[1] = true;
#endif
    CELL_THEN_SLOT(cell_implements[2] = 2, place(2, 1, 2, 2));

    /* Sealing rewrites the table in place, so slots change hands. */
    for (i : 0 .. 3) { SLOT(2, i) = EMPTY };
    place(2, 4, 2, 2);
    place(2, 4, 1, 1);
    multiplier = 4;

    /* An override, and a flush. */
    CELL_THEN_SLOT(cell_implements[3] = 1, SLOT(2, HOME(1, 4, 3)) = ENTRY(1, 3));
    for (i : 0 .. 3) { SLOT(2, i) = EMPTY }
}

inline load_mask_and_table() {
    MASK_THEN_TABLE(my_mask = mask, my_table = table)
}

active [2] proctype reader()
{
    byte selector = _pid, my_multiplier, my_mask, my_table, index, slot, step;

    ANY_ORDER(my_multiplier = multiplier, load_mask_and_table());
    do
    :: step > my_mask -> break
    :: else ->
        atomic {
            index = (HOME(selector, my_multiplier, my_mask) + step) & my_mask;
            assert(index < CAPACITY(my_table));
            assert(!freed[my_table]);
            slot = SLOT(my_table, index);
            assert(slot != GARBAGE)
        };
        if
        :: slot == EMPTY -> break
        :: slot / 4 == selector ->
#ifdef SLOT_READ_IN_HALVES
            slot = SLOT(my_table, index);
#endif
            /* The cell's address comes from the slot, which orders this load after that one. */
            assert(cell_implements[slot % 4] == selector);
            break
        :: else -> step++
        fi
    od
}
