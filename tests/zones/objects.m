/* Zones as Objective-C code uses them. */
#include "tests/zones/zones_test.h"

#import <objc/NSObject.h>

@interface Pair : NSObject {
  @public
    long first, second;
}
@end

@implementation Pair
@end

enum { PAIR_BYTES = 32 + 16 }; /* Rounded up, and with its prefix. */

TEST(an_object_is_in_its_zone_until_it_is_released)
{
    struct _NSZone *zone = objcrt_zone_create("z", 0);
    Pair *pair = [[Pair allocWithZone:zone] init];
    assert_ptr_equal(objcrt_object_zone(pair), zone);
    assert_int_equal(stats_of("z").bytes, PAIR_BYTES);
    assert_int_equal(objcrt_zone_destroy("z"), EBUSY);
    pair = nil;
    assert_int_equal(objcrt_zone_destroy("z"), 0);
}

TEST(a_reused_block_starts_as_zeroes)
{
    struct _NSZone *zone = objcrt_zone_create("z", 0);
    for (int i = 0; i < 3; i++) {
        Pair *pair = [[Pair allocWithZone:zone] init];
        assert_int_equal(pair->first | pair->second, 0);
        pair->first = pair->second = -1;
    }
    assert_int_equal(objcrt_zone_destroy("z"), 0);
}

TEST(allocation_at_the_limit_gives_nil)
{
    struct _NSZone *zone = objcrt_zone_create("z", PAIR_BYTES);
    Pair *pair = [[Pair allocWithZone:zone] init];
    assert_true([Pair allocWithZone:zone] == nil);
    assert_ptr_equal(objcrt_zone_take_refusal(), zone);
    assert_true(pair != nil);
    pair = nil;
    assert_int_equal(objcrt_zone_destroy("z"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_is_in_its_zone_until_it_is_released),
        cmocka_unit_test(a_reused_block_starts_as_zeroes),
        cmocka_unit_test(allocation_at_the_limit_gives_nil),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
