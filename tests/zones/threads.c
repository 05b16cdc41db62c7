/* Zones under several threads. Workers count their faults, since cmocka's checks are the main
 * thread's alone. */
#include "runtime/zones/zone.h"
#include "tests/zones/zones_test.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WORKERS = 3, SIZE = 48, BATCH = 400 };

static struct _NSZone *zone;
static pthread_t workers[WORKERS];
static char marks[WORKERS];
static pthread_barrier_t barrier;
static atomic_bool stopping;
static atomic_size_t faults, rounds, live;

static void start_workers(void *(*work)(void *))
{
    stopping = false;
    rounds = 0;
    pthread_barrier_init(&barrier, NULL, WORKERS + 1);
    for (size_t i = 0; i < WORKERS; i++)
        assert_int_equal(pthread_create(&workers[i], NULL, work, &marks[i]), 0);
}

static void join_workers(void *results[WORKERS])
{
    stopping = true;
    for (size_t i = 0; i < WORKERS; i++)
        pthread_join(workers[i], results ? &results[i] : NULL);
    pthread_barrier_destroy(&barrier);
    assert_int_equal(faults, 0);
}

/* Fills a batch with its own mark, so that a block given out twice, or taken back, shows. */
static void *churn(void *mark)
{
    while (!stopping) {
        void **blocks[BATCH];
        size_t count = 0, wanted = ++rounds % 16 ? 1 : BATCH;
        while (count < wanted && (blocks[count] = zone->allocate(zone, SIZE)))
            *blocks[count++] = mark;
        live += count;
        for (size_t i = 0; i < count; i++)
            faults += *blocks[i] != mark;
        live -= count;
        while (count > 0)
            zone->deallocate(zone, blocks[--count], SIZE);
        sched_yield();
    }
    return NULL;
}

static void await_a_round(void)
{
    for (size_t seen = rounds; rounds == seen;)
        sched_yield();
}

static void *allocate_one(__attribute__((unused)) void *mark)
{
    return zone->allocate(zone, SIZE);
}

static void *use_and_idle(__attribute__((unused)) void *mark)
{
    zone->deallocate(zone, zone->allocate(zone, SIZE), SIZE);
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    return NULL;
}

TEST(objects_outlive_the_thread_that_made_them)
{
    void *blocks[WORKERS];
    zone = objcrt_zone_create("z", 0);
    start_workers(allocate_one);
    join_workers(blocks);
    assert_int_equal(stats_of("z").objects, WORKERS);
    assert_int_equal(stats_of("z").bytes, WORKERS * SIZE);
    for (size_t i = 0; i < WORKERS; i++)
        zone->deallocate(zone, blocks[i], SIZE);
    assert_int_equal(objcrt_zone_destroy("z"), 0);
}

TEST(idle_threads_keep_neither_the_limit_nor_the_zone)
{
    zone = objcrt_zone_create("z", 4096);
    start_workers(use_and_idle);
    pthread_barrier_wait(&barrier);
    void *everything = zone->allocate(zone, 4096);
    assert_non_null(everything);
    zone->deallocate(zone, everything, 4096);
    assert_int_equal(objcrt_zone_destroy("z"), 0);
    pthread_barrier_wait(&barrier);
    join_workers(NULL);
}

static void *destroy(__attribute__((unused)) void *unused)
{
    return (void *)(intptr_t)objcrt_zone_destroy("z");
}

/* The window is a few instructions wide, so the test holds it open by hand. */
TEST(destroying_waits_for_a_thread_that_is_inside_its_lane)
{
    zone = objcrt_zone_create("z", 0);
    zone->deallocate(zone, zone->allocate(zone, SIZE), SIZE);
    struct zone *inside = (struct zone *)zone;
    struct zone_lane *lane = LIST_FIRST(&inside->lanes);
    lane->entered = true;
    pthread_t destroyer;
    pthread_create(&destroyer, NULL, destroy, NULL);
    for (int looks = 0; looks < 100; looks += inside->frozen)
        usleep(100);
    lane->objects++;
    lane->entered = false;
    void *outcome;
    pthread_join(destroyer, &outcome);
    assert_int_equal((intptr_t)outcome, EBUSY);
    lane->objects--;
    assert_int_equal(objcrt_zone_destroy("z"), 0);
}

TEST(a_frozen_zone_keeps_a_thread_out_of_its_lane)
{
    zone = objcrt_zone_create("z", 0);
    zone->deallocate(zone, zone->allocate(zone, SIZE), SIZE);
    struct zone *inside = (struct zone *)zone;
    inside->frozen = true;
    inside->open = false; /* Which only the locked path looks at. */
    assert_null(zone->allocate(zone, SIZE));
    assert_int_equal(objcrt_zone_destroy("z"), 0);
}

TEST(counts_agree_and_stay_within_the_limit_under_traffic)
{
    enum { LIMIT = BATCH * SIZE / 2 };
    zone = objcrt_zone_create("z", LIMIT);
    start_workers(churn);
    for (int i = 0; i < 300; i++) {
        await_a_round();
        struct objcrt_zone_stats stats = stats_of("z");
        assert_int_equal(stats.bytes, stats.objects * SIZE);
        assert_in_range(stats.bytes, 0, LIMIT);
    }
    join_workers(NULL);
    assert_int_equal(objcrt_zone_destroy("z"), 0);
}

TEST(destroying_never_takes_memory_from_a_racing_allocation)
{
    zone = objcrt_zone_create("z", 0);
    start_workers(churn);
    for (int i = 0; i < 500; i++) {
        await_a_round();
        if (objcrt_zone_destroy("z") == EBUSY)
            continue;
        assert_int_equal(live, 0);
        assert_ptr_equal(objcrt_zone_create("z", 0), zone);
    }
    join_workers(NULL);
    assert_int_equal(objcrt_zone_destroy("z"), 0);
}

TEST(the_child_of_a_fork_can_use_a_zone_that_was_busy)
{
    zone = objcrt_zone_create("z", 0);
    start_workers(churn);
    for (int i = 0; i < 50; i++) {
        await_a_round();
        pid_t child = fork();
        if (child == 0) {
            alarm(60);
            void *block = zone->allocate(zone, 2048);
            _exit(block && objcrt_zone_destroy("z") == EBUSY ? 0 : 1);
        }
        int status;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_int_equal(status, 0);
    }
    join_workers(NULL);
    assert_int_equal(objcrt_zone_destroy("z"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_outlive_the_thread_that_made_them),
        cmocka_unit_test(idle_threads_keep_neither_the_limit_nor_the_zone),
        cmocka_unit_test(destroying_waits_for_a_thread_that_is_inside_its_lane),
        cmocka_unit_test(a_frozen_zone_keeps_a_thread_out_of_its_lane),
        cmocka_unit_test(counts_agree_and_stay_within_the_limit_under_traffic),
        cmocka_unit_test(destroying_never_takes_memory_from_a_racing_allocation),
        cmocka_unit_test(the_child_of_a_fork_can_use_a_zone_that_was_busy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
