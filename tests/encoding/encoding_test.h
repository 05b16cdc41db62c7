#pragma once

#include <objcrt/encoding.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

/* Parses a string that must be exactly one type. */
static inline struct objcrt_type parsed(const char *encoding)
{
    struct objcrt_type type;
    assert_true(objcrt_type_parse(encoding, &type));
    assert_string_equal(type.end, "");
    return type;
}

static inline void assert_layout(const char *encoding, size_t size, size_t alignment)
{
    struct objcrt_type type = parsed(encoding);
    assert_true(type.has_layout);
    assert_int_equal(type.size, size);
    assert_int_equal(type.alignment, alignment);
}
