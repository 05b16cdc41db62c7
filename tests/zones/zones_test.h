#pragma once

#include <objcrt/zone.h>
#include <objcrt/zones.h>

#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

static inline struct objcrt_zone_stats stats_of(const char *name)
{
    size_t count;
    struct objcrt_zone_stats found = {0}, *list = objcrt_zone_copy_list(&count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(list[i].name, name) == 0)
            found = list[i];
    free(list);
    assert_string_equal(found.name, name);
    return found;
}
