/* Sends, against everything that changes a cache. Compiled with -fno-objc-arc. */
#import "tests/race/numbered.h"

#include "tests/race/race.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <objc/objc-abi.h>
#include <objcrt/cache.h>
#include <objcrt/inspect.h>
#include <objcrt/trace.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

@implementation Patched
- (const void *)author
{
    return "original";
}
@end

enum { MOST_CLASSES = 20000, MOST_PATCHES = 200 };

static Class base;
static _Atomic(id) current;

/* A follower may be using the last one, so none is freed; this keeps them from looking leaked. */
static id kept[4 * MOST_CLASSES];
static size_t kept_count;

static id keep_instance(Class cls)
{
    return kept[kept_count++] = class_createInstance(cls, 0);
}

/* A race that uses up classes has a bounded number, however long it is asked to run. */
static void race_on_new_classes(void (^each)(Class cls), race_step follow)
{
    size_t end = kept_count + MOST_CLASSES;
    current = keep_instance(base);
    race(
        ^{
            if (kept_count < end)
                each(numbered_class(base, 0));
            race_let_others_run();
        },
        follow);
}

static void a_send_is_right_while_its_cache_grows(void **state)
{
    race_on_new_classes(
        ^(Class cls) {
            id object = keep_instance(cls);
            current = object;
            for (int i = 0; i < NUMBERED_METHODS; i++)
                numbered_check(object);
        },
        ^{
            numbered_check(current);
        });
}

static void a_send_is_right_while_its_cache_is_flushed_and_sealed(void **state)
{
    id object = keep_instance(numbered_class(base, 0));
    race(
        ^{
            objcrt_cache_flush(object_getClass(object));
            for (int i = 0; i < NUMBERED_METHODS; i++)
                numbered_check(object);
            objcrt_cache_seal(object_getClass(object));
        },
        ^{
            numbered_check(object);
        });
    struct objcrt_cache_stats stats;
    objcrt_cache_get_stats(object_getClass(object), &stats);
    assert_in_range(stats.bytes, 1, 2 * 4096 * 8);
}

static void a_fill_never_hides_a_method_that_is_added_meanwhile(void **state)
{
    SEL selector = numbered_selector(0);
    race_on_new_classes(
        ^(Class cls) {
            id object = keep_instance(cls);
            current = object;
            race_let_others_run();
            class_addMethod(cls, selector, numbered_imp(1), "I@:");
            race_let_others_run();
            race_expect(send_for_number(object, selector) == 1);
        },
        ^{
            race_expect(send_for_number(current, selector) <= 1);
        });
}

static void concurrent_exchanges_lose_no_implementation(void **state)
{
    Class cls = numbered_class([NSObject class], 2);
    id object = keep_instance(numbered_class(cls, 0));
    SEL first = numbered_selector(0), second = numbered_selector(1);
    race_step exchange = ^{
        method_exchangeImplementations(class_getInstanceMethod(cls, first),
                                       class_getInstanceMethod(cls, second));
        race_expect(send_for_number(object, first) <= 1);
    };
    race(exchange, exchange);
    assert_int_equal(send_for_number(object, first) + send_for_number(object, second), 1);
}

/* The dynamic linker would not load one file twice. Its descriptor stays open to keep its name. */
static void *load_a_copy_of_the_patch(void)
{
    int original = open(getenv("RACE_PATCH"), O_RDONLY), copy = memfd_create("patch", 0);
    while (sendfile(copy, original, NULL, 1 << 20) > 0)
        continue;
    close(original);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", copy);
    return dlopen(path, RTLD_NOW);
}

static void a_category_takes_over_at_once_under_traffic(void **state)
{
    Patched *object = keep_instance(numbered_class([Patched class], 0));
    __block int loaded = 0;
    race(
        ^{
            if (loaded++ >= MOST_PATCHES)
                return;
            void *patch = load_a_copy_of_the_patch();
            const void *(*author)(void) = patch ? dlsym(patch, "patch_author") : NULL;
            race_expect(author && [object author] == author());
        },
        ^{
            char initial = *(const char *)[object author];
            race_expect(initial == 'o' || initial == 'p');
        });
}

static void classes_come_and_go_while_their_superclass_changes(void **state)
{
    Class parent = numbered_class(base, 0);
    id bystander = keep_instance(parent);
    race(
        ^{
            unsigned number = race_random(NUMBERED_METHODS);
            class_replaceMethod(parent, numbered_selector(number), numbered_imp(number), "I@:");
            _objc_flush_caches(parent);
            numbered_check(bystander);
        },
        ^{
            Class cls = numbered_class(parent, race_random(8));
            id object = [cls new];
            for (int i = 0; i < 8; i++)
                numbered_check(object);
            [object release];
            objc_disposeClassPair(cls);
        });
}

