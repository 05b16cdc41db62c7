/* The event loops. Each watches its share of the connections, and serves them on its own thread.
 *
 * A loop belongs to whichever thread holds its lease. That thread serves connections between calls
 * of uv_run, never inside one, and touches nothing of the loop's while it does. So if a method
 * takes long, the watchdog can pass the lease to a spare thread. The old thread finishes, finds
 * that the lease has gone, and mails the connection back. Mail is the only way into a loop. */
#ifndef DAEMON_NET_LOOP_H
#define DAEMON_NET_LOOP_H

#include "daemon/net/connection.h"

/* Starts config.threads loops. The rest of these functions are for the one thread that accepts. */
bool loops_start(struct proto_error *error);

/* Takes over a connected socket. False if memory ran out. */
bool loops_adopt(int fd);

/* After CONNECTION_SERVING, each loop ends with its last connection. */
void loops_enter_phase(enum connection_phase phase);
bool loops_have_ended(void);

/* For the child of a fork, where no loop runs. */
void loops_close_sockets(void);

#endif
