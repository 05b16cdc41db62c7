/* Checks the parser against what clang itself encodes and lays out. It needs no runtime. */
extern "C" {
#include "tests/encoding/encoding_test.h"
}

template <class First, class Second> struct Pair {
    First first;
    Second second;
};

template <char Letter> struct Tagged {
    short value;
};

struct Base {
    virtual void method();
    long field;
};

struct Derived : Base {
    char extra;
};

union Mixed {
    long double wide;
    Pair<char, _Complex float> pairs[3];
};

struct Flags {
    unsigned low : 3, high : 30;
};

typedef float Vector __attribute__((vector_size(16)));

#define ASSERT_LAYOUT(...)                                                                         \
    assert_layout(@encode(__VA_ARGS__), sizeof(__VA_ARGS__), alignof(__VA_ARGS__))

TEST(scalars_are_laid_out_as_clang_does)
{
    ASSERT_LAYOUT(wchar_t);
    ASSERT_LAYOUT(__int128);
    ASSERT_LAYOUT(_Complex long double);
    ASSERT_LAYOUT(_Atomic(short));
    ASSERT_LAYOUT(void (^)(int));
    ASSERT_LAYOUT(void (*)(int));
    ASSERT_LAYOUT(const char *const *);
    ASSERT_LAYOUT(Vector *);
}

TEST(cxx_types_are_laid_out_as_clang_does)
{
    ASSERT_LAYOUT(Pair<char, Pair<void (*)(int), short[3]>>);
    ASSERT_LAYOUT(Pair<Tagged<'='>, Tagged<'\''>>);
    ASSERT_LAYOUT(Pair<Tagged<'<'>, Tagged<'}'>>);
    ASSERT_LAYOUT(Derived);
    ASSERT_LAYOUT(Mixed);
}

TEST(types_that_clang_leaves_out_have_no_layout)
{
    assert_false(parsed(@encode(Vector)).has_layout);
    assert_false(parsed(@encode(Vector[2])).has_layout);
    assert_false(parsed(@encode(int Base::*)).has_layout);
    assert_false(parsed(@encode(Flags)).has_layout);
    assert_int_equal(parsed(@encode(Flags)).size, sizeof(Flags));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalars_are_laid_out_as_clang_does),
        cmocka_unit_test(cxx_types_are_laid_out_as_clang_does),
        cmocka_unit_test(types_that_clang_leaves_out_have_no_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
