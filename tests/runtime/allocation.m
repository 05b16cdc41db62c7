/* The fast paths, zones and heap tracking. Compiled with -fno-objc-arc. */
#import "tests/runtime/harness.h"

#include <objc/objc-arc.h>
#include <objcrt/heap.h>
#include <objcrt/trace.h>
#include <objcrt/zone.h>

/* The selectors that reach a messenger while `body` runs. */
static const char *messages_in(void (^body)(void))
{
    struct objcrt_trace *trace = objcrt_trace_start("*", NULL, 64);
    body();
    for (struct objcrt_trace_event event; objcrt_trace_read(trace, &event, 1, NULL);)
        note("%s", sel_getName(event.selector));
    objcrt_trace_stop(trace);
    return take_notes();
}

static Class initialized_subclass(Class superclass)
{
    return [make_subclass(superclass) class];
}

static void use_fast_paths(Class cls)
{
    [[cls alloc] release];
    [[cls allocWithZone:NULL] release];
    [[[cls alloc] init] release];
    id object = objc_opt_new(cls);
    @autoreleasepool {
        assert_ptr_equal(objc_opt_self([[object retain] autorelease]), object);
    }
    assert_ptr_equal(objc_opt_class(object), cls);
    assert_ptr_equal(objc_opt_class(cls), cls);
    assert_true(objc_opt_isKindOfClass(object, cls));
    assert_false(objc_opt_isKindOfClass(cls, cls));
    assert_true(objc_opt_respondsToSelector(object, @selector(hash)));
    assert_false(objc_opt_respondsToSelector(object, @selector(alloc)));
    [object release];
}

TEST(a_class_that_overrides_nothing_is_sent_nothing)
{
    Class cls = initialized_subclass([NSObject class]);
    assert_string_equal(messages_in(^{
                            [[[cls alloc] init] release];
                            [objc_opt_new(cls) release];
                        }),
                        "");
}

TEST(overriding_init_and_dealloc_leaves_the_other_fast_paths)
{
    Class cls = initialized_subclass([Mortal class]);
    assert_string_equal(messages_in(^{
                            use_fast_paths(cls);
                        }),
                        "dealloc dealloc dealloc dealloc init init dealloc dealloc init init "
                        "dealloc dealloc");
}

/* An override that notes its selector and then does what NSObject would. */
static uintptr_t note_and_inherit(id self, SEL _cmd, void *argument)
{
    note("%s", sel_getName(_cmd));
    Class root = object_isClass(self) ? objc_getMetaClass("NSObject") : objc_getClass("NSObject");
    return AS_FUNCTION(class_getMethodImplementation(root, _cmd), uintptr_t, id, SEL,
                       void *)(self, _cmd, argument);
}

static int count_words(const char *text, const char *word)
{
    int count = 0;
    for (; (text = strstr(text, word)); text += strlen(word))
        count += text[strlen(word)] == ' ' || text[strlen(word)] == '\0';
    return count;
}

TEST(each_override_is_called_whether_it_came_before_or_after_the_first_use)
{
    const struct {
        const char *method;
        int calls;
    } overrides[] = {{"+alloc", 3},
                     {"+allocWithZone:", 4},
                     {"+new", 1},
                     {"-init", 2},
                     {"-dealloc", 4},
                     {"-retain", 1},
                     {"-release", 5},
                     {"-autorelease", 1},
                     {"-self", 1},
                     {"+class", 1},
                     {"-isKindOfClass:", 1},
                     {"+isKindOfClass:", 1},
                     {"-respondsToSelector:", 2}};
    for (size_t i = 0; i < 2 * COUNT_OF(overrides); i++) {
        Class top = make_subclass([NSObject class]), cls = make_subclass(top);
        const char *method = overrides[i / 2].method;
        if (i % 2)
            use_fast_paths(cls);
        class_addMethod(*method == '+' ? object_getClass(top) : top, sel_registerName(method + 1),
                        AS_IMP(note_and_inherit), "");
        use_fast_paths(cls);
        assert_int_equal(count_words(take_notes(), method + 1), overrides[i / 2].calls);
    }
}

TEST(a_new_superclass_brings_its_overrides)
{
    Class cls = initialized_subclass([NSObject class]);
    Class custom = initialized_subclass([NSObject class]);
    class_addMethod(object_getClass(custom), @selector(alloc), AS_IMP(note_and_inherit), "");
    class_setSuperclass(cls, custom);
    [[cls alloc] release];
    assert_notes("alloc");
}

TEST(exchanging_a_root_method_reaches_every_class)
{
    Class root = objc_getMetaClass("NSObject"), cls = initialized_subclass([NSObject class]);
    class_addMethod(root, @selector(substitute), imp_implementationWithBlock(^{
                        return @"substitute";
                    }),
                    "");
    for (int swapped = 1; swapped >= 0; swapped--) {
        method_exchangeImplementations(class_getInstanceMethod(root, @selector(allocWithZone:)),
                                       class_getInstanceMethod(root, @selector(substitute)));
        assert_int_equal([[cls alloc] autorelease] == (id) @"substitute", swapped);
    }
}

/* Hands out dirty memory, up to a limit. */
struct small_zone {
    struct _NSZone zone;
    size_t used, limit;
};

static void *take(struct _NSZone *zone, size_t size)
{
    struct small_zone *small = (struct small_zone *)zone;
    assert_int_equal(size % 16, 0);
    if (small->used + size > small->limit)
        return NULL;
    small->used += size;
    return memset(malloc(size), 0xff, size);
}

static void give_back(struct _NSZone *zone, void *memory, size_t size)
{
    ((struct small_zone *)zone)->used -= size;
    free(memory);
}

