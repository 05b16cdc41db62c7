#include "runtime/zones/zone.h"

#include <linux/membarrier.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    MAX_BINNED_SIZE = ZONE_BIN_COUNT * ZONE_SIZE_STEP,
    BIN_BYTES = 8 << 10,
    REFILL_BYTES = 1 << 10, /* A run long enough that threads seldom share a cache line. */
    MAX_EXTRA_CREDIT = 64 << 10,
};

#define THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

/* Indexed by zone. Threads start on a shared empty table, which saves the fast path a test. */
static struct zone_lane *no_lanes[OBJCRT_ZONE_MAX_COUNT];
static THREAD_LOCAL struct zone_lane **own_lanes = no_lanes;
static THREAD_LOCAL struct _NSZone *last_refusal;

static pthread_key_t thread_exit_key;
static bool can_fence_other_threads;

/* Entering and freezing are the two halves of Dekker's algorithm: each side stores its own flag,
 * then loads the other's. The fence that must come between is paid for by the rare side alone,
 * which has the kernel run one on every thread. */

static inline bool enter(struct zone *zone, struct zone_lane *lane)
{
    atomic_store_explicit(&lane->entered, true, memory_order_relaxed);
    atomic_signal_fence(memory_order_seq_cst);
    /* Acquire: a thread that sees the thaw also sees what the freezer did to its lane. */
    return !atomic_load_explicit(&zone->frozen, memory_order_acquire);
}

static inline void leave(struct zone_lane *lane)
{
    atomic_store_explicit(&lane->entered, false, memory_order_release);
}

static void freeze(struct zone *zone)
{
    atomic_store(&zone->frozen, true);
    bool fenced = !can_fence_other_threads;
    for (struct zone_lane *lane = LIST_FIRST(&zone->lanes); lane; lane = LIST_NEXT(lane, link)) {
        if (lane == &zone->spare || lane == own_lanes[zone->index])
            continue;
        if (!fenced)
            syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0);
        fenced = true;
        while (atomic_load_explicit(&lane->entered, memory_order_acquire))
            usleep(1);
    }
}

/* A zone that stays frozen sends every caller to its lock. */
static void thaw(struct zone *zone)
{
    atomic_store(&zone->frozen, !zone->open || !can_fence_other_threads);
}

static inline bool is_binned(size_t size)
{
    return size - 1 < MAX_BINNED_SIZE;
}

static inline struct zone_bin *bin_for(struct zone_lane *lane, size_t size)
{
    return &lane->bins[(size - 1) / ZONE_SIZE_STEP];
}

static inline void push(struct zone_bin *bin, void *block)
{
    *(void **)block = bin->top;
    bin->top = block;
    bin->room--;
}

static inline void *pop(struct zone_bin *bin)
{
    void *block = bin->top;
    bin->top = *(void **)block;
    bin->room++;
    return block;
}

static size_t bin_capacity(size_t size)
{
    return arena_is_bypassed() ? 0 : BIN_BYTES / size;
}

/* Forgets the lane's free blocks without freeing them. */
static void reset_bins(struct zone_lane *lane)
{
    for (size_t size = ZONE_SIZE_STEP; size <= MAX_BINNED_SIZE; size += ZONE_SIZE_STEP)
        *bin_for(lane, size) = (struct zone_bin){.room = bin_capacity(size)};
}

static void drain(struct zone_lane *lane, size_t size, size_t wanted_room)
{
    struct zone_bin *bin = bin_for(lane, size);
    while (bin->top && bin->room < wanted_room)
        arena_free(lane->zone->arena, pop(bin), size);
}

static void attach(struct zone *zone, struct zone_lane *lane)
{
    *lane = (struct zone_lane){.zone = zone};
    reset_bins(lane);
    LIST_INSERT_HEAD(&zone->lanes, lane, link);
}

