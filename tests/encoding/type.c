#include "tests/encoding/encoding_test.h"

#define ASSERT_LAYOUT(encoding, ...)                                                               \
    assert_layout(encoding, sizeof(__VA_ARGS__), _Alignof(__VA_ARGS__))

/* Lists the fields as "name=type@offset ". */
static void assert_fields(const char *encoding, const char *expected)
{
    char text[256] = "";
    struct objcrt_type type = parsed(encoding);
    struct objcrt_fields fields = objcrt_fields_begin(&type);
    for (int used = 0; objcrt_fields_next(&fields);)
        used += snprintf(text + used, sizeof text - used, "%.*s=%.*s@%zu ", (int)fields.name_length,
                         fields.name ? fields.name : "", (int)(fields.type.end - fields.type.start),
                         fields.type.start, fields.offset);
    assert_string_equal(text, expected);
}

TEST(layouts_match_the_compilers)
{
    struct inner {
        char c;
        double d;
    };
    struct outer {
        short s;
        struct inner pair[2];
        char tail;
    };
    union either {
        char text[9];
        int number;
    };
    ASSERT_LAYOUT("B", bool);
    ASSERT_LAYOUT("q", long);
    ASSERT_LAYOUT("T", unsigned __int128);
    ASSERT_LAYOUT("D", long double);
    ASSERT_LAYOUT("jf", _Complex float);
    ASSERT_LAYOUT("Ai", _Atomic int);
    ASSERT_LAYOUT("^{opaque}", void *);
    ASSERT_LAYOUT("[3[5s]]", short[3][5]);
    ASSERT_LAYOUT("{outer=s[2{inner=cd}]c}", struct outer);
    ASSERT_LAYOUT("(either=[9c]i)", union either);
    assert_layout("A{three=[3c]}", 4, 4);
}

TEST(a_layout_that_depends_on_what_is_not_encoded_says_so)
{
    const char *guesses[] = {"",        " ",        "[2]",  "b3",
                             "{S=b3i}", "{opaque}", "{E=}", "{V=\"v\"\"x\"i}"};
    for (size_t i = 0; i < sizeof guesses / sizeof *guesses; i++)
        assert_false(parsed(guesses[i]).has_layout);
}

TEST(bit_fields_share_a_word_until_it_is_full)
{
    assert_fields("{S=b3b20b12b0c}", "=b3@0 =b20@0 =b12@4 =b0@8 =c@8 ");
}

TEST(a_quoted_string_after_an_object_is_a_class_or_the_next_field)
{
    assert_fields("{S=\"a\"@\"b\"@\"B\"\"c\"^@\"d\"@\"D<P>\"}",
                  "a=@@0 b=@\"B\"@8 c=^@@16 d=@\"D<P>\"@24 ");
}

TEST(the_element_of_a_field_ends_where_the_field_does)
{
    struct objcrt_type element, type = parsed("{S=\"a\"^@\"b\"i}");
    struct objcrt_fields fields = objcrt_fields_begin(&type);
    assert_true(objcrt_fields_next(&fields));
    assert_true(objcrt_type_element(&fields.type, &element));
    assert_ptr_equal(element.end, fields.type.end);
}

TEST(template_arguments_may_hold_any_punctuation)
{
    assert_fields("{Ch<'='>=i}", "=i@0 ");
    assert_fields("{Ch<'}', '>', '\"'>=\"a\"i}", "a=i@0 ");
    assert_fields("(U<int, T<void (*)(int)>>=cq)", "=c@0 =q@0 ");
    assert_fields("{F<auto (*)() -> int, S{1}>=d}", "=d@0 ");
}

TEST(qualifiers_are_collected)
{
    struct objcrt_type type = parsed("nOr*");
    assert_int_equal(type.kind, OBJCRT_TYPE_CSTRING);
    assert_int_equal(type.qualifiers,
                     OBJCRT_QUALIFIER_IN | OBJCRT_QUALIFIER_BYCOPY | OBJCRT_QUALIFIER_CONST);
}

TEST(malformed_types_are_refused)
{
    const char *bad[] = {NULL,
                         "{S",
                         "{S=i",
                         "{S=i)",
                         "{S=\"a",
                         "{S=4}",
                         "[i]",
                         "[3i",
                         "b",
                         "x",
                         "\xff",
                         "@\"S",
                         "@?<v",
                         "{T<int=i}",
                         "[99999999999999999999i]",
                         "[9999999999[9999999999i]]"};
    struct objcrt_type type;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_false(objcrt_type_parse(bad[i], &type));
}

TEST(nesting_stops_at_the_limit)
{
    char text[OBJCRT_TYPE_MAX_DEPTH + 2] = "";
    memset(text, '^', OBJCRT_TYPE_MAX_DEPTH);
    text[OBJCRT_TYPE_MAX_DEPTH] = 'i';
    struct objcrt_type type;
    assert_false(objcrt_type_parse(text, &type));
    assert_true(objcrt_type_parse(text + 1, &type));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layouts_match_the_compilers),
        cmocka_unit_test(a_layout_that_depends_on_what_is_not_encoded_says_so),
        cmocka_unit_test(bit_fields_share_a_word_until_it_is_full),
        cmocka_unit_test(a_quoted_string_after_an_object_is_a_class_or_the_next_field),
        cmocka_unit_test(the_element_of_a_field_ends_where_the_field_does),
        cmocka_unit_test(template_arguments_may_hold_any_punctuation),
        cmocka_unit_test(qualifiers_are_collected),
        cmocka_unit_test(malformed_types_are_refused),
        cmocka_unit_test(nesting_stops_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
