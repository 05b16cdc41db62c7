/* Hit counts. Each thread has an array of its own, with an element for each watch record, so that
 * counting a hit is a plain increment. The arrays are listed, grown and read under LOCK_RUNTIME. */
#pragma once

#include <stdint.h>

void tally_start(void);

/* Without the lock, which it takes if this thread's array has to grow. */
void tally_add_one(uint32_t index);

/* Over all threads, those that have ended included. */
uint64_t tally_total(uint32_t index);
