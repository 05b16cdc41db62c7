#include "daemon/net/lease.h"

#include <semaphore.h>
#include <time.h>

enum {
    TICK_NS = 5000000, /* A stuck thread loses its lease after one to two of these. */
    QUIET_TICKS = 20,  /* After so many with nothing served, the watchdog sleeps. */
};

static struct lease *leases;
static atomic_bool asleep;
static sem_t alarm_clock;

uint64_t lease_risk(struct lease *lease)
{
    /* Sequentially consistent: the watchdog sees the new term before it sleeps, or we see it
     * asleep. */
    uint64_t term = ++lease->term;
    if (asleep && atomic_exchange(&asleep, false))
        sem_post(&alarm_clock);
    return term;
}

bool lease_regain(struct lease *lease, uint64_t term)
{
    return atomic_compare_exchange_strong(&lease->term, &term, term + 1);
}

/* Returns whether any loop has been at work since the last patrol. */
static bool patrol(void)
{
    bool active = false;
    for (struct lease *lease = leases; lease; lease = lease->next) {
        uint64_t term = lease->term;
        bool at_risk = term % 2;
        if (at_risk && term == lease->seen && lease_regain(lease, term))
            workers_submit(&lease->holder, true);
        active |= at_risk || term != lease->seen;
        lease->seen = term;
    }
    return active;
}

static void watch(struct job *job)
{
    (void)job;
    for (;;) {
        for (int quiet = 0; quiet < QUIET_TICKS; quiet = patrol() ? 0 : quiet + 1)
            nanosleep(&(struct timespec){.tv_nsec = TICK_NS}, NULL);
        asleep = true;
        if (!patrol())
            sem_wait(&alarm_clock);
        asleep = false;
    }
}

void lease_register(struct lease *lease)
{
    lease->next = leases;
    leases = lease;
}

bool leases_start(void)
{
    static struct job watchdog = {.run = watch};
    sem_init(&alarm_clock, 0, 0);
    bool started = workers_submit(&watchdog, true);
    for (struct lease *lease = leases; lease && started; lease = lease->next)
        started = workers_submit(&lease->holder, true);
    return started;
}
