/* The memory that a stress run's processes share.
 *
 * A worker may be killed at any instruction, so there are no locks. It adds an amount to a shared
 * counter's `attempted` before it sends it, and to `confirmed` after the reply. At every moment
 *
 *     confirmed <= the object's true total <= attempted
 *
 * and once all have stopped the three are equal, but for what killed workers had in flight.
 * A tally has one writer. Its fields that are not atomic are read only after that has ended. */
#ifndef CLIENT_STRESS_BOARD_H
#define CLIENT_STRESS_BOARD_H

#include "client/stress/histogram.h"

#include <stdatomic.h>
#include <stdbool.h>

#define BOARD_CLASS "ObjcdCounter"

enum { BOARD_COUNTERS = 4, BOARD_ZONES = 4, BOARD_NAME_SIZE = 48 };

struct board_counter {
    _Alignas(64) atomic_llong attempted;
    atomic_llong confirmed;
    char name[BOARD_NAME_SIZE];
};

struct board_failure {
    int status; /* For objcctl to exit with; 0 if nothing has failed. */
    char code[32], message[1200];
};

struct board_tally {
    _Alignas(64) atomic_ullong requests;
    struct histogram latency;
    struct board_failure failure;
};

struct board {
    const char *socket;
    double timeout;
    uint64_t seed;
    unsigned procs;
    double connections;               /* The daemon's, before the workers started. */
    char prefix[BOARD_NAME_SIZE / 2]; /* Of every name and zone of this run. */
    char zones[BOARD_ZONES][BOARD_NAME_SIZE];

    atomic_bool stop;
    struct board_counter counters[BOARD_COUNTERS];
    struct board_tally tallies[];
};

/* Notes a failure, unless there has been one already. */
void board_fail(struct board_failure *failure, int status, const char *code, const char *message);

uint64_t board_requests(const struct board *board);

/* The next random number. Any seed will do as the first state. */
uint64_t board_random(uint64_t *state);

#endif
