/* The listening socket, and its file. */
#ifndef DAEMON_NET_ENDPOINT_H
#define DAEMON_NET_ENDPOINT_H

#include "proto/error.h"

/* Listens where the configuration says, replacing a stale socket and never a live one. Returns the
 * descriptor, or -1. */
int endpoint_open(struct proto_error *error);

const char *endpoint_path(void);

/* Removes the file, if this process made it and it is still that one. Safe on any thread. */
void endpoint_remove(void);

#endif
