/* Resolvers, forwarding, changing methods under warm caches, and blocks as IMPs. */
#import "tests/runtime/harness.h"

#include <objcrt/cache.h>
#include <stdatomic.h>

@protocol Numbers
- (long)number;
- (long)other;
+ (long)number;
@end

static IMP returning(long number)
{
    return imp_implementationWithBlock(^{
        return number;
    });
}

static void set_number(Class cls, long number)
{
    class_replaceMethod(cls, @selector(number), returning(number), "q@:");
}

@interface Lazy : NSObject
@end

@implementation Lazy
+ (BOOL)resolveInstanceMethod:(SEL)selector
{
    note("-%s", sel_getName(selector));
    return selector == @selector(number) && class_addMethod(self, selector, returning(1), "q@:");
}
+ (BOOL)resolveClassMethod:(SEL)selector
{
    note("+%s", sel_getName(selector));
    return selector == @selector(number) &&
           class_addMethod(object_getClass(self), selector, returning(2), "q@:");
}
@end

@interface Relay : NSObject
@property id target;
@end

@implementation Relay
+ (BOOL)resolveInstanceMethod:(SEL)selector
{
    note("resolve");
    return YES; /* Which is not true. */
}
- (id)forwardingTargetForSelector:(SEL)selector
{
    note("target");
    return _target;
}
+ (id)forwardingTargetForSelector:(SEL)selector
{
    return [Lazy class];
}
- (void)doesNotRecognizeSelector:(SEL)selector
{
    note("unrecognized");
    @throw self;
}
@end

TEST(a_resolver_supplies_a_method_once)
{
    Class cls = make_subclass([Lazy class]);
    for (int i = 0; i < 2; i++) {
        assert_int_equal([[cls new] number], 1);
        assert_int_equal([cls number], 2);
    }
    assert_notes("-number +number");
}

TEST(asking_for_a_method_tries_the_resolver)
{
    SEL number = @selector(number);
    assert_true([[make_subclass([Lazy class]) new] respondsToSelector:number]);
    assert_non_null(class_getInstanceMethod(make_subclass([Lazy class]), number));
    assert_non_null(class_getClassMethod(make_subclass([Lazy class]), number));
    assert_ptr_not_equal(class_getMethodImplementation(make_subclass([Lazy class]), number),
                         _objc_msgForward);
    assert_notes("-number -number +number -number");
}

TEST(a_resolver_that_declines_is_not_asked_again)
{
    Class cls = make_subclass([Lazy class]);
    for (int i = 0; i < 2; i++) {
        assert_false([cls instancesRespondToSelector:@selector(other)]);
        assert_null(class_getInstanceMethod(cls, @selector(other)));
    }
    assert_notes("-other");
}

TEST(a_resolver_that_is_added_later_is_asked_about_earlier_misses)
{
    Class cls = make_subclass([NSObject class]);
    assert_false([[cls new] respondsToSelector:@selector(number)]);
    class_addMethod(object_getClass(cls), @selector(resolveInstanceMethod:),
                    [Lazy methodForSelector:@selector(resolveInstanceMethod:)], "B@::");
    assert_int_equal([[cls new] number], 1);
}

TEST(an_unknown_message_goes_to_the_resolver_the_target_and_the_last_resort)
{
    @try {
        [(id)[Relay new] other];
    } @catch (Relay *thrown) {
        note("caught");
    }
    assert_notes("resolve target unrecognized caught");
}

TEST(a_message_is_forwarded_along_a_chain_of_targets)
{
    Relay *first = [Relay new], *second = [Relay new];
    first.target = second;
    second.target = [make_subclass([Lazy class]) new];
    assert_int_equal([(id)first number], 1);
    assert_false([first respondsToSelector:@selector(number)]);
    assert_int_equal([(Class)[Relay class] number], 2);
}

TEST(the_imp_of_a_missing_method_forwards)
{
    Relay *relay = [Relay new];
    relay.target = [make_subclass([Lazy class]) new];
    IMP imp = [relay methodForSelector:@selector(number)];
    assert_ptr_equal(imp, _objc_msgForward);
    assert_int_equal(AS_FUNCTION(imp, long, id, SEL)(relay, @selector(number)), 1);
#ifdef __x86_64__
    assert_ptr_equal(class_getMethodImplementation_stret([Relay class], @selector(number)),
                     _objc_msgForward_stret);
#endif
}

TEST(an_unrecognized_selector_names_the_class_and_the_selector)
{
    assert_dies("-\\[Mortal number\\]: unrecognized selector sent to instance 0x*", ^{
        [(id)[Mortal new] number];
    });
    assert_dies("+\\[Mortal number\\]: unrecognized selector sent to class 0x*", ^{
        [(Class)[Mortal class] number];
    });
}

TEST(a_null_selector_names_the_class)
{
    assert_dies("a null selector was sent to Mortal 0x*", ^{
        AS_FUNCTION(objc_msgSend, void, id, SEL)([Mortal new], NULL);
    });
}

static long length_of_selector(id self, SEL _cmd)
{
    return (long)strlen(sel_getName(_cmd));
}

