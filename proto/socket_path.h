/* Where the daemon listens and where clients look for it. */
#ifndef PROTO_SOCKET_PATH_H
#define PROTO_SOCKET_PATH_H

#include "proto/error.h"

#include <sys/socket.h>
#include <sys/un.h>

/* Sets `address` to the first of: `given`, unless it is NULL; $OBJCD_SOCKET; objcd.sock in
 * $XDG_RUNTIME_DIR, or in /run/user/UID, since cron sets no variables; /tmp/objcd-UID/objcd.sock.
 * The daemon passes `create`, to make that last folder. Fails if the path is too long, or if the
 * last folder exists and is not the user's alone. */
bool proto_socket_path(const char *given, bool create, struct sockaddr_un *address,
                       struct proto_error *error);

#endif
