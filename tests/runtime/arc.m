/* What ARC compiles to: results, variables, properties and blocks. */
#import "tests/runtime/harness.h"

#include <objcrt/inspect.h>

#define KEPT __attribute__((objc_precise_lifetime, unused))

struct range {
    long first, middle, last;
};

@interface Copyable : Mortal
@end

@implementation Copyable
- (id)copyWithZone:(struct _NSZone *)zone
{
    return [Copyable newWithLabel:"copy"];
}
@end

@interface Holder : Mortal
@property (atomic) id shared;
@property (nonatomic) id plain;
@property (atomic, copy) id sharedCopy;
@property (nonatomic, copy) id plainCopy;
@property (weak) id observer;
@property (atomic) struct range range;
@property (copy) int (^action)(void);
@end

@implementation Holder
+ (id)make
{
    return [Mortal newWithLabel:"made"];
}
+ (id)passOn
{
    return [self make];
}
+ (void)produce:(out id *)result
{
    *result = [Mortal newWithLabel:"produced"];
}
@end

static uint64_t count_of(__unsafe_unretained id object)
{
    struct objcrt_object_info info;
    objcrt_object_get_info(object, &info);
    return info.retain_count;
}

/* A sanitizer's code comes between the calls, and then a result goes to the pool, which is safe. */
static void skip_if_instrumented(void)
{
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
    skip();
#endif
}

@interface Overrider : Mortal
@end

@implementation Overrider
+ (id)make
{
    return [self newWithLabel:"dead"];
}
@end

static void fail_the_test(void)
{
    fail();
}

TEST(a_result_is_handed_over_though_its_class_overrides_autorelease)
{
    skip_if_instrumented();
    class_addMethod([Overrider class], sel_registerName("autorelease"), (IMP)fail_the_test, "@@:");
    {
        KEPT id made = [Overrider make];
    }
    assert_notes("dead");
}

TEST(a_result_is_handed_to_an_arc_caller_without_the_pool)
{
    skip_if_instrumented();
    {
        KEPT id made = [Holder make];
    }
    assert_notes("made");
}

TEST(a_result_that_is_not_kept_dies_at_once)
{
    skip_if_instrumented();
    __attribute__((unused)) __unsafe_unretained id ignored = [Holder make];
    assert_notes("made");
}

TEST(an_atomic_getter_hands_its_result_over_too)
{
#ifndef __OPTIMIZE__ /* Only then does the getter end in a jump to the runtime. */
    skip();
#endif
    skip_if_instrumented();
    Holder *holder = [Holder new];
    holder.shared = [Mortal newWithLabel:"value"];
    {
        KEPT id value = holder.shared;
    }
    holder.shared = nil;
    assert_notes("value");
}

TEST(a_result_that_is_passed_on_dies_once)
{
    @autoreleasepool {
        KEPT id made = [Holder passOn];
        assert_notes("");
    }
    assert_notes("made");
}

TEST(an_out_parameter_lives_until_its_pool_ends)
{
    @autoreleasepool {
        id result;
        [Holder produce:&result];
        result = nil;
        assert_notes("");
    }
    assert_notes("produced");
}

TEST(strong_ivars_are_released_after_dealloc)
{
    @autoreleasepool {
        Holder *holder = [Holder newWithLabel:"holder"];
        holder.plain = [Mortal newWithLabel:"old"];
        holder.plain = [Mortal newWithLabel:"plain"];
    }
    assert_notes("old holder plain");
}

TEST(a_copy_property_holds_a_copy)
{
    KEPT Holder *holder = [Holder new];
    KEPT id original = [Copyable new];
    holder.sharedCopy = holder.plainCopy = nil;
    holder.sharedCopy = original;
    holder.plainCopy = original;
    assert_int_equal(count_of(original), 1);
    holder.sharedCopy = nil;
    holder.plainCopy = nil;
    assert_notes("copy copy");
}

TEST(a_weak_property_is_zeroed_and_may_outlive_its_holder)
{
    Holder *holder = [Holder new];
    @autoreleasepool {
        KEPT id observer = [Mortal new];
        holder.observer = observer;
        [Holder new].observer = observer;
        assert_ptr_equal(holder.observer, observer);
    }
    assert_null(holder.observer);
}

