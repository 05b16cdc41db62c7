/* A client of objcd, or of the agent within another program.
 *
 *     objcd_client *client = objcd_client_new(NULL);
 *     msgpack_object total;
 *     if (objcd_connect(client, 5) || objcd_call(client, &total, "send", "ss[i]", "@hits", "add:",
 * 1)) fprintf(stderr, "%s: %s\n", objcd_error_code(client), objcd_error_message(client));
 *     objcd_client_free(client);
 *
 * A client is one connection, for one thread at a time. It raises no signal and prints nothing.
 *
 * A format describes a request's params, a letter for each value. Spaces are ignored.
 *
 *     n  nil                     s  const char *, where NULL is nil
 *     b  bool                    y  binary: const void *, size_t
 *     i  int                     h  an object, by its uint64_t handle
 *     I  int64_t                 o  const msgpack_object *, where NULL is nil
 *     U  uint64_t                [...]  an array
 *     f  double                  {...}  a map: key, value, key, value...
 */
#ifndef OBJCD_CLIENT_H
#define OBJCD_CLIENT_H

#include <msgpack.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

typedef struct objcd_client objcd_client;

typedef enum objcd_status {
    OBJCD_OK,
    OBJCD_ERROR_REPLY, /* The daemon answered with an error. The connection goes on. */
    OBJCD_NO_DAEMON,   /* No connection was made, so nothing has run. */
    OBJCD_TIMEOUT,     /* The call may have run, or may yet. Its reply can still be received. */
    OBJCD_LOST,        /* The connection is closed. Calls that were not answered may have run. */
    OBJCD_NOT_SENT,    /* A wrong format, no memory, or no request to receive a reply for. */
} objcd_status;

/* A NULL path means $OBJCD_SOCKET, or else the daemon's default. NULL if memory ran out. */
objcd_client *objcd_client_new(const char *socket_path);
void objcd_client_free(objcd_client *client);

/* Keeps trying for `wait_seconds` while there is no daemon. Closes any earlier connection, whose
 * handles and unanswered requests go with it. */
objcd_status objcd_connect(objcd_client *client, double wait_seconds);

/* The longest that one call, receive or flush may take. 0, the default, is for ever. */
void objcd_set_timeout(objcd_client *client, double seconds);

/* A result lasts until the next call or receive. With a zone, results are put there instead, and
 * last until the caller clears it. NULL restores the default. */
void objcd_set_result_zone(objcd_client *client, msgpack_zone *zone);

/* Sends a request and waits for its reply, discarding replies to earlier requests that have not
 * been received. `result` may be NULL, and is nil on failure. */
objcd_status objcd_call(objcd_client *client, msgpack_object *result, const char *method,
                        const char *format, ...);
objcd_status objcd_vcall(objcd_client *client, msgpack_object *result, const char *method,
                         const char *format, va_list values);

/* The same, with params that are already an array. */
objcd_status objcd_call_params(objcd_client *client, msgpack_object *result, const char *method,
                               const msgpack_object *params);

/* Pipelining: queue any number of requests, then receive a reply for each, in order. Queued bytes
 * go out during the next receive, call or flush. A notification has no reply. */
objcd_status objcd_queue(objcd_client *client, const char *method, const char *format, ...);
objcd_status objcd_notify(objcd_client *client, const char *method, const char *format, ...);
objcd_status objcd_flush(objcd_client *client);
objcd_status objcd_receive(objcd_client *client, msgpack_object *result);

/* How many requests have replies yet to be received. */
size_t objcd_pending(const objcd_client *client);

/* The latest failure. The code is the protocol's for an error reply, and otherwise "no_daemon",
 * "timeout", "connection_lost" or "not_sent". The message may quote any text. */
const char *objcd_error_code(const objcd_client *client);
const char *objcd_error_message(const objcd_client *client);

/* The value of `key`, or a nil value if `map` lacks it or is not a map. Never NULL. */
const msgpack_object *objcd_field(const msgpack_object *map, const char *key);

/* The handle of an object in a result, or 0 if the value is not an object. */
uint64_t objcd_handle(const msgpack_object *value);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
