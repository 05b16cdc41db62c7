/* Tells a client why it may not stay. The server never speaks first, and an error needs the id of
 * a request, so the connection is kept until its first bytes arrive. */
#ifndef DAEMON_NET_REFUSAL_H
#define DAEMON_NET_REFUSAL_H

#include "proto/error.h"

#include <uv.h>

/* Takes over `fd`. */
void refusal_start(uv_loop_t *loop, int fd, const struct proto_error *error);
void refusals_stop(void);

#endif
