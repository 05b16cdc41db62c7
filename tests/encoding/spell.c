#include "tests/encoding/encoding_test.h"

static void assert_spelling(const char *encoding, const char *name, const char *expected)
{
    char text[256];
    struct objcrt_type type = parsed(encoding);
    assert_int_equal(objcrt_type_spell(&type, name, text, sizeof text), strlen(expected));
    assert_string_equal(text, expected);
}

TEST(simple_types_read_as_they_were_declared)
{
    assert_spelling("Q", NULL, "unsigned long");
    assert_spelling("r*", "text", "const char *text");
    assert_spelling("Vv", NULL, "oneway void");
    assert_spelling("Aq", "n", "_Atomic(long) n");
    assert_spelling("jd", NULL, "_Complex double");
    assert_spelling("b3", "flags", "unsigned int flags : 3");
}

TEST(objects_show_their_class_and_protocols)
{
    assert_spelling("o^@", NULL, "out id *");
    assert_spelling("@\"<P><Q>\"", "x", "id<P, Q> x");
    assert_spelling("@\"Shape<P>\"", "x", "Shape<P> *x");
}

TEST(declarators_wrap_the_name)
{
    assert_spelling("[2[3^i]]", "x", "int *x[2][3]");
    assert_spelling("^[4i]", "rows", "int (*rows)[4]");
    assert_spelling("[2^?]", "f", "void (*f[2])()");
    assert_spelling("@?<v@?@\"S\"@?<i@?>>", "done", "void (^done)(S *, int (^)(void))");
}

TEST(only_a_record_without_a_tag_shows_its_fields)
{
    assert_spelling("^{Point=dd}", NULL, "struct Point *");
    assert_spelling("(?=\"i\"i\"f\"[2f])", "u", "union { int i; float f[2]; } u");
}

TEST(a_short_buffer_gets_the_beginning)
{
    char text[4];
    struct objcrt_type type = parsed("d");
    assert_int_equal(objcrt_type_spell(&type, NULL, NULL, 0), 6);
    assert_int_equal(objcrt_type_spell(&type, NULL, text, sizeof text), 6);
    assert_string_equal(text, "dou");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(simple_types_read_as_they_were_declared),
        cmocka_unit_test(objects_show_their_class_and_protocols),
        cmocka_unit_test(declarators_wrap_the_name),
        cmocka_unit_test(only_a_record_without_a_tag_shows_its_fields),
        cmocka_unit_test(a_short_buffer_gets_the_beginning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
