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
