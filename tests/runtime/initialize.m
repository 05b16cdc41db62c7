/* +initialize: once for each class, superclass first, with other threads waiting.
 * Compiled with -fno-objc-arc, because ARC may retain a class, and that is a first message. */
#import "tests/runtime/harness.h"

#include <objcrt/inspect.h>
#include <sched.h>
#include <stdatomic.h>

static Class class_with_initialize(Class superclass, void (^body)(Class self))
{
    Class cls = make_subclass(superclass);
    class_addMethod(object_getClass(cls), @selector(initialize), imp_implementationWithBlock(body),
                    "v@:");
    return cls;
}

@interface Top : NSObject
@end

@implementation Top
+ (void)initialize
{
    note("Top(%s)", class_getName(self));
}
@end

@interface Silent : Top
@end

@implementation Silent
@end

@interface Bottom : Silent
@end

@implementation Bottom
+ (void)initialize
{
    note("Bottom");
}
@end

TEST(looking_at_a_class_does_not_initialize_it)
{
    Class bottom = objc_getClass("Bottom");
    assert_non_null(class_getInstanceMethod(bottom, @selector(hash)));
    assert_true(class_respondsToSelector(bottom, @selector(hash)));
    assert_int_equal(class_getInstanceSize(bottom), sizeof(Class));
    assert_false(objcrt_class_is_initialized(bottom));
    assert_notes("");
}

TEST(superclasses_come_first_and_one_without_the_method_inherits_it)
{
    [Bottom class];
    assert_notes("Top(Top) Top(Silent) Bottom");
    [[Bottom new] release];
    [Silent class];
    assert_notes("");
}

TEST(every_way_to_a_first_message_initializes)
{
    void (^ways[])(Class) = {^(Class cls){
        [[cls alloc] release];
}
,
    ^(Class cls) {
        [[cls allocWithZone:NULL] release];
    },
    ^(Class cls) {
        [objc_opt_new(cls) release];
    },
    ^(Class cls) {
        objc_opt_self(cls);
    },
    ^(Class cls) {
        objc_opt_class(cls);
    },
    ^(Class cls) {
        [class_createInstance(cls, 0) release];
    },
    ^(Class cls) {
        class_getMethodImplementation(cls, @selector(hash));
    },
    ^(Class cls) {
        objcrt_class_initialize(cls);
    },
}
;
for (size_t i = 0; i < COUNT_OF(ways); i++) {
    Class cls = make_subclass([Top class]);
    ways[i](cls);
    assert_matches(take_notes(), "Top(Made*[0-9])");
    assert_true(objcrt_class_is_initialized(cls));
}
}

TEST(a_class_can_use_itself_and_its_subclass_while_it_initializes)
{
    __block Class child;
    Class parent = class_with_initialize([NSObject class], ^(Class self) {
        note("begin");
        [[self new] release];
        [[child new] release];
        assert_false(objcrt_class_is_initialized(child));
        note("end");
    });
    child = class_with_initialize(parent, ^(Class self) {
        note("child");
    });
    [child class];
    assert_notes("begin child end");
    assert_true(objcrt_class_is_initialized(child));
}

/* The class has sent itself the same messages first, so a cache or a fast path would let them by.
 */
static void assert_others_wait(bool through_subclass)
{
    enum { THREADS = 4 };
    __block atomic_int arrived = 0, runs = 0;
    __block atomic_bool warmed = false, finished = false;
    __block Class used;
    Class cls = class_with_initialize([NSObject class], ^(Class self) {
        if (runs++)
            return;
        [[used new] release];
        warmed = true;
        while (arrived < THREADS)
            sched_yield();
        for (int i = 0; i < 100; i++)
            sched_yield();
        finished = true;
    });
    used = through_subclass ? make_subclass(cls) : cls;
    run_threads(THREADS, ^(int index) {
        while (index > 0 && !warmed)
            sched_yield();
        arrived++;
        [index % 2 ? [used alloc] : [used new] release];
        assert_true(finished);
    });
    assert_int_equal(runs, through_subclass ? 2 : 1);
}

TEST(other_threads_wait_until_it_returns)
{
    assert_others_wait(false);
}

TEST(other_threads_wait_for_the_superclass_of_a_class_that_finished_first)
{
    assert_others_wait(true);
}

TEST(an_unrelated_class_initializes_meanwhile)
{
    Class other = make_subclass([Top class]);
    [class_with_initialize([NSObject class], ^(Class self) {
        join_thread(start_thread(^{
            [other class];
        }));
    }) class];
    assert_true(objcrt_class_is_initialized(other));
}

TEST(two_classes_that_need_each_other_do_not_deadlock)
{
    static Class pair[2];
    __block atomic_int begun = 0;
    for (int i = 0; i < 2; i++) {
        pair[i] = class_with_initialize([NSObject class], ^(Class self) {
            begun++;
            wait_until(^bool {
                return begun == 2;
            });
            [pair[1 - i] class];
        });
    }
    run_threads(2, ^(int index) {
        [pair[index] class];
    });
    assert_true(objcrt_class_is_initialized(pair[0]) && objcrt_class_is_initialized(pair[1]));
}

TEST(an_exception_reaches_the_sender_and_the_class_counts_as_initialized)
{
    Class cls = class_with_initialize([NSObject class], ^(Class self) {
        note("initialize");
        @throw [[NSObject new] autorelease];
    });
    @try {
        [cls class];
    } @catch (NSObject *thrown) {
        note("caught");
    }
    join_thread(start_thread(^{
        [cls class];
    }));
    assert_notes("initialize caught");
}

TEST(a_method_added_by_initialize_answers_the_first_message)
{
    Class cls = class_with_initialize([NSObject class], ^(Class self) {
        class_addMethod(object_getClass(self), @selector(hash), imp_implementationWithBlock(^{
                            return 5UL;
                        }),
                        "Q@:");
    });
    assert_int_equal([cls hash], 5);
}

@interface Shelf : NSObject
@property (retain) id item;
@end

@implementation Shelf
@end

/* A change of class, as key-value observing makes, leaves a live object uninitialized. */
TEST(an_atomic_getter_initializes_its_value_with_no_lock_held)
{
    static char key;
    Shelf *shelf = [Shelf new];
    id item = [NSObject new];
    shelf.item = item;
    objc_setAssociatedObject(shelf, &key, item, OBJC_ASSOCIATION_RETAIN);
    id (^getters[2])(void);
    getters[0] = ^{
        return shelf.item;
    };
    getters[1] = ^{
        return objc_getAssociatedObject(shelf, &key);
    };
    for (size_t i = 0; i < COUNT_OF(getters); i++) {
        id (^get)(void) = getters[i];
        object_setClass(item, class_with_initialize([NSObject class], ^(Class self) {
                            note(get() == item ? "same" : "other");
                        }));
        assert_ptr_equal(get(), item);
        assert_notes("same");
    }
    [item release];
    [shelf release];
}
