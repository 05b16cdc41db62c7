/* The worker processes of a stress run. One that is killed, by anyone, is replaced. */
#ifndef CLIENT_STRESS_CREW_H
#define CLIENT_STRESS_CREW_H

#include "client/cli/cli.h"
#include "client/stress/board.h"

struct crew_outcome {
    double seconds;
    unsigned killed;
};

/* Runs them until the time is up, a check fails or Ctrl-C, and waits for all to end. It kills one
 * `kills` times, at even intervals. Failures are left in the tallies. */
struct crew_outcome crew_run(struct cli *cli, struct board *board, double seconds, uint64_t kills);

#endif
