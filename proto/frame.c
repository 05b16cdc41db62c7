#include "proto/frame.h"

/* What a value's first bytes say of its extent. */
struct header {
    size_t size; /* Of the header and any body. */
    size_t children;
    bool container;
};

/* The formats from 0xc0 to 0xdf. `fixed` counts the bytes whose number does not vary, and `width`
 * those of a big-endian count, which is of bytes or else of `children` values each. */
static const struct format {
    uint8_t fixed, width, children;
} formats[32] = {
    {1, 0, 0}, {0, 0, 0}, {1, 0, 0}, {1, 0, 0},              /* nil, unused, false, true */
    {2, 1, 0}, {3, 2, 0}, {5, 4, 0},                         /* bin */
    {3, 1, 0}, {4, 2, 0}, {6, 4, 0},                         /* ext */
    {5, 0, 0}, {9, 0, 0},                                    /* float */
    {2, 0, 0}, {3, 0, 0}, {5, 0, 0}, {9, 0, 0},              /* uint */
    {2, 0, 0}, {3, 0, 0}, {5, 0, 0}, {9, 0, 0},              /* int */
    {3, 0, 0}, {4, 0, 0}, {6, 0, 0}, {10, 0, 0}, {18, 0, 0}, /* fixext */
    {2, 1, 0}, {3, 2, 0}, {5, 4, 0},                         /* str */
    {3, 2, 1}, {5, 4, 1},                                    /* array */
    {3, 2, 2}, {5, 4, 2},                                    /* map */
};

static inline enum proto_frame_status read_header(const char *bytes, size_t at, size_t size,
                                                  struct header *header)
{
    if (at >= size)
        return PROTO_FRAME_INCOMPLETE;
    uint8_t first = bytes[at];
    if (first < 0x80 || first >= 0xe0) {
        *header = (struct header){1, 0, false};
    } else if (first < 0xa0) {
        *header = (struct header){1, (first & 0xfU) << (first < 0x90), true};
    } else if (first < 0xc0) {
        *header = (struct header){1 + (first & 0x1f), 0, false};
    } else {
        struct format format = formats[first - 0xc0];
        if (!format.fixed)
            return PROTO_FRAME_MALFORMED;
        if (size - at <= format.width)
            return PROTO_FRAME_INCOMPLETE;
        size_t count = 0;
        for (size_t i = 1; i <= format.width; i++)
            count = count << 8 | (uint8_t)bytes[at + i];
        *header = (struct header){format.fixed + (format.children ? 0 : count),
                                  count * format.children, format.children != 0};
    }
    return PROTO_FRAME_COMPLETE;
}

static enum proto_frame_status refuse(struct proto_error *error, size_t limit, const char *unit)
{
    proto_error_set(error, PROTO_LIMIT, "the message has more than %zu %s; send less at a time",
                    limit, unit);
    return PROTO_FRAME_TOO_LARGE;
}

enum proto_frame_status proto_frame_scan(struct proto_frame *frame,
                                         const struct proto_limits *limits, const char *bytes,
                                         size_t size, struct proto_error *error)
{
    while (frame->awaited) {
        struct header header;
        enum proto_frame_status status = read_header(bytes, frame->length, size, &header);
        if (status == PROTO_FRAME_MALFORMED)
            proto_error_set(error, PROTO_BAD_REQUEST,
                            "byte %zu of the message is 0xc1, which is not MessagePack",
                            frame->length);
        if (status != PROTO_FRAME_COMPLETE)
            return status;

        size_t siblings = frame->awaited - 1;
        frame->length += header.size;
        frame->awaited = siblings + header.children;
        if (header.container) {
            frame->elements += header.children;
            if (frame->elements > limits->elements || frame->elements > UINT32_MAX)
                return refuse(error, limits->elements, "elements");
            if (frame->depth == limits->depth || frame->depth == PROTO_MAX_DEPTH)
                return refuse(error, frame->depth, "levels of nesting");
            frame->ends[frame->depth++] = siblings;
        }
        if (frame->length + frame->awaited > limits->bytes) /* Each value takes a byte or more. */
            return refuse(error, limits->bytes, "bytes");
        while (frame->depth && frame->ends[frame->depth - 1] == frame->awaited)
            frame->depth--;
    }
    return frame->length <= size ? PROTO_FRAME_COMPLETE : PROTO_FRAME_INCOMPLETE;
}

enum proto_frame_status proto_frame_skip(struct proto_frame *frame, const char *bytes, size_t size,
                                         size_t *dropped)
{
    enum proto_frame_status status = PROTO_FRAME_COMPLETE;
    while (frame->awaited) {
        struct header header;
        status = read_header(bytes, frame->length, size, &header);
        if (status != PROTO_FRAME_COMPLETE)
            break;
        frame->length += header.size;
        if (__builtin_add_overflow(frame->awaited - 1, header.children, &frame->awaited)) {
            status = PROTO_FRAME_MALFORMED;
            break;
        }
    }
    *dropped = frame->length < size ? frame->length : size;
    frame->length -= *dropped;
    return frame->length ? PROTO_FRAME_INCOMPLETE : status;
}

bool proto_frame_unpack(const struct proto_frame *frame, const char *bytes, msgpack_zone *zone,
                        msgpack_object *message)
{
    return msgpack_unpack(bytes, frame->length, NULL, zone, message) == MSGPACK_UNPACK_SUCCESS;
}
