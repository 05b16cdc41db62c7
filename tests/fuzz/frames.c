/* The scanner, the skipper, the short cut and msgpack-c must agree on any bytes. */
#include "proto/envelope.h"
#include "proto/small.h"
#include "tests/fuzz/fuzz.h"

static bool same(msgpack_object a, msgpack_object b)
{
    /* By their encodings, since NaN is not equal to itself. */
    msgpack_sbuffer first = {0}, second = {0};
    msgpack_pack_object(&(msgpack_packer){&first, msgpack_sbuffer_write}, a);
    msgpack_pack_object(&(msgpack_packer){&second, msgpack_sbuffer_write}, b);
    bool equal = first.size == second.size && !memcmp(first.data, second.data, first.size);
    msgpack_sbuffer_destroy(&first);
    msgpack_sbuffer_destroy(&second);
    return equal;
}

static enum proto_frame_status scan(struct proto_frame *frame, const struct proto_limits *limits,
                                    struct proto_text input, size_t step)
{
    struct proto_error error;
    proto_frame_reset(frame);
    for (size_t size = 0;; size += step) {
        bool last = size >= input.length;
        enum proto_frame_status status =
            proto_frame_scan(frame, limits, input.bytes, last ? input.length : size, &error);
        if (last || status != PROTO_FRAME_INCOMPLETE)
            return status;
    }
}

static void check_message(const struct proto_frame *frame, struct proto_text input,
                          const msgpack_object *short_cut)
{
    msgpack_zone *zone = msgpack_zone_new(1024);
    msgpack_object message;
    assert(proto_frame_unpack(frame, input.bytes, zone, &message));
    assert(!short_cut || same(*short_cut, message));

    struct proto_request parsed, peeked;
    struct proto_response response;
    struct proto_error error;
    proto_request_peek(input.bytes, frame->length, &peeked);
    if (proto_request_parse(&message, &parsed, &error))
        assert(parsed.kind == peeked.kind && parsed.id == peeked.id);
    if (proto_response_parse(&message, &response) && response.error) {
        proto_error_parse(&error, response.error->via.str.ptr, response.error->via.str.size);
        assert(!error.message[proto_utf8_span(error.message, strlen(error.message))]);
    }
    msgpack_zone_free(zone);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 3)
        return 0;
    struct proto_limits limits = {data[0] * 8, data[1], data[2] % (PROTO_MAX_DEPTH + 1)};
    struct proto_text input = {(const char *)data + 3, size - 3};
    struct proto_frame whole, trickled, unlimited;
    enum proto_frame_status status = scan(&whole, &limits, input, SIZE_MAX);
    assert(scan(&trickled, &limits, input, 1) == status && trickled.length == whole.length);

    struct proto_small small;
    size_t length = proto_small_unpack(&small, &limits, input.bytes, input.length);
    assert(!length || (status == PROTO_FRAME_COMPLETE && length == whole.length));
    if (status == PROTO_FRAME_COMPLETE)
        check_message(&whole, input, length ? &small.message : NULL);

    if (status == PROTO_FRAME_TOO_LARGE) {
        status = proto_frame_skip(&whole, input.bytes, input.length, &length);
        if (scan(&unlimited, &PROTO_DEFAULT_LIMITS, input, SIZE_MAX) == PROTO_FRAME_COMPLETE)
            assert(status == PROTO_FRAME_COMPLETE && length == unlimited.length);
    }
    return 0;
}