static void held_classes_can_be_looked_at_while_others_dispose_of_them(void **state)
{
    race(
        ^{
            objcrt_classes_hold();
            Class *classes = objc_copyClassList(NULL);
            race_let_others_run();
            for (Class *cls = classes; *cls; cls++)
                race_expect(class_getInstanceSize(*cls) == class_getInstanceSize(base) ||
                            strncmp(class_getName(*cls), "Numbered", 8) != 0);
            free(classes);
            objcrt_classes_drop();
        },
        ^{
            Class parent = numbered_class(base, 1), child = numbered_class(parent, 1);
            objc_disposeClassPair(child);
            objc_disposeClassPair(parent);
        });
}

static void every_send_is_counted_once_whatever_happens_to_the_cache(void **state)
{
    Class cls = numbered_class(base, 0);
    id object = keep_instance(cls);
    static atomic_ulong sent;
    objcrt_cache_set_counting(true);
    race(
        ^{
            struct objcrt_trace *trace = objcrt_trace_start(class_getName(cls), "*1", 16);
            objcrt_cache_seal(cls);
            race_let_others_run();
            objcrt_trace_stop(trace);
            if (race_random(8) == 0)
                objcrt_cache_flush(cls);
        },
        ^{
            for (int i = 0; i < 100; i++)
                numbered_check(object);
            sent += 100;
        });
    objcrt_cache_set_counting(false);
    struct objcrt_cache_stats stats;
    objcrt_cache_get_stats(cls, &stats);
    assert_int_equal(stats.hits + stats.misses, sent);
}

/* Plain variables: only the runtime orders them. */
struct initialization {
    int calls;
    bool finished;
};

static void initialize_slowly(Class self, SEL _cmd)
{
    struct initialization *progress = object_getIndexedIvars(self);
    progress->calls++;
    [self hash]; /* Would be cached, if anything were. */
    race_let_others_run();
    sched_yield();
    progress->finished = true;
}

static void no_thread_gets_past_an_unfinished_initialize(void **state)
{
    static _Atomic(Class) newest;
    __block size_t made = 0;
    race_step use = ^{
        Class cls = newest;
        [cls hash];
        const struct initialization *progress = object_getIndexedIvars(cls);
        race_expect(!cls || (progress->finished && progress->calls == 1));
    };
    race(
        ^{
            char name[32];
            snprintf(name, sizeof name, "Slow%zu", made++ % MOST_CLASSES);
            Class cls =
                objc_allocateClassPair([NSObject class], name, sizeof(struct initialization));
            if (!cls)
                return;
            class_addMethod(object_getClass(cls), @selector(initialize), (IMP)initialize_slowly,
                            "v@:");
            objc_registerClassPair(cls);
            newest = cls;
            use();
        },
        use);
}

static void threads_that_register_one_name_get_one_selector(void **state)
{
    enum { NAMES = 100000 };
    static _Atomic(SEL) first_seen[NAMES];
    static atomic_uint frontier;
    race_step register_one = ^{
        unsigned number =
            (atomic_fetch_add_explicit(&frontier, 1, memory_order_relaxed) / 8) % NAMES;
        char name[32];
        snprintf(name, sizeof name, "raced%u", number);
        SEL selector = sel_registerName(name),
            other = atomic_exchange(&first_seen[number], selector);
        race_expect(!other || other == selector);
    };
    race(register_one, register_one);
}

int main(int argc, char **argv)
{
    base = numbered_class([NSObject class], NUMBERED_METHODS);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_send_is_right_while_its_cache_is_flushed_and_sealed),
        cmocka_unit_test(concurrent_exchanges_lose_no_implementation),
        cmocka_unit_test(a_category_takes_over_at_once_under_traffic),
        cmocka_unit_test(classes_come_and_go_while_their_superclass_changes),
        cmocka_unit_test(held_classes_can_be_looked_at_while_others_dispose_of_them),
        cmocka_unit_test(every_send_is_counted_once_whatever_happens_to_the_cache),
        cmocka_unit_test(a_send_is_right_while_its_cache_grows),
        cmocka_unit_test(a_fill_never_hides_a_method_that_is_added_meanwhile),
        cmocka_unit_test(no_thread_gets_past_an_unfinished_initialize),
        cmocka_unit_test(threads_that_register_one_name_get_one_selector),
    };
    return RACE_RUN(tests, argc, argv);
}
