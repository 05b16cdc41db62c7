/* One client's socket: reading, running its requests, and writing. See loop.h for who calls this.
 */
#ifndef DAEMON_NET_CONNECTION_H
#define DAEMON_NET_CONNECTION_H

#include "daemon/rpc/session.h"

enum connection_phase {
    CONNECTION_SERVING,
    CONNECTION_DRAINING,   /* Answer what has arrived, then close. */
    CONNECTION_ABANDONING, /* And do not wait for a client to read. */
};

struct connection {
    int fd;
    struct session session;
    struct buffer input, output;
    bool wants_input; /* Every whole request that was read has run. */
    bool input_ended;
    bool output_ended; /* The client has gone; its remaining requests run unanswered. */
};

/* What a connection waits for. With none of them, it waits for its session's `wake`. */
enum { CONNECTION_READABLE = 1, CONNECTION_WRITABLE = 2, CONNECTION_FINISHED = 4 };

void connection_init(struct connection *connection, int fd, void (*wake)(struct claim *claim));

/* Reads once and does all that can be done without waiting. It runs methods, and so may block. */
int connection_serve(struct connection *connection, enum connection_phase phase);

/* For a parked connection whose client has gone. Its requests may wait on, unless connections run
 * short: then this drops them and returns true, and serving it closes it. */
bool connection_abandon(struct connection *connection);

#endif