static void retire(struct zone_lane *lane)
{
    struct zone *zone = lane->zone;
    pthread_mutex_lock(&zone->lock);
    for (size_t size = ZONE_SIZE_STEP; size <= MAX_BINNED_SIZE; size += ZONE_SIZE_STEP)
        drain(lane, size, SIZE_MAX);
    zone->spare.objects += lane->objects;
    zone->granted -= lane->credit;
    LIST_REMOVE(lane, link);
    pthread_mutex_unlock(&zone->lock);
    free(lane);
}

static void retire_thread(void *table)
{
    struct zone_lane **lanes = table;
    own_lanes = no_lanes;
    for (size_t i = 0; i < OBJCRT_ZONE_MAX_COUNT; i++)
        if (lanes[i])
            retire(lanes[i]);
    free(lanes);
}

/* The zone is locked. */
static struct zone_lane *find_or_make_lane(struct zone *zone)
{
    if (own_lanes == no_lanes) {
        struct zone_lane **lanes = calloc(OBJCRT_ZONE_MAX_COUNT, sizeof *lanes);
        if (!lanes || pthread_setspecific(thread_exit_key, lanes) != 0) {
            free(lanes);
            return &zone->spare;
        }
        own_lanes = lanes;
    }
    if (!own_lanes[zone->index]) {
        struct zone_lane *lane = aligned_alloc(ZONE_CACHE_LINE, sizeof *lane);
        if (!lane)
            return &zone->spare;
        attach(zone, lane);
        own_lanes[zone->index] = lane;
    }
    return own_lanes[zone->index];
}

/* Makes the limit exact: nothing is refused while another thread sits on unused credit. */
static void recall_credit(struct zone *zone)
{
    freeze(zone);
    for (struct zone_lane *lane = LIST_FIRST(&zone->lanes); lane; lane = LIST_NEXT(lane, link)) {
        zone->granted -= lane->credit;
        lane->credit = 0;
    }
    thaw(zone);
}

static bool grant_credit(struct zone *zone, struct zone_lane *lane, size_t size)
{
    size_t limit = zone->limit ? zone->limit : SIZE_MAX;
    if (size > limit - zone->granted)
        recall_credit(zone);
    if (size > limit - zone->granted) {
        last_refusal = &zone->functions;
        return false;
    }
    size_t extra = (limit - zone->granted - size) / 4;
    size_t grant = size + (extra < MAX_EXTRA_CREDIT ? extra : MAX_EXTRA_CREDIT);
    zone->granted += grant;
    lane->credit += grant;
    return true;
}

static void *take_block(struct zone *zone, struct zone_lane *lane, size_t size)
{
    if (!is_binned(size) || arena_is_bypassed())
        return arena_allocate(zone->arena, size);
    struct zone_bin *bin = bin_for(lane, size);
    for (size_t wanted = bin->top ? 0 : REFILL_BYTES / size; wanted > 0; wanted--) {
        void *block = arena_allocate(zone->arena, size);
        if (!block)
            break;
        push(bin, block);
    }
    return bin->top ? pop(bin) : NULL;
}

static inline void count_allocation(struct zone_lane *lane, size_t size)
{
    lane->objects++;
    lane->credit -= size;
}

static inline void count_deallocation(struct zone_lane *lane, size_t size)
{
    lane->objects--;
    lane->credit += size;
}

__attribute__((noinline)) static void *allocate_locked(struct zone *zone, size_t size)
{
    void *block = NULL;
    pthread_mutex_lock(&zone->lock);
    struct zone_lane *lane = find_or_make_lane(zone);
    if (zone->open && (lane->credit >= size || grant_credit(zone, lane, size)))
        block = take_block(zone, lane, size);
    if (block)
        count_allocation(lane, size);
    pthread_mutex_unlock(&zone->lock);
    return block;
}

__attribute__((noinline)) static void deallocate_locked(struct zone *zone, void *block, size_t size)
{
    pthread_mutex_lock(&zone->lock);
    struct zone_lane *lane = find_or_make_lane(zone);
    arena_free(zone->arena, block, size);
    if (is_binned(size))
        drain(lane, size, bin_capacity(size) / 2);
    count_deallocation(lane, size);
    pthread_mutex_unlock(&zone->lock);
}

