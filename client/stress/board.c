#include "client/stress/board.h"

#include <stdio.h>

void board_fail(struct board_failure *failure, int status, const char *code, const char *message)
{
    if (failure->status)
        return;
    failure->status = status;
    snprintf(failure->code, sizeof failure->code, "%s", code);
    snprintf(failure->message, sizeof failure->message, "%s", message);
}

uint64_t board_requests(const struct board *board)
{
    uint64_t requests = 0;
    for (unsigned index = 0; index < board->procs; index++)
        requests += board->tallies[index].requests;
    return requests;
}

/* SplitMix64. */
uint64_t board_random(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}
