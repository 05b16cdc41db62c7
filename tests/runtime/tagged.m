/* Tagged pointers work wherever an object does. */
#import "tests/runtime/harness.h"

#include <objcrt/inspect.h>
#include <objcrt/tagged.h>
#include <objcrt/zone.h>

enum { TAG = OBJCRT_FIRST_USER_TAG, LAST_TAG = OBJCRT_TAG_COUNT - 1, UNUSED_TAG = TAG + 1 };

@interface Small : NSObject
@property (readonly) int64_t value;
@end

@implementation Small
+ (void)load
{
    objcrt_tagged_register(TAG, self);
}
+ (void)initialize
{
    note("initialize");
}
- (int64_t)value
{
    return objcrt_tagged_signed_payload((__bridge void *)self);
}
- (NSUInteger)hash
{
    return [super hash] + 1;
}
@end

static Small *tagged(unsigned tag, int64_t value)
{
    return (__bridge Small *)objcrt_tagged_make(tag, value);
}

TEST(the_first_message_initializes_the_class_and_the_payload_keeps_its_sign)
{
    const int64_t limit = INT64_C(1) << (OBJCRT_TAG_PAYLOAD_BITS - 1);
    const int64_t values[] = {0, 1, -1, limit - 1, -limit};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        assert_int_equal(tagged(TAG, values[i]).value, values[i]);
    assert_int_equal(objcrt_tagged_payload(objcrt_tagged_make(TAG, -1)), 2 * limit - 1);
    assert_notes("initialize");
}

TEST(a_tag_belongs_to_the_first_class_that_asks)
{
    assert_true(objcrt_tagged_register(TAG, [Small class]));
    assert_false(objcrt_tagged_register(TAG, [Mortal class]));
    assert_false(objcrt_tagged_register(OBJCRT_TAG_COUNT, [Mortal class]));
    assert_true(objcrt_tagged_register(LAST_TAG, [Small class]));
    assert_ptr_equal(objcrt_tagged_class(LAST_TAG), [Small class]);
    assert_null(objcrt_tagged_class(UNUSED_TAG));
    assert_int_equal(tagged(LAST_TAG, -1).value, -1);
}

TEST(it_has_a_class_and_a_superclass)
{
    Small *small = tagged(TAG, 3);
    assert_ptr_equal(object_getClass(small), [Small class]);
    assert_ptr_equal(objc_opt_class(small), [small class]);
    assert_string_equal(object_getClassName(small), "Small");
    assert_true(objc_opt_isKindOfClass(small, [NSObject class]));
    assert_true(objc_opt_respondsToSelector(small, @selector(value)));
    assert_false(object_isClass(small));
    assert_int_equal(small.hash, (uintptr_t)small + 1);
}

TEST(it_has_no_memory)
{
    struct objcrt_object_info info;
    objcrt_object_get_info(tagged(TAG, 3), &info);
    assert_true(info.tagged && info.size == 0);
    assert_null(object_getIndexedIvars(tagged(TAG, 3)));
    assert_null(objcrt_object_zone(tagged(TAG, 3)));
    assert_null(object_getIvar(tagged(TAG, 3), class_getInstanceVariable([Small class], "isa")));
}

TEST(references_of_every_kind_hold_it_for_ever)
{
    __weak id weak = [NSObject class];
    int64_t (^block)(void);
    @autoreleasepool {
        __autoreleasing Small *pooled = tagged(TAG, 4);
        Small *strong = pooled;
        weak = strong;
        block = ^{
            return strong.value;
        };
    }
    __weak Small *copied = weak;
    assert_int_equal(copied.value + block(), 8);
}

TEST(it_has_associations_and_can_be_one)
{
    objc_setAssociatedObject(tagged(TAG, 5), NULL, tagged(TAG, 6), OBJC_ASSOCIATION_RETAIN);
    assert_ptr_equal(objc_getAssociatedObject(tagged(TAG, 5), NULL), tagged(TAG, 6));
    assert_null(objc_getAssociatedObject(tagged(TAG, 6), NULL));
    objc_removeAssociatedObjects(tagged(TAG, 5));
    assert_null(objc_getAssociatedObject(tagged(TAG, 5), NULL));
}

TEST(equal_values_share_a_lock)
{
    @synchronized(tagged(TAG, 7)) {
        join_thread(start_thread(^{
            note("%d", objc_sync_try_enter(tagged(TAG, 7)));
        }));
    }
    assert_notes("0");
}

TEST(it_is_thrown_and_caught_by_class)
{
    @try {
        @throw tagged(TAG, 8);
    } @catch (Small *small) {
        note("%d", (int)small.value);
    }
    assert_notes("8");
}

TEST(misuse_names_the_tag_or_the_class)
{
    assert_dies("value was sent to the tagged pointer *no class is registered for tag 33", ^{
        [tagged(UNUSED_TAG, 0) value];
    });
    assert_dies("the class of the tagged pointer * cannot be set to Mortal", ^{
        object_setClass(tagged(TAG, 0), [Mortal class]);
    });
    assert_dies("-\\[Small label\\]: unrecognized selector*", ^{
        [(id)tagged(TAG, 0) label];
    });
}