static void *allocate(struct _NSZone *functions, size_t size)
{
    struct zone *zone = (struct zone *)functions;
    struct zone_lane *lane = own_lanes[zone->index];
    if (__builtin_expect(lane && is_binned(size), true)) {
        struct zone_bin *bin = bin_for(lane, size);
        if (__builtin_expect(enter(zone, lane) && bin->top && lane->credit >= size, true)) {
            void *block = pop(bin);
            count_allocation(lane, size);
            leave(lane);
            return block;
        }
        leave(lane);
    }
    return allocate_locked(zone, size);
}

static void deallocate(struct _NSZone *functions, void *block, size_t size)
{
    struct zone *zone = (struct zone *)functions;
    struct zone_lane *lane = own_lanes[zone->index];
    if (__builtin_expect(lane && is_binned(size), true)) {
        struct zone_bin *bin = bin_for(lane, size);
        if (__builtin_expect(enter(zone, lane) && bin->room, true)) {
            push(bin, block);
            count_deallocation(lane, size);
            leave(lane);
            return;
        }
        leave(lane);
    }
    deallocate_locked(zone, block, size);
}

void zone_setup(void)
{
    can_fence_other_threads =
        syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0) == 0;
    pthread_key_create(&thread_exit_key, retire_thread);
}

bool zone_init(struct zone *zone, unsigned index)
{
    if (!arena_create(&zone->arena))
        return false;
    zone->functions = (struct _NSZone){allocate, deallocate};
    zone->index = index;
    pthread_mutex_init(&zone->lock, NULL);
    attach(zone, &zone->spare);
    return true;
}

void zone_open(struct zone *zone, size_t limit)
{
    pthread_mutex_lock(&zone->lock);
    zone->open = true;
    zone->limit = limit;
    thaw(zone);
    pthread_mutex_unlock(&zone->lock);
}

/* The zone is frozen. */
static void sum_lanes(struct zone *zone, struct objcrt_zone_stats *stats)
{
    stats->objects = 0;
    stats->bytes = zone->granted;
    for (struct zone_lane *lane = LIST_FIRST(&zone->lanes); lane; lane = LIST_NEXT(lane, link)) {
        stats->objects += lane->objects;
        stats->bytes -= lane->credit;
    }
}

bool zone_close(struct zone *zone)
{
    struct objcrt_zone_stats stats;
    pthread_mutex_lock(&zone->lock);
    freeze(zone);
    sum_lanes(zone, &stats);
    if (stats.objects == 0) {
        for (struct zone_lane *lane = LIST_FIRST(&zone->lanes); lane;
             lane = LIST_NEXT(lane, link)) {
            lane->objects = lane->credit = 0;
            reset_bins(lane);
        }
        zone->granted = 0;
        zone->open = false;
        arena_empty(zone->arena);
    }
    thaw(zone);
    pthread_mutex_unlock(&zone->lock);
    return stats.objects == 0;
}

void zone_get_stats(struct zone *zone, struct objcrt_zone_stats *stats)
{
    pthread_mutex_lock(&zone->lock);
    freeze(zone);
    sum_lanes(zone, stats);
    thaw(zone);
    pthread_mutex_unlock(&zone->lock);
    memcpy(stats->name, zone->name, sizeof stats->name);
    stats->limit = zone->limit;
    stats->resident = arena_is_bypassed() ? stats->bytes : arena_resident(zone->arena);
}

struct zone *zone_from_functions(const struct _NSZone *functions)
{
    return functions && functions->allocate == allocate ? (struct zone *)functions : NULL;
}

void zone_forget_other_threads(struct zone *zone)
{
    for (struct zone_lane *lane = LIST_FIRST(&zone->lanes); lane; lane = LIST_NEXT(lane, link))
        leave(lane);
}

struct _NSZone *objcrt_zone_take_refusal(void)
{
    struct _NSZone *zone = last_refusal;
    last_refusal = NULL;
    return zone;
}
