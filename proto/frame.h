/* Finds where each message ends in a stream, and refuses one that passes a limit.
 *
 * msgpack-c reserves memory for whatever a header claims, and starts over at each retry. So bytes
 * are scanned here first, once each and with no allocation, and only a whole message is unpacked:
 *
 *     while (proto_frame_scan(&frame, &limits, bytes, size, &error) == PROTO_FRAME_COMPLETE) {
 *         proto_frame_unpack(&frame, bytes, zone, &message);
 *         bytes += frame.length, size -= frame.length;
 *         proto_frame_reset(&frame);
 *     }
 */
#ifndef PROTO_FRAME_H
#define PROTO_FRAME_H

#include "proto/error.h"

#include <msgpack.h>
#include <stdint.h>

enum { PROTO_MAX_DEPTH = 32 }; /* The most that msgpack-c unpacks. */

struct proto_limits {
    size_t bytes;
    size_t elements; /* Of all arrays and maps together; a map's entry is two. */
    size_t depth;    /* Arrays and maps within each other, the envelope included. */
};

enum { PROTO_DEFAULT_BYTES = 16 << 20, PROTO_DEFAULT_ELEMENTS = 1000000 };

#define PROTO_DEFAULT_LIMITS                                                                       \
    ((struct proto_limits){PROTO_DEFAULT_BYTES, PROTO_DEFAULT_ELEMENTS, PROTO_MAX_DEPTH})

struct proto_frame {
    size_t length;   /* Bytes accounted for, which may include a body that has yet to arrive. */
    size_t elements; /* Claimed so far. */
    size_t awaited;  /* Values whose headers have yet to be seen. */
    size_t depth;
    uint32_t ends[PROTO_MAX_DEPTH]; /* What `awaited` will be when each open container is full. */
};

enum proto_frame_status {
    PROTO_FRAME_COMPLETE,   /* The message is the first `length` bytes. */
    PROTO_FRAME_INCOMPLETE, /* Call again with more. */
    PROTO_FRAME_TOO_LARGE,  /* `error` is set. The rest may be passed to proto_frame_skip. */
    PROTO_FRAME_MALFORMED,  /* `error` is set. The stream is not MessagePack. */
};

/* Call before each message, the first included. */
static inline void proto_frame_reset(struct proto_frame *frame)
{
    frame->length = frame->elements = frame->depth = 0;
    frame->awaited = 1;
}

/* `bytes` starts at the message's first byte at every call, though it may have moved. */
enum proto_frame_status proto_frame_scan(struct proto_frame *frame,
                                         const struct proto_limits *limits, const char *bytes,
                                         size_t size, struct proto_error *error);

/* Passes over a refused message, so that the stream can go on without storing it. The caller drops
 * `*dropped` bytes after each call. Never returns PROTO_FRAME_TOO_LARGE. */
enum proto_frame_status proto_frame_skip(struct proto_frame *frame, const char *bytes, size_t size,
                                         size_t *dropped);

/* Unpacks a complete message, which points into `bytes` and `zone`. False if memory ran out. */
bool proto_frame_unpack(const struct proto_frame *frame, const char *bytes, msgpack_zone *zone,
                        msgpack_object *message);

#endif
