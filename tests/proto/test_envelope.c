#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "proto/envelope.h"

static void a_failure_returns_with_its_id_code_and_message(void **state)
{
    (void)state;
    struct proto_error sent, received;
    proto_error_set(&sent, PROTO_BUSY, "try: %s", "later");
    msgpack_sbuffer *buffer = msgpack_sbuffer_new();
    assert_int_equal(
        proto_pack_failure(&(msgpack_packer){buffer, msgpack_sbuffer_write}, 300, &sent), 0);

    msgpack_unpacked unpacked;
    struct proto_response response;
    msgpack_unpacked_init(&unpacked);
    msgpack_unpack_next(&unpacked, buffer->data, buffer->size, NULL);
    assert_true(proto_response_parse(&unpacked.data, &response));
    proto_error_parse(&received, response.error->via.str.ptr, response.error->via.str.size);
    assert_int_equal(response.id, 300);
    assert_int_equal(received.code, PROTO_BUSY);
    assert_string_equal(received.message, "try: later");
    msgpack_unpacked_destroy(&unpacked);
    msgpack_sbuffer_free(buffer);
}

static void an_error_with_an_unknown_code_is_kept_whole(void **state)
{
    (void)state;
    struct proto_error error;
    proto_error_parse(&error, "odd: thing", 10);
    assert_int_equal(error.code, PROTO_FAILED);
    assert_string_equal(error.message, "odd: thing");
}

static void an_id_is_found_in_the_start_of_a_message(void **state)
{
    (void)state;
    struct proto_request request;
    proto_request_peek("\xdc\x00\x04\x00\xcd\x01\x02\xdd", 8, &request);
    assert_int_equal(request.kind, PROTO_REQUEST);
    assert_int_equal(request.id, 258);
    proto_request_peek("\x94\x00\xcd\x01", 4, &request);
    assert_int_equal(request.kind, PROTO_UNKNOWN);
    proto_request_peek("\x93\x02\xdd", 3, &request);
    assert_int_equal(request.kind, PROTO_NOTIFICATION);
}

static void only_well_formed_utf8_counts_as_text(void **state)
{
    (void)state;
    const char *good = "a\xc2\x80\xe0\xa0\x80\xed\x9f\xbf\xf4\x8f\xbf\xbf";
    assert_int_equal(proto_utf8_span(good, strlen(good)), strlen(good));
    const char *bad[] = {"\x80",     "\xc1\xbf", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf4\x90\x80\x80",
                         "\xe2\x82", "\xc3x"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_int_equal(proto_utf8_span(bad[i], strlen(bad[i])), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_returns_with_its_id_code_and_message),
        cmocka_unit_test(an_error_with_an_unknown_code_is_kept_whole),
        cmocka_unit_test(an_id_is_found_in_the_start_of_a_message),
        cmocka_unit_test(only_well_formed_utf8_counts_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
