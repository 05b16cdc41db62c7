/* The whole server, for a program or a library. There is one in a process, and it runs once.
 * It handles no signal and never exits. Set `config` first. */
#ifndef DAEMON_NET_SERVER_H
#define DAEMON_NET_SERVER_H

#include "proto/error.h"

/* Listens and starts the loops, whose threads get the caller's signal mask. Clients wait until
 * server_run. */
bool server_open(struct proto_error *error);

/* Accepts clients until server_stop or the `shutdown` method, then lets calls finish and releases
 * every object. False if that passed config.stop_seconds, and methods may be running still. It runs
 * no method itself, and may be called on any thread. */
bool server_run(void);

/* Safe at any time, on any thread and in a signal handler. */
void server_stop(void);

/* For the child of a fork: closes its copies of the sockets. */
void server_disown(void);

#endif