static struct small_zone small_zone(size_t limit)
{
    return (struct small_zone){{take, give_back}, 0, limit};
}

TEST(an_instance_of_any_size_is_aligned_and_zeroed)
{
    static const char zeros[200];
    struct small_zone small = small_zone(1000);
    for (size_t size = 1; size <= sizeof zeros; size++) {
        Class cls = objc_allocateClassPair([NSObject class], "Sized", 0);
        class_addIvar(cls, "bytes", size, 0, "?");
        objc_registerClassPair(cls);
        id objects[] = {[cls alloc],
                        [cls alloc],
                        [cls allocWithZone:&small.zone],
                        class_createInstanceFromZone([NSObject class], size, &small.zone)};
        for (size_t i = 0; i < COUNT_OF(objects); i++) {
            assert_int_equal((uintptr_t)objects[i] % 16, 0);
            assert_memory_equal((Class *)objects[i] + 1, zeros, size);
            memset((Class *)objects[i] + 1, 0xff, size);
            [objects[i] release];
        }
        objc_disposeClassPair(cls);
    }
    assert_int_equal(small.used, 0);
}

TEST(an_object_knows_its_zone_and_returns_to_it_tracked_or_not)
{
    struct small_zone small = small_zone(1000);
    for (int tracking = 1; tracking >= 0; tracking--) {
        objcrt_heap_set_tracking(tracking);
        id object = [_objc_rootAllocWithZone([Mortal class], &small.zone) init];
        assert_ptr_equal([object zone], &small.zone);
        assert_int_equal(small.used, tracking ? 16 + 32 : 16 + 16);
        assert_null(objcrt_object_zone([[NSObject new] autorelease]));
        [object release];
        assert_int_equal(small.used, 0);
    }
}

static id answer_with_class(Class cls)
{
    return cls;
}

TEST(a_full_zone_yields_nil_or_what_the_handler_says)
{
    struct small_zone full = small_zone(0);
    assert_null([Mortal allocWithZone:&full.zone]);
    _objc_setBadAllocHandler(answer_with_class);
    assert_ptr_equal([Mortal allocWithZone:&full.zone], [Mortal class]);
    assert_null(class_createInstanceFromZone([Mortal class], 0, &full.zone));
    _objc_setBadAllocHandler(NULL);
}

TEST(an_impossible_size_yields_nil)
{
    assert_null(class_createInstance([NSObject class], SIZE_MAX - 8));
}

static void assert_heap(Class cls, uint64_t live, uint64_t allocated)
{
    struct objcrt_heap_stats stats;
    objcrt_heap_get_stats(cls, &stats);
    assert_int_equal(stats.live, live);
    assert_int_equal(stats.bytes, live * 16);
    assert_int_equal(stats.allocated, allocated);
}

TEST(the_heap_counts_objects_of_exactly_one_class_made_while_it_was_tracked)
{
    Class cls = make_subclass([NSObject class]), subclass = make_subclass(cls);
    id earlier = [cls new];
    objcrt_heap_set_tracking(true);
    assert_true(objcrt_heap_is_tracking());
    id first = [cls new], second = class_createInstance(cls, 0);
    [[subclass new] release];
    objcrt_heap_set_tracking(false);
    [earlier release];
    assert_heap(cls, 2, 2);
    object_setClass(second, subclass);
    [first release];
    assert_heap(cls, 0, 2);
    assert_heap(subclass, 1, 2);
    [second release];
}

TEST(instances_are_listed_retained_and_without_the_dying)
{
    Class cls = make_subclass([NSObject class]);
    class_addMethod(cls, @selector(dealloc), imp_implementationWithBlock(^(id self) {
                        void *found[2];
                        size_t count = objcrt_heap_retain_instances(cls, found, 2);
                        note("%zu", count);
                        while (count > 0)
                            objc_release(found[--count]);
                        object_dispose(self);
                    }),
                    "v@:");
    objcrt_heap_set_tracking(true);
    id first = [cls new], second = [cls new];
    objcrt_heap_set_tracking(false);
    void *one;
    assert_int_equal(objcrt_heap_retain_instances(cls, &one, 1), 1);
    assert_int_equal([(id)one retainCount], 2);
    objc_release(one);
    [first release];
    [second release];
    assert_notes("1 0");
}

@interface SelfCounted : NSObject
@end

@implementation SelfCounted
- (oneway void)release
{
    [self dealloc];
}
@end

TEST(an_object_with_a_count_of_its_own_is_not_listed)
{
    objcrt_heap_set_tracking(true);
    id object = [SelfCounted new];
    objcrt_heap_set_tracking(false);
    void *found;
    assert_false(objcrt_heap_can_retain([SelfCounted class]));
    assert_int_equal(objcrt_heap_retain_instances([SelfCounted class], &found, 1), 0);
    assert_null(objcrt_heap_retain_if_live(object));
    [object release];
}

TEST(an_address_yields_its_object_only_while_that_lives)
{
    objcrt_heap_set_tracking(true);
    id object = [NSObject new];
    objcrt_heap_set_tracking(false);
    assert_ptr_equal(objcrt_heap_retain_if_live(object), object);
    assert_int_equal([object retainCount], 2);
    [object release];
    [object release];
    assert_null(objcrt_heap_retain_if_live(object));
}

TEST(the_heap_counts_exactly_across_threads)
{
    Class cls = make_subclass([NSObject class]);
    objcrt_heap_set_tracking(true);
    run_threads(4, ^(int index) {
        for (int i = 0; i < 5000; i++)
            [[cls new] release];
    });
    objcrt_heap_set_tracking(false);
    assert_heap(cls, 0, 4 * 5000);
}
