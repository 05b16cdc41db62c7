/* A connection's input or output.
 *
 * An idle connection has no storage. The thread that serves it lends some, and only what is left
 * over afterwards, or does not fit, goes to the heap. All heap storage counts against one budget,
 * config.max_buffered. A buffer starts as all zeroes. */
#ifndef DAEMON_BASE_BUFFER_H
#define DAEMON_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

struct buffer {
    char *bytes;
    size_t start, end, capacity; /* The contents lie between the first two. */
    bool lent;
    bool overflowed; /* A buffer_write failed. */
};

static inline size_t buffer_length(const struct buffer *buffer)
{
    return buffer->end - buffer->start;
}

static inline size_t buffer_room(const struct buffer *buffer)
{
    return buffer->capacity - buffer->end;
}

static inline void buffer_drop(struct buffer *buffer, size_t count)
{
    buffer->start += count;
    if (buffer->start == buffer->end)
        buffer->start = buffer->end = 0;
}

static inline void buffer_truncate(struct buffer *buffer, size_t length)
{
    buffer->end = buffer->start + length;
    buffer->overflowed = false;
}

/* Moves into `storage`, unless the contents would fill more than half of it. */
void buffer_lend(struct buffer *buffer, char *storage, size_t size);

/* Gives lent storage back, and frees what is not needed. It may overdraw the budget, by no more
 * than was lent. False if memory ran out, and the contents are lost. */
bool buffer_settle(struct buffer *buffer);

/* False if the budget or memory ran out. */
bool buffer_reserve(struct buffer *buffer, size_t room);

/* A msgpack_packer_write. After one failure, all fail until buffer_truncate. */
int buffer_write(void *buffer, const char *bytes, size_t count);

void buffer_free(struct buffer *buffer);

/* How much of the budget is in use. */
size_t buffer_total(void);

#endif
