#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "proto/frame.h"
#include "proto/small.h"
#include "proto/value.h"

#define BYTES(literal) ((struct proto_text){literal, sizeof(literal) - 1})

static struct proto_error error;

/* One value of every format, in an array. */
static const char every_format[] =
    "\xdc\x00\x24"
    "\x05\xff\xc0\xc2\xc3\x81\x01\x02\x91\x90\xa1x"
    "\xc4\x01x\xc5\x00\x01x\xc6\x00\x00\x00\x01x"
    "\xc7\x01\x07x\xc8\x00\x01\x07x\xc9\x00\x00\x00\x01\x07x"
    "\xcawxyz\xcbstuvwxyz\xccx\xcdxy\xcewxyz\xcfstuvwxyz\xd0x\xd1xy\xd2wxyz\xd3stuvwxyz"
    "\xd4\x07x\xd5\x07xy\xd6\x07wxyz\xd7\x07stuvwxyz\xd8\x07klmnopqrstuvwxyz"
    "\xd9\x01x\xda\x00\x01x\xdb\x00\x00\x00\x01x"
    "\xdc\x00\x01\x01\xdd\x00\x00\x00\x01\x01\xde\x00\x01\x01\x02\xdf\x00\x00\x00\x01\x01\x02";

static enum proto_frame_status scan(struct proto_text input, struct proto_limits limits)
{
    struct proto_frame frame;
    proto_frame_reset(&frame);
    return proto_frame_scan(&frame, &limits, input.bytes, input.length, &error);
}

static void a_message_is_complete_at_its_last_byte_and_not_before(void **state)
{
    (void)state;
    struct proto_text input = BYTES(every_format);
    struct proto_frame frame;
    proto_frame_reset(&frame);
    for (size_t size = 0; size <= input.length; size++)
        assert_int_equal(proto_frame_scan(&frame, &PROTO_DEFAULT_LIMITS, input.bytes, size, &error),
                         size < input.length ? PROTO_FRAME_INCOMPLETE : PROTO_FRAME_COMPLETE);
    assert_int_equal(frame.length, input.length);

    msgpack_zone *zone = msgpack_zone_new(1024);
    msgpack_object message;
    assert_true(proto_frame_unpack(&frame, input.bytes, zone, &message));
    assert_int_equal(message.via.array.size, 36);
    msgpack_zone_free(zone);
}

static void each_limit_admits_its_value_and_refuses_one_more(void **state)
{
    (void)state;
    struct proto_text input = BYTES("\x92\x91\x81\x01\x02\x91\xa2xy");
    assert_int_equal(scan(input, (struct proto_limits){9, 6, 3}), PROTO_FRAME_COMPLETE);
    struct proto_limits tighter[] = {{8, 6, 3}, {9, 5, 3}, {9, 6, 2}};
    const char *words[] = {"8 bytes", "5 elements", "2 levels"};
    for (size_t i = 0; i < 3; i++) {
        struct proto_small small;
        assert_int_equal(scan(input, tighter[i]), PROTO_FRAME_TOO_LARGE);
        assert_int_equal(error.code, PROTO_LIMIT);
        assert_non_null(strstr(error.message, words[i]));
        assert_int_equal(proto_small_unpack(&small, &tighter[i], input.bytes, input.length), 0);
    }
}

static void a_claim_is_refused_from_its_header_alone(void **state)
{
    (void)state;
    assert_int_equal(scan(BYTES("\xdd\x04\x00\x00\x00"), PROTO_DEFAULT_LIMITS),
                     PROTO_FRAME_TOO_LARGE);
    assert_int_equal(scan(BYTES("\xc6\xff\xff\xff\xff"), PROTO_DEFAULT_LIMITS),
                     PROTO_FRAME_TOO_LARGE);
}

static void the_unused_format_is_malformed(void **state)
{
    (void)state;
    assert_int_equal(scan(BYTES("\x92\x01\xc1"), PROTO_DEFAULT_LIMITS), PROTO_FRAME_MALFORMED);
    assert_int_equal(error.code, PROTO_BAD_REQUEST);
}

static void a_refused_message_is_skipped_to_its_end_holding_only_a_header(void **state)
{
    (void)state;
    struct proto_text input = BYTES(every_format);
    struct proto_frame frame;
    proto_frame_reset(&frame);
    assert_int_equal(
        proto_frame_scan(&frame, &(struct proto_limits){999, 5, 5}, input.bytes, 3, &error),
        PROTO_FRAME_TOO_LARGE);
    size_t start = 0, dropped;
    for (size_t end = 3; end <= input.length; end++, start += dropped) {
        assert_int_equal(proto_frame_skip(&frame, input.bytes + start, end - start, &dropped),
                         end < input.length ? PROTO_FRAME_INCOMPLETE : PROTO_FRAME_COMPLETE);
        assert_in_range(end - start, 0, 5);
    }
    assert_int_equal(start, input.length);
}

static void the_short_cut_unpacks_what_the_long_way_does(void **state)
{
    (void)state;
    struct proto_text input =
        BYTES("\x9c\x00\xe0\xc0\xc3\xa2hi\xd9\x01x\x81\x90\x80\xcd\x01\x00\xd0\x7f"
              "\xd2\xff\xff\xff\xfe\xcbstuvwxyz\xd1\x80\x00");
    struct proto_small small;
    for (size_t size = 0; size <= input.length + 1; size++)
        assert_int_equal(proto_small_unpack(&small, &PROTO_DEFAULT_LIMITS, input.bytes, size),
                         size < input.length ? 0 : input.length);
    msgpack_zone *zone = msgpack_zone_new(1024);
    msgpack_object expected;
    assert_true(proto_frame_unpack(&(struct proto_frame){.length = input.length}, input.bytes, zone,
                                   &expected));
    assert_true(msgpack_object_equal(small.message, expected));
    msgpack_zone_free(zone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_is_complete_at_its_last_byte_and_not_before),
        cmocka_unit_test(each_limit_admits_its_value_and_refuses_one_more),
        cmocka_unit_test(a_claim_is_refused_from_its_header_alone),
        cmocka_unit_test(the_unused_format_is_malformed),
        cmocka_unit_test(a_refused_message_is_skipped_to_its_end_holding_only_a_header),
        cmocka_unit_test(the_short_cut_unpacks_what_the_long_way_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
