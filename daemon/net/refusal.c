#include "daemon/net/refusal.h"

#include "proto/envelope.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

struct refusal {
    uv_poll_t poll;
    int fd;
    struct refusal **place;
    struct proto_error error;
};

/* The oldest makes way, so that silent clients cannot use up the descriptors. */
static struct refusal *waiting[64];
enum { CAPACITY = sizeof waiting / sizeof *waiting };

static void on_closed(uv_handle_t *poll)
{
    free(poll->data);
}

static void finish(struct refusal *refusal)
{
    if (!refusal)
        return;
    *refusal->place = NULL;
    uv_close((uv_handle_t *)&refusal->poll, on_closed);
    close(refusal->fd);
}

static void answer(const struct refusal *refusal, uint64_t request_id)
{
    msgpack_sbuffer reply;
    msgpack_sbuffer_init(&reply);
    msgpack_packer packer = {&reply, msgpack_sbuffer_write};
    if (proto_pack_failure(&packer, request_id, &refusal->error) == 0)
        send(refusal->fd, reply.data, reply.size, MSG_NOSIGNAL);
    msgpack_sbuffer_destroy(&reply);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    struct refusal *refusal = poll->data;
    char bytes[4096];
    ssize_t count = recv(refusal->fd, bytes, sizeof bytes, 0);
    if (count > 0) {
        struct proto_request request;
        proto_request_peek(bytes, count, &request);
        answer(refusal, request.id);
    }
    finish(refusal);
}

void refusal_start(uv_loop_t *loop, int fd, const struct proto_error *error)
{
    static size_t turn;
    struct refusal *refusal = malloc(sizeof *refusal);
    if (!refusal || uv_poll_init(loop, &refusal->poll, fd) < 0) {
        free(refusal);
        close(fd);
        return;
    }
    refusal->poll.data = refusal;
    refusal->fd = fd;
    refusal->error = *error;
    refusal->place = &waiting[turn++ % CAPACITY];
    finish(*refusal->place);
    *refusal->place = refusal;
    uv_poll_start(&refusal->poll, UV_READABLE, on_readable);
}

void refusals_stop(void)
{
    for (size_t i = 0; i < CAPACITY; i++)
        finish(waiting[i]);
}
