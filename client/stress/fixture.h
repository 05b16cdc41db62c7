/* What a stress run keeps in the daemon: zones that hold all of its objects, and shared counters.
 */
#ifndef CLIENT_STRESS_FIXTURE_H
#define CLIENT_STRESS_FIXTURE_H

#include "client/cli/cli.h"
#include "client/stress/board.h"

/* Each keeps the first failure in `failure`, and shows nothing. */
void fixture_create(struct cli *cli, struct board *board, struct board_failure *failure);
void fixture_check_totals(struct cli *cli, const struct board *board,
                          struct board_failure *failure);

/* A zone can be destroyed only when empty, so this also checks that no object has leaked. */
void fixture_remove(struct cli *cli, const struct board *board, struct board_failure *failure);

#endif
