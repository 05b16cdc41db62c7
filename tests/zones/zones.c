/* Zones as one thread sees them, through the table of functions that the runtime calls. */
#include "tests/zones/zones_test.h"

#include <dlfcn.h>

static void assert_not_created(const char *name, int error)
{
    assert_null(objcrt_zone_create(name, 0));
    assert_int_equal(errno, error);
}

static size_t address_space_pages(void)
{
    char text[64];
    FILE *file = fopen("/proc/self/statm", "r");
    assert_non_null(fgets(text, sizeof text, file));
    fclose(file);
    return strtoul(text, NULL, 10);
}

static void skip_under_a_sanitizer(void)
{
    if (dlsym(RTLD_DEFAULT, "__sanitizer_get_allocated_size"))
        skip();
}

TEST(a_zone_is_found_by_name_until_it_is_destroyed)
{
    struct _NSZone *zone = objcrt_zone_create("a", 0);
    assert_ptr_equal(objcrt_zone_find("a"), zone);
    assert_string_equal(objcrt_zone_name(zone), "a");
    assert_int_equal(objcrt_zone_destroy("a"), 0);
    assert_null(objcrt_zone_find("a"));
    assert_null(zone->allocate(zone, 32));
    assert_int_equal(objcrt_zone_destroy("a"), ENOENT);
}

TEST(a_foreign_zone_has_no_name)
{
    assert_null(objcrt_zone_name(&(struct _NSZone){0}));
    assert_null(objcrt_zone_name(NULL));
}

TEST(bad_names_are_refused_with_the_reason)
{
    char name[OBJCRT_ZONE_MAX_NAME + 2] = "";
    memset(name, 'x', OBJCRT_ZONE_MAX_NAME + 1);
    assert_not_created(name, ENAMETOOLONG);
    assert_not_created("", EINVAL);
    assert_not_created(NULL, EINVAL);
    assert_non_null(objcrt_zone_create(name + 1, 0));
    assert_not_created(name + 1, EEXIST);
    assert_int_equal(objcrt_zone_destroy(name + 1), 0);
}

TEST(zones_are_listed_in_order_up_to_their_limit)
{
    char name[16];
    for (int i = 0; i < OBJCRT_ZONE_MAX_COUNT; i++) {
        snprintf(name, sizeof name, "%04d", i * 7 % OBJCRT_ZONE_MAX_COUNT);
        assert_non_null(objcrt_zone_create(name, 0));
    }
    assert_not_created("one more", ENOSPC);
    size_t count;
    struct objcrt_zone_stats *list = objcrt_zone_copy_list(&count);
    assert_int_equal(count, OBJCRT_ZONE_MAX_COUNT);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(strtol(list[i].name, NULL, 10), i);
        assert_int_equal(objcrt_zone_destroy(list[i].name), 0);
    }
    free(list);
}

TEST(blocks_of_every_size_are_aligned_apart_and_counted)
{
    enum { COUNT = 3000 };
    unsigned char *blocks[COUNT];
    size_t bytes = 0;
    struct _NSZone *zone = objcrt_zone_create("sizes", 0);
    for (size_t i = 0; i < COUNT; i++) {
        size_t size = (i % 80 + 1) * 16;
        blocks[i] = memset(zone->allocate(zone, size), (int)i, size);
        assert_int_equal((uintptr_t)blocks[i] % 16, 0);
        bytes += size;
    }
    assert_int_equal(stats_of("sizes").objects, COUNT);
    assert_int_equal(stats_of("sizes").bytes, bytes);
    assert_true(stats_of("sizes").resident >= bytes);
    for (size_t i = 0; i < COUNT; i++) {
        size_t size = (i % 80 + 1) * 16;
        assert_int_equal(blocks[i][0], i % 256);
        assert_memory_equal(blocks[i], blocks[i] + 1, size - 1);
        zone->deallocate(zone, blocks[i], size);
    }
    assert_int_equal(stats_of("sizes").bytes, 0);
    assert_int_equal(objcrt_zone_destroy("sizes"), 0);
}

TEST(a_zone_with_an_object_or_a_hold_is_busy)
{
    struct _NSZone *zone = objcrt_zone_create("busy", 0);
    void *block = zone->allocate(zone, 32);
    assert_int_equal(objcrt_zone_destroy("busy"), EBUSY);
    zone->deallocate(zone, block, 32);
    assert_ptr_equal(objcrt_zone_hold("busy"), zone);
    assert_int_equal(objcrt_zone_destroy("busy"), EBUSY);
    objcrt_zone_drop(zone);
    assert_int_equal(objcrt_zone_destroy("busy"), 0);
}

TEST(the_limit_is_exact_and_its_refusal_is_reported_once)
{
    struct _NSZone *zone = objcrt_zone_create("small", 96);
    void *first = zone->allocate(zone, 64);
    assert_null(objcrt_zone_take_refusal());
    assert_null(zone->allocate(zone, 48));
    assert_ptr_equal(objcrt_zone_take_refusal(), zone);
    assert_null(objcrt_zone_take_refusal());
    void *second = zone->allocate(zone, 32);
    assert_int_equal(stats_of("small").bytes, stats_of("small").limit);
    zone->deallocate(zone, first, 64);
    zone->deallocate(zone, second, 32);
    assert_int_equal(objcrt_zone_destroy("small"), 0);
}

TEST(running_out_of_memory_is_not_a_refusal)
{
    skip_under_a_sanitizer();
    struct _NSZone *zone = objcrt_zone_create("huge", 0);
    assert_null(zone->allocate(zone, (size_t)1 << 62));
    assert_null(objcrt_zone_take_refusal());
    assert_int_equal(stats_of("huge").bytes, 0);
    assert_int_equal(objcrt_zone_destroy("huge"), 0);
}

TEST(creating_and_destroying_does_not_grow_the_process)
{
    skip_under_a_sanitizer();
    size_t settled = 0;
    for (int round = 0; round < 5000; round++) {
        struct _NSZone *zone = objcrt_zone_create("again", 0);
        size_t size = (size_t)16 << round % 14;
        zone->deallocate(zone, zone->allocate(zone, size), size);
        assert_int_equal(objcrt_zone_destroy("again"), 0);
        if (round == 100)
            settled = address_space_pages();
    }
    assert_int_equal(address_space_pages(), settled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zone_is_found_by_name_until_it_is_destroyed),
        cmocka_unit_test(a_foreign_zone_has_no_name),
        cmocka_unit_test(bad_names_are_refused_with_the_reason),
        cmocka_unit_test(zones_are_listed_in_order_up_to_their_limit),
        cmocka_unit_test(blocks_of_every_size_are_aligned_apart_and_counted),
        cmocka_unit_test(a_zone_with_an_object_or_a_hold_is_busy),
        cmocka_unit_test(the_limit_is_exact_and_its_refusal_is_reported_once),
        cmocka_unit_test(running_out_of_memory_is_not_a_refusal),
        cmocka_unit_test(creating_and_destroying_does_not_grow_the_process),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
