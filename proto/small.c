#include "proto/small.h"

#include <endian.h>
#include <string.h>
#include <sys/param.h>

_Static_assert(sizeof(msgpack_object_kv) == 2 * sizeof(msgpack_object), "an entry is two elements");

/* Each of these returns where the next value starts, or NULL. */

static const uint8_t *read_number(const uint8_t *at, const uint8_t *end, uint8_t format,
                                  msgpack_object *value)
{
    size_t width = 1U << (format & 3); /* So 0xcb, the double, is 8. */
    if ((size_t)(end - at) < width)
        return NULL;
    uint64_t bits = 0;
    if ((size_t)(end - at) >= sizeof bits)
        memcpy(&bits, at, sizeof bits);
    else
        memcpy(&bits, at, width);
    bits = be64toh(bits);
    unsigned spare = 64 - 8 * width;
    bool negative = format >= 0xd0 && (int64_t)bits < 0;
    value->via.u64 = negative ? (uint64_t)((int64_t)bits >> spare) : bits >> spare;
    value->type = format == 0xcb ? MSGPACK_OBJECT_FLOAT64
                  : negative     ? MSGPACK_OBJECT_NEGATIVE_INTEGER
                                 : MSGPACK_OBJECT_POSITIVE_INTEGER;
    return at + width;
}

static const uint8_t *read_string(const uint8_t *at, const uint8_t *end, uint32_t length,
                                  msgpack_object *value)
{
    value->type = MSGPACK_OBJECT_STR;
    value->via.str = (msgpack_object_str){length, (const char *)at};
    return length <= end - at ? at + length : NULL;
}

static const uint8_t *read_scalar(const uint8_t *at, const uint8_t *end, uint8_t format,
                                  msgpack_object *value)
{
    if (format < 0x80 || format >= 0xe0) {
        value->type =
            format < 0x80 ? MSGPACK_OBJECT_POSITIVE_INTEGER : MSGPACK_OBJECT_NEGATIVE_INTEGER;
        value->via.i64 = format < 0x80 ? format : format - 256;
        return at;
    }
    if (format < 0xc0)
        return read_string(at, end, format & 0x1f, value);
    if (format >= 0xcb && format <= 0xd3)
        return read_number(at, end, format, value);
    if (format == 0xc0 || format == 0xc2 || format == 0xc3) {
        value->type = format == 0xc0 ? MSGPACK_OBJECT_NIL : MSGPACK_OBJECT_BOOLEAN;
        value->via.boolean = format == 0xc3;
        return at;
    }
    return format == 0xd9 && at < end ? read_string(at + 1, end, *at, value) : NULL;
}

/* The elements of one container that have yet to be read. */
struct level {
    msgpack_object *next, *end;
};

static struct level open_container(uint8_t format, msgpack_object *value, msgpack_object *items)
{
    bool is_map = format < 0x90;
    uint32_t size = format & 0xf;
    value->type = is_map ? MSGPACK_OBJECT_MAP : MSGPACK_OBJECT_ARRAY;
    if (is_map)
        value->via.map = (msgpack_object_map){size, (msgpack_object_kv *)items};
    else
        value->via.array = (msgpack_object_array){size, items};
    return (struct level){items, items + (size << is_map)};
}

size_t proto_small_unpack(struct proto_small *small, const struct proto_limits *limits,
                          const char *bytes, size_t size)
{
    const uint8_t *at = (const uint8_t *)bytes, *end = at + MIN(size, limits->bytes);
    size_t depth = 0, used = 0, capacity = MIN(PROTO_SMALL_ELEMENTS, limits->elements);
    struct level outer[PROTO_SMALL_ELEMENTS + 1], level = {&small->message, &small->message + 1};
    while (at && at < end) {
        uint8_t format = *at++;
        msgpack_object *value = level.next++;
        if (format >= 0x80 && format < 0xa0) {
            size_t count = (format & 0xfU) << (format < 0x90);
            if (depth == limits->depth || count > capacity - used)
                return 0;
            outer[depth++] = level;
            level = open_container(format, value, small->elements + used);
            used += count;
        } else {
            at = read_scalar(at, end, format, value);
        }
        for (; level.next == level.end; level = outer[--depth])
            if (!depth)
                return at ? at - (const uint8_t *)bytes : 0;
    }
    return 0;
}
