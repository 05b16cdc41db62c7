#ifndef CLIENT_STRESS_MIX_H
#define CLIENT_STRESS_MIX_H

#include "client/stress/worker.h"

/* Does one thing, chosen by the worker's random numbers alone, and checks every reply. */
bool mix_step(struct worker *worker);

#endif
