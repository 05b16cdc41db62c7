/* The right to run a loop, and the watchdog that takes it from a thread that is stuck in a method.
 *
 * `term` is odd while the holder runs code that may block, and even otherwise. Whoever moves it
 * from odd to even has the lease: the holder coming back, or the watchdog, once it has seen the
 * same odd value on two ticks. */
#ifndef DAEMON_NET_LEASE_H
#define DAEMON_NET_LEASE_H

#include "daemon/base/workers.h"

#include <stdatomic.h>
#include <stdint.h>

struct lease {
    _Alignas(64) _Atomic uint64_t term;
    struct job holder; /* Runs on each thread that is given the lease. */

    uint64_t seen; /* These two are the watchdog's. */
    struct lease *next;
};

/* Register every lease, then start a holder for each, and the watchdog. */
void lease_register(struct lease *lease);
bool leases_start(void);

/* Brackets code that may block. If lease_regain is false, another thread has the lease. */
uint64_t lease_risk(struct lease *lease);
bool lease_regain(struct lease *lease, uint64_t term);

#endif
