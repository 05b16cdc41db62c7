/* Filling, flushing, sealing, counting and tracing. Compiled with -fno-objc-arc. */
#import "tests/runtime/harness.h"

#include <objcrt/cache.h>
#include <objcrt/trace.h>
#include <time.h>
#include <unistd.h>

enum { SELECTOR_COUNT = 2000 };
static SEL selectors[SELECTOR_COUNT];

/* A class of its own for each test, below one whose method for selectors[n] returns n. */
static id fresh_object(void)
{
    static Class numbers;
    for (long i = 0; !selectors[SELECTOR_COUNT - 1]; i++) {
        numbers = numbers ? numbers : make_subclass([NSObject class]);
        char name[64]; /* Of uneven lengths, or their addresses would hash too well. */
        snprintf(name, sizeof name, "n%0*ld", (int)(4 + i * i * 7 % 41), i);
        class_addMethod(numbers, selectors[i] = sel_registerName(name),
                        imp_implementationWithBlock(^{
                            return i;
                        }),
                        "q@:");
    }
    return [[make_subclass(numbers) alloc] autorelease];
}

static void send_first(id object, long count)
{
    for (long i = 0; i < count; i++)
        assert_int_equal(AS_FUNCTION(objc_msgSend, long, id, SEL)(object, selectors[i]), i);
}

static struct objcrt_cache_stats stats_of(id object)
{
    struct objcrt_cache_stats stats;
    objcrt_cache_get_stats(object_getClass(object), &stats);
    return stats;
}

TEST(a_cache_starts_empty_and_doubles_without_losing_entries)
{
    id object = fresh_object();
    assert_int_equal(stats_of(object).capacity, 0);
    send_first(object, 100);
    send_first(object, 100);
    struct objcrt_cache_stats stats = stats_of(object);
    assert_int_equal(stats.occupied, 100);
    assert_int_equal(stats.misses, 100);
    assert_int_equal(stats.fills, 100);
    assert_int_equal(stats.hits, 0);
    assert_true(stats.expansions > 0);
    assert_int_equal(stats.capacity & (stats.capacity - 1), 0);
    assert_in_range(stats.bytes, stats.capacity * 8, stats.capacity * 16);
}

TEST(entries_name_their_owner_or_none)
{
    id object = fresh_object();
    [object hash];
    class_respondsToSelector(object_getClass(object), @selector(missing));
    size_t count;
    struct objcrt_cache_entry *entries = objcrt_cache_copy_entries(object_getClass(object), &count);
    assert_int_equal(count, 2);
    assert_true(entries[0].slot < entries[1].slot);
    for (size_t i = 0; i < count; i++)
        assert_ptr_equal(entries[i].owner,
                         entries[i].selector == @selector(hash) ? [NSObject class] : Nil);
    free(entries);
}

TEST(a_flush_empties_one_cache_or_a_whole_subtree)
{
    id object = fresh_object(), other = fresh_object();
    Class cls = object_getClass(object);
    send_first(object, 3);
    send_first(other, 3);
    objcrt_cache_flush(cls);
    assert_int_equal(stats_of(object).flushes, 1);
    assert_int_equal(stats_of(object).occupied, 0);
    assert_int_equal(stats_of(other).occupied, 3);
    [cls hash];
    _objc_flush_caches(class_getSuperclass(cls));
    assert_int_equal(stats_of(other).occupied + stats_of(cls).occupied, 0);
    send_first(other, 3);
    _objc_flush_caches(Nil);
    assert_int_equal(stats_of(other).occupied, 0);
}

TEST(a_sealed_cache_displaces_nothing_and_still_takes_new_selectors)
{
    for (long count = 1; count <= 128; count *= 2) {
        id object = fresh_object();
        assert_false(objcrt_cache_seal(object_getClass(object)));
        send_first(object, count);
        assert_true(objcrt_cache_seal(object_getClass(object)));
        send_first(object, count);
        assert_true(stats_of(object).sealed);
        assert_int_equal(stats_of(object).displaced, 0);
        assert_int_equal(stats_of(object).misses, count);
        send_first(object, 2 * count);
    }
}

TEST(a_hot_class_with_displaced_entries_is_sealed_by_itself)
{
    id object = fresh_object();
    long count = 0;
    while (stats_of(object).displaced == 0)
        send_first(object, ++count);
    for (int round = 0; round < 10000 && !stats_of(object).sealed; round++)
        send_first(object, count);
    assert_true(stats_of(object).sealed);
    assert_int_equal(stats_of(object).misses, count);
}

TEST(a_cache_too_large_to_seal_stays_small_and_right)
{
    id object = fresh_object();
    send_first(object, SELECTOR_COUNT);
    objcrt_cache_seal(object_getClass(object));
    send_first(object, SELECTOR_COUNT);
    assert_in_range(stats_of(object).capacity, SELECTOR_COUNT, 4096);
    assert_int_equal(stats_of(object).misses, SELECTOR_COUNT);
}

TEST(memory_stays_bounded_and_answers_right_while_a_cache_is_flushed_and_resealed)
{
    static _Atomic bool finished;
    id object = fresh_object();
    Class cls = object_getClass(object);
    run_threads(3, ^(int index) {
        while (index > 0 && !finished)
            send_first(object, 40);
        for (int round = 0; index == 0 && round < 300; round++) {
            objcrt_cache_flush(cls);
            send_first(object, 1 + round % 40);
            class_replaceMethod(cls, selectors[round % 40],
                                class_getMethodImplementation(cls, selectors[round % 40]), "q@:");
            objcrt_cache_seal(cls);
        }
        finished = true;
    });
    assert_in_range(stats_of(object).bytes, 1, 16 * 1024);
}

