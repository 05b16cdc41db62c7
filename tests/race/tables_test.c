/* The runtime's hash tables, against a plain array, under random operations. */
#include "runtime/base/arena.h"
#include "runtime/base/directory.h"
#include "runtime/base/intern.h"
#include "runtime/base/map.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

enum { KEYS = 3000, OPERATIONS = 300000 };

static size_t pick(size_t below)
{
    return (size_t)random() % below;
}

/* Fills and drains by turns, so that the table both grows and shrinks. */
static bool should_add(size_t operation)
{
    return pick(20) < (operation / (OPERATIONS / 6) % 2 ? 1 : 18);
}

static void a_map_holds_exactly_what_was_put_and_not_removed(void **state)
{
    (void)state;
    static uintptr_t model[KEYS];
    struct map map = {0};
    size_t count = 0;
    for (size_t operation = 1; operation <= OPERATIONS; operation++) {
        size_t index = pick(KEYS);
        uintptr_t key = (index + 1) * 16;
        struct map_entry *entry = map_find(&map, key);
        assert_int_equal(entry ? entry->number : 0, model[index]);
        if (should_add(operation)) {
            count += !entry;
            map_put(&map, key)->number = model[index] = operation;
        } else if (entry) {
            map_remove(&map, entry);
            model[index] = 0;
            count--;
        }
        assert_int_equal(map.count, count);
        assert_true(map.capacity <= 16 * (count + 2));
    }
    MAP_FOR_EACH (entry, &map) {
        assert_int_equal(entry->number, model[entry->key / 16 - 1]);
        count--;
    }
    assert_int_equal(count, 0);
    map_clear(&map);
}

static const char *itself(const void *name)
{
    return name;
}

static void a_directory_finds_each_name_though_hashes_collide(void **state)
{
    (void)state;
    static char names[KEYS][16];
    static bool present[KEYS];
    struct directory directory = {.name_of = itself};
    for (size_t operation = 0; operation < OPERATIONS; operation++) {
        size_t index = pick(KEYS);
        char *name = names[index];
        snprintf(name, sizeof names[0], "Name%zu", index);
        assert_ptr_equal(directory_get(&directory, name), present[index] ? name : NULL);
        bool add = should_add(operation);
        if (add)
            assert_ptr_equal(directory_add(&directory, name), present[index] ? name : NULL);
        else
            directory_remove(&directory, name);
        present[index] = add;
    }
    map_clear(&directory.map);
}

static void interning_gives_each_text_one_lasting_even_address(void **state)
{
    (void)state;
    static const char *model[KEYS];
    static struct intern_set set;
    arena_start();
    for (size_t operation = 0; operation < OPERATIONS; operation++) {
        size_t index = pick(KEYS);
        char text[64];
        snprintf(text, sizeof text, "%0*zu", (int)(index % 40), index);
        assert_ptr_equal(intern_find(&set, text), model[index]);
        const char *interned = intern_add(&set, text);
        assert_string_equal(interned, text);
        assert_int_equal((uintptr_t)interned % 2, 0);
        assert_true(!model[index] || model[index] == interned);
        model[index] = interned;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_holds_exactly_what_was_put_and_not_removed),
        cmocka_unit_test(a_directory_finds_each_name_though_hashes_collide),
        cmocka_unit_test(interning_gives_each_text_one_lasting_even_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