TEST(a_forward_handler_takes_over_even_cached_misses)
{
    id object = [NSObject new];
    assert_false([object respondsToSelector:@selector(other)]);
    objc_setForwardHandler((void *)length_of_selector, NULL);
    assert_int_equal([object other], 5);
    assert_int_equal([object number], 6);
    objc_setForwardHandler(NULL, NULL);
}

TEST(an_override_reaches_subclasses_but_not_past_their_own)
{
    Class top = make_subclass([NSObject class]), middle = make_subclass(top);
    Class plain = make_subclass(middle), own = make_subclass(middle);
    set_number(top, 1);
    set_number(own, 4);
    id objects[] = {[top new], [middle new], [plain new], [make_subclass(own) new]};
    const long expected[][4] = {{1, 1, 1, 4}, {1, 2, 2, 4}, {1, 3, 3, 4}};
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 4; i++)
            assert_int_equal([objects[i] number], expected[round][i]);
        set_number(middle, round + 2);
    }
}

TEST(a_new_root_method_ends_a_cached_no_for_instances_and_classes)
{
    id objects[] = {[Mortal new], [Mortal class]};
    SEL selector = sel_registerName("late");
    for (int i = 0; i < 2; i++)
        assert_false([objects[i] respondsToSelector:selector]);
    class_addMethod([NSObject class], selector, returning(8), "q@:");
    for (int i = 0; i < 2; i++)
        assert_int_equal(AS_FUNCTION(objc_msgSend, long, id, SEL)(objects[i], selector), 8);
}

TEST(an_exchange_is_seen_through_warm_caches)
{
    Class cls = make_subclass([NSObject class]);
    set_number(cls, 1);
    class_addMethod(cls, @selector(other), returning(2), "q@:");
    id object = [make_subclass(cls) new];
    assert_int_equal([object number] * 10 + [object other], 12);
    method_exchangeImplementations(class_getInstanceMethod(cls, @selector(number)),
                                   class_getInstanceMethod(cls, @selector(other)));
    assert_int_equal([object number] * 10 + [object other], 21);
}

static uint64_t misses_of(Class cls)
{
    struct objcrt_cache_stats stats;
    objcrt_cache_get_stats(cls, &stats);
    return stats.misses;
}

TEST(a_change_leaves_the_cache_warm)
{
    Class top = make_subclass([NSObject class]), cls = make_subclass(top);
    set_number(top, 1);
    id object = [cls new];
    [object number];
    [object hash];
    uint64_t misses = misses_of(cls);
    set_number(top, 2);
    set_number(cls, 3);
    class_addMethod(top, @selector(other), returning(4), "q@:");
    assert_int_equal([object number], 3);
    [object hash];
    assert_int_equal(misses_of(cls), misses);
}

TEST(a_running_sender_never_sees_a_method_older_than_the_last_change)
{
    enum { CHANGES = 200 };
    static Class chain[CHANGES];
    static IMP imps[CHANGES]; /* Made first, since TSan cannot see a messenger acquire one. */
    for (int i = 0; i < CHANGES; i++) {
        chain[i] = make_subclass(i ? chain[i - 1] : [NSObject class]);
        imps[i] = returning(i);
    }
    set_number(chain[0], 0);
    id object = [chain[CHANGES - 1] new];
    __block atomic_long published = 0;
    run_threads(3, ^(int index) {
        for (long at_least = 0; index > 0 && at_least < CHANGES - 1;) {
            at_least = published;
            assert_true([object number] >= at_least);
        }
        for (int i = 1; index == 0 && i < CHANGES; i++) {
            class_replaceMethod(chain[i], @selector(number), imps[i], "q@:");
            published = i;
            objcrt_cache_seal([object class]);
        }
    });
}

TEST(a_block_imp_owns_its_block_until_it_is_removed)
{
    IMP imp;
    @autoreleasepool {
        Mortal *captured = [Mortal newWithLabel:"captured"];
        imp = imp_implementationWithBlock(^(id self) {
            return captured.label;
        });
        const char * (^block)(id) = imp_getBlock(imp);
        assert_string_equal(block(nil), "captured");
    }
    assert_notes("");
    assert_true(imp_removeBlock(imp));
    assert_notes("captured");
    assert_false(imp_removeBlock(imp));
    assert_null(imp_getBlock(imp));
    assert_null(imp_getBlock(AS_IMP(length_of_selector)));
    assert_dies("an IMP was called after imp_removeBlock", ^{
        AS_FUNCTION(imp, void, id, SEL)(nil, NULL);
    });
}

static bool is_in_writable_memory(IMP imp)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    unsigned long start, end;
    char access[5];
    bool found = false;
    while (fscanf(maps, "%lx-%lx %4s%*[^\n]", &start, &end, access) == 3)
        found |= (uintptr_t)imp - start < end - start && access[1] == 'w';
    fclose(maps);
    return found;
}

TEST(thousands_of_block_imps_are_distinct_and_not_writable)
{
    static IMP imps[10000];
    for (size_t i = 0; i < COUNT_OF(imps); i++)
        imps[i] = returning((long)i);
    assert_false(is_in_writable_memory(imps[COUNT_OF(imps) - 1]));
    for (size_t i = 0; i < COUNT_OF(imps); i++) {
        assert_int_equal(AS_FUNCTION(imps[i], long, id, SEL)(nil, NULL), i);
        imp_removeBlock(imps[i]);
    }
}
