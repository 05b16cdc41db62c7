#include "tests/encoding/encoding_test.h"

/* Lists the types as "type/offset ". */
static void assert_walk(const char *encoding, const char *expected)
{
    char text[256] = "";
    struct objcrt_signature signature = objcrt_signature_begin(encoding);
    for (int used = 0; objcrt_signature_next(&signature);)
        used += snprintf(text + used, sizeof text - used, "%.*s/%ld ",
                         (int)(signature.type.end - signature.type.start), signature.type.start,
                         signature.offset);
    assert_false(signature.malformed);
    assert_string_equal(text, expected);
}

TEST(offsets_are_optional)
{
    assert_walk("Vv28@0:8r*16i24", "Vv/-1 @/0 :/8 r*/16 i/24 ");
    assert_walk("v@:{P=dd}", "v/-1 @/-1 :/-1 {P=dd}/-1 ");
}

TEST(vectors_are_found_by_their_offsets)
{
    assert_walk("48@0:816i32^36i44", "/-1 @/0 :/8 /16 i/32 ^/36 i/44 ");
    assert_walk("v49@0:8{E=}161733", "v/-1 @/0 :/8 {E=}/16 /17 /33 ");
    assert_walk("v112@0:8[1i]16{B=[9q]}2496", "v/-1 @/0 :/8 [1i]/16 {B=[9q]}/24 /96 ");
    assert_walk("v932@0:816{B=[900c]}32", "v/-1 @/0 :/8 /16 {B=[900c]}/32 ");
}

TEST(a_wrong_frame_size_invents_no_arguments)
{
    assert_int_equal(objcrt_signature_argument_count("v8@0:8i16i24"), 4);
    assert_int_equal(objcrt_signature_argument_count("v@0:8i16i24"), 4);
    assert_int_equal(objcrt_signature_argument_count("v12@+8:+12i-4"), 3);
}

TEST(extended_signatures_keep_classes_and_blocks_whole)
{
    assert_walk("v32@0:8@?<v@?@\"S\"@?<i@?>>16@\"S<Q>\"24",
                "v/-1 @/0 :/8 @?<v@?@\"S\"@?<i@?>>/16 @\"S<Q>\"/24 ");
    assert_walk(parsed("@?<v@?i>").inner, "v/-1 @?/-1 i/-1 ");
}

TEST(arguments_are_numbered_from_self)
{
    struct objcrt_type type;
    assert_true(objcrt_signature_return("d20@0:8i16", &type));
    assert_int_equal(type.code, 'd');
    assert_true(objcrt_signature_argument("d20@0:8i16", 2, &type));
    assert_int_equal(type.code, 'i');
    assert_false(objcrt_signature_argument("d20@0:8i16", 3, &type));
    assert_false(objcrt_signature_argument("d20@0:8i16", SIZE_MAX, &type));
    assert_false(objcrt_signature_return(NULL, &type));
}

TEST(a_malformed_part_ends_the_walk)
{
    struct objcrt_signature signature = objcrt_signature_begin("v@:}i");
    while (objcrt_signature_next(&signature))
        continue;
    assert_true(signature.malformed);
    assert_int_equal(signature.visited, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(offsets_are_optional),
        cmocka_unit_test(vectors_are_found_by_their_offsets),
        cmocka_unit_test(a_wrong_frame_size_invents_no_arguments),
        cmocka_unit_test(extended_signatures_keep_classes_and_blocks_whole),
        cmocka_unit_test(arguments_are_numbered_from_self),
        cmocka_unit_test(a_malformed_part_ends_the_walk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