TEST(every_send_is_one_hit_or_one_miss_on_any_thread)
{
    id object = fresh_object();
    objcrt_cache_set_counting(true);
    assert_true(objcrt_cache_is_counting());
    run_threads(4, ^(int index) {
        for (int round = 0; round < 100; round++) {
            send_first(object, 300);
            if (round == 25 * index)
                objcrt_cache_flush(object_getClass(object));
        }
    });
    objcrt_cache_set_counting(false);
    assert_int_equal(stats_of(object).hits + stats_of(object).misses, 4 * 100 * 300);
}

TEST(hits_are_counted_for_each_selector_only_while_counting_is_on_and_unmuted)
{
    id object = fresh_object();
    send_first(object, 2);
    objcrt_cache_set_counting(true);
    send_first(object, 2);
    send_first(object, 1);
    assert_false(objcrt_thread_set_muted(true));
    send_first(object, 2);
    assert_true(objcrt_thread_set_muted(false));
    class_respondsToSelector(object_getClass(object), selectors[0]);
    objcrt_cache_set_counting(false);
    send_first(object, 2);
    size_t count;
    struct objcrt_cache_entry *entries = objcrt_cache_copy_entries(object_getClass(object), &count);
    assert_int_equal(count, 2);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(entries[i].hits, entries[i].selector == selectors[0] ? 2 : 1);
    free(entries);
}

TEST(a_reset_zeroes_the_counters_and_leaves_the_cache_warm)
{
    id object = fresh_object();
    objcrt_cache_set_counting(true);
    send_first(object, 5);
    send_first(object, 5);
    objcrt_cache_reset_counters();
    send_first(object, 3);
    objcrt_cache_set_counting(false);
    assert_int_equal(stats_of(object).hits, 3);
    assert_int_equal(stats_of(object).misses, 0);
}

TEST(a_new_class_does_not_inherit_the_counts_of_a_disposed_one)
{
    objcrt_cache_set_counting(true);
    for (int round = 0; round < 3; round++) {
        Class cls = make_subclass([NSObject class]);
        for (int i = 0; i < 5; i++)
            [cls hash];
        assert_int_equal(stats_of(cls).hits, 4);
        objc_disposeClassPair(cls);
    }
    objcrt_cache_set_counting(false);
}

static const char *read_and_stop(struct objcrt_trace *trace)
{
    for (struct objcrt_trace_event event; objcrt_trace_read(trace, &event, 1, NULL);)
        note("%c%s.%s", event.is_class_method ? '+' : '-', event.class_name,
             sel_getName(event.selector));
    objcrt_trace_stop(trace);
    return take_notes();
}

TEST(each_trace_gets_the_hits_and_misses_that_match_it_in_order)
{
    id object = [[Mortal new] autorelease];
    [object hash];
    struct objcrt_trace *instances = objcrt_trace_start("Mort*", NULL, 9);
    struct objcrt_trace *hashes = objcrt_trace_start("*Mortal", "h?sh", 9);
    [object hash];
    [object isProxy];
    [Mortal hash];
    [NSObject hash];
    objcrt_thread_set_muted(true);
    [object hash];
    objcrt_thread_set_muted(false);
    assert_string_equal(read_and_stop(instances), "-Mortal.hash -Mortal.isProxy");
    [object hash];
    assert_string_equal(read_and_stop(hashes), "-Mortal.hash +Mortal.hash -Mortal.hash");
}

TEST(an_event_says_when_where_and_to_whom)
{
    id object = fresh_object();
    struct objcrt_trace *trace = objcrt_trace_start("Made*", NULL, 2);
    send_first(object, 1);
    struct objcrt_trace_event event;
    assert_int_equal(objcrt_trace_read(trace, &event, 1, NULL), 1);
    objcrt_trace_stop(trace);
    assert_ptr_equal(event.receiver, object);
    assert_int_equal(event.thread, gettid());
    assert_in_range(event.time_ns / 1000000000, time(NULL) - 600, time(NULL) + 600);
}

TEST(a_full_trace_keeps_the_oldest_and_counts_the_rest)
{
    id object = fresh_object();
    struct objcrt_trace *trace = objcrt_trace_start("Made*", NULL, 3);
    struct objcrt_trace_event events[5];
    uint64_t dropped;
    for (int round = 0; round < 2; round++) {
        send_first(object, 10);
        assert_int_equal(objcrt_trace_read(trace, events, 5, &dropped), 3);
        assert_true(events[2].selector == selectors[2]);
        assert_int_equal(dropped, 7);
    }
    objcrt_trace_stop(trace);
}

TEST(traces_are_limited_and_stopping_one_makes_room)
{
    struct objcrt_trace *traces[OBJCRT_TRACE_LIMIT];
    for (size_t i = 0; i < COUNT_OF(traces); i++)
        assert_non_null(traces[i] = objcrt_trace_start("+Mortal", "hash", 1));
    assert_null(objcrt_trace_start("*", NULL, 1));
    objcrt_trace_stop(traces[0]);
    assert_non_null(traces[0] = objcrt_trace_start("+Mortal", "hash", 1));
    [Mortal hash];
    for (size_t i = 0; i < COUNT_OF(traces); i++)
        assert_string_equal(read_and_stop(traces[i]), "+Mortal.hash");
}