TEST(atomic_properties_are_never_torn_or_freed_under_a_reader)
{
    int before = Mortal.living;
    @autoreleasepool {
        Holder *holder = [Holder new];
        run_threads(4, ^(int index) {
            for (long i = 0; i < 5000; i++) {
                @autoreleasepool {
                    holder.shared = [Mortal new];
                    holder.range = (struct range){i, index, i + index};
                    struct range range = holder.range;
                    assert_int_equal(range.first + range.middle, range.last);
                    assert_false(_objc_rootIsDeallocating(holder.shared));
                }
            }
        });
    }
    assert_int_equal(Mortal.living, before);
}

struct references {
    id strong;
    __weak id weak;
};

TEST(a_c_structure_keeps_its_references_when_copied)
{
    struct references copy;
    @autoreleasepool {
        struct references original = {[Mortal newWithLabel:"dead"], nil};
        original.weak = original.strong;
        copy = original;
    }
    @autoreleasepool {
        assert_non_null(copy.weak);
        copy.strong = nil;
    }
    assert_null(copy.weak);
    assert_notes("dead");
}

TEST(a_block_keeps_what_it_captures_strongly_and_no_more)
{
    KEPT Holder *holder = [Holder new];
    @autoreleasepool {
        KEPT id strong = [Mortal newWithLabel:"strong"], other = [Mortal newWithLabel:"weak"];
        __weak id weak = other;
        __block __weak id shared_weak = other;
        __block id shared = [Mortal newWithLabel:"shared"];
        holder.action = ^int {
            shared = nil;
            return (strong != nil) + (weak != nil) + (shared_weak != nil);
        };
    }
    assert_notes("weak");
    @autoreleasepool {
        assert_int_equal(holder.action(), 1);
        holder.action = nil;
    }
    assert_notes("shared strong");
}

TEST(a_weak_reference_to_a_block_is_zeroed)
{
    __weak id weak;
    @autoreleasepool {
        int captured = 1;
        KEPT id block = [^{
            return captured;
        } copy];
        weak = block;
        assert_ptr_equal(weak, block);
    }
    assert_null(weak);
}

TEST(a_throw_releases_the_variables_that_it_passes)
{
    @try {
        KEPT id local = [Mortal newWithLabel:"local"];
        @throw [NSObject new];
    } @catch (id thrown) {
        note("caught");
    }
    assert_notes("local caught");
}

@interface Mixed : Holder {
  @public
    char before;
    id strong;
    __unsafe_unretained id unretained;
    __weak id weak;
    id many[17];
}
@end

@implementation Mixed
@end

static Ivar ivar_named(const char *name)
{
    return class_getInstanceVariable([Mixed class], name);
}

TEST(layouts_say_which_words_are_strong_and_weak)
{
    assert_string_equal((const char *)class_getIvarLayout([Mixed class]), "\x11\x2f\x02");
    assert_string_equal((const char *)class_getWeakIvarLayout([Mixed class]), "\x31");
    const char *names[] = {"strong", "unretained", "weak", "many", "_observer", "_label"};
    enum objcrt_ownership expected[] = {OBJCRT_OWNERSHIP_STRONG, OBJCRT_OWNERSHIP_UNRETAINED,
                                        OBJCRT_OWNERSHIP_WEAK,   OBJCRT_OWNERSHIP_STRONG,
                                        OBJCRT_OWNERSHIP_WEAK,   OBJCRT_OWNERSHIP_UNKNOWN};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_int_equal(objcrt_ivar_ownership([Mixed class], ivar_named(names[i])), expected[i]);
}

TEST(an_ivar_is_set_with_its_declared_ownership)
{
    KEPT Mixed *mixed = [Mixed new];
    @autoreleasepool {
        id value = [Mortal newWithLabel:"dead"];
        object_setIvar(mixed, ivar_named("strong"), value);
        object_setIvarWithStrongDefault(mixed, ivar_named("weak"), value);
        object_setIvarWithStrongDefault(mixed, ivar_named("unretained"), value);
        assert_ptr_equal(object_getIvar(mixed, ivar_named("weak")), value);
    }
    assert_notes("");
    object_setIvar(mixed, ivar_named("strong"), nil);
    assert_notes("dead");
    assert_null(mixed->weak);
}

void *copy_object(id object, size_t extra_bytes) __asm__("object_copy");

TEST(a_copied_object_has_references_of_its_own)
{
    Mixed *copy;
    @autoreleasepool {
        Mixed *original = [Mixed new];
        original->weak = original->many[16] = [Mortal newWithLabel:"dead"];
        original->before = 'b';
        copy = [(__bridge_transfer Mixed *)copy_object(original, 0) init];
    }
    assert_notes("");
    assert_int_equal(copy->before, 'b');
    copy->many[16] = nil;
    assert_notes("dead");
    assert_null(copy->weak);
}
