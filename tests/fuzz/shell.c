/* Any text must give a well-formed tree, or a problem at a place within the text. */
#include "client/shell/syntax.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

static void walk(const struct syntax_node *node)
{
    size_t count = 0;
    for (const struct syntax_node *child = node->first; child; child = child->next, count++) {
        assert(child->next || child == node->last);
        walk(child);
    }
    assert(count == node->count);
    if (node->kind == SYNTAX_MESSAGE) {
        size_t colons = 0;
        for (const char *at = node->text; (at = strchr(at, ':')); at++)
            colons++;
        assert(count == 1 + colons);
    }
    assert(node->kind != SYNTAX_DICTIONARY || count % 2 == 0);
    assert(node->kind != SYNTAX_ASSIGNMENT || count == 2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    msgpack_zone *zone = msgpack_zone_new(1024);
    struct syntax_result result = syntax_parse((const char *)data, size, zone);
    if (result.status == SYNTAX_OK)
        walk(result.script);
    else
        assert(*result.problem && result.offset <= size);
    msgpack_zone_free(zone);
    return 0;
}
