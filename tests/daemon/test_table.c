#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "daemon/base/table.h"

#include <stdlib.h>

enum { KEYS = 3000, STEPS = 200000, PHASE = 20000 };

static void check_against(const struct table *table, const bool present[KEYS])
{
    size_t count = 0, visited = 0;
    for (size_t i = 0; i < KEYS; i++) {
        struct table_slot *slot = table_find(table, 16 * (i + 1), NULL);
        assert_ptr_equal(slot ? slot->value : NULL, present[i] ? &present[i] : NULL);
        count += present[i];
    }
    for (struct table_slot *slot = NULL; (slot = table_next(table, slot));)
        visited++;
    assert_int_equal(visited, count);
    assert_in_range(table->capacity, count, 8 * (count + 1));
}

static void it_agrees_with_an_array_as_it_grows_and_shrinks(void **state)
{
    (void)state;
    bool present[KEYS] = {0};
    struct table table = {0};
    srandom(1);
    for (size_t step = 0; step < STEPS; step++) {
        size_t i = random() % KEYS;
        bool wanted = random() % 100 < (step / PHASE % 2 ? 1 : 90);
        if (wanted && !present[i])
            assert_true(table_add(&table, 16 * (i + 1), &present[i]));
        if (!wanted && present[i])
            table_remove(&table, table_find(&table, 16 * (i + 1), NULL));
        present[i] = wanted;
        if (step % 500 == 0)
            check_against(&table, present);
    }
    table_free(&table);
}

static void names_with_one_hash_are_told_apart(void **state)
{
    (void)state;
    struct proto_text names[] = {proto_text_of("a"), proto_text_of("b"), proto_text_of("ab")};
    struct table table = {0};
    assert_true(table_add(&table, 7, &names[0]) && table_add(&table, 7, &names[1]));
    assert_null(table_find(&table, 7, &names[2]));
    table_remove(&table, table_find(&table, 7, &names[0]));
    assert_null(table_find(&table, 7, &names[0]));
    assert_ptr_equal(table_find(&table, 7, &names[1])->value, &names[1]);
    table_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_with_an_array_as_it_grows_and_shrinks),
        cmocka_unit_test(names_with_one_hash_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
