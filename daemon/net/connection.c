#include "daemon/net/connection.h"

#include "daemon/base/config.h"
#include "daemon/base/log.h"

#include <errno.h>
#include <sys/socket.h>

enum {
    LENT_BYTES = 64 << 10,
    /* What is lent may be kept, over the budget. So little is lent once that runs short. */
    SCARCE_BYTES = 4 << 10,
    /* Unread replies beyond which a client's requests wait. Many clients write a whole pipeline
     * before they read, and would deadlock if this were small. */
    BACKLOG_BYTES = 8 << 20,
};

void connection_init(struct connection *connection, int fd, void (*wake)(struct claim *claim))
{
    *connection = (struct connection){.fd = fd, .wants_input = true};
    session_open(&connection->session, wake);
}

static bool memory_is_scarce(void)
{
    return buffer_total() > config.max_buffered / 2;
}

static bool would_block(void)
{
    return errno == EAGAIN || errno == EINTR;
}

static void receive(struct connection *connection)
{
    struct buffer *input = &connection->input;
    if (!buffer_reserve(input, SCARCE_BYTES / 2)) {
        session_refuse_input(&connection->session);
        return;
    }
    size_t room = buffer_room(input);
    ssize_t count = recv(connection->fd, input->bytes + input->end, room, 0);
    if (count > 0)
        input->end += count;
    else if (count == 0 || !would_block())
        connection->input_ended = true;
}

static void flush(struct connection *connection)
{
    struct buffer *output = &connection->output;
    if (buffer_length(output) && !connection->output_ended) {
        ssize_t count = send(connection->fd, output->bytes + output->start, buffer_length(output),
                             MSG_NOSIGNAL);
        if (count > 0)
            buffer_drop(output, count);
        else if (!would_block())
            connection->output_ended = true;
    }
    if (connection->output_ended)
        buffer_drop(output, buffer_length(output));
}

static size_t allowed_backlog(void)
{
    return memory_is_scarce() ? SCARCE_BYTES : BACKLOG_BYTES;
}

static bool make_room_for_reply(struct buffer *output)
{
    return buffer_length(output) < allowed_backlog() && buffer_reserve(output, SESSION_REPLY_ROOM);
}

static enum session_status run_requests(struct connection *connection)
{
    enum session_status status;
    make_room_for_reply(&connection->output);
    do {
        status = session_consume(&connection->session, &connection->input, &connection->output,
                                 allowed_backlog());
        flush(connection);
    } while (status == SESSION_FLUSH && make_room_for_reply(&connection->output));
    return status;
}

static enum session_status exchange(struct connection *connection, enum connection_phase phase)
{
    char input_storage[LENT_BYTES], output_storage[LENT_BYTES];
    size_t lent = memory_is_scarce() ? SCARCE_BYTES : LENT_BYTES;
    connection->output_ended |=
        phase == CONNECTION_ABANDONING && buffer_length(&connection->output);
    flush(connection);
    buffer_lend(&connection->input, input_storage, lent);
    buffer_lend(&connection->output, output_storage, lent);

    if (connection->wants_input && !connection->input_ended)
        receive(connection);
    connection->input_ended |= phase != CONNECTION_SERVING;
    enum session_status status = run_requests(connection);

    bool kept_input = buffer_settle(&connection->input);
    if (!buffer_settle(&connection->output) || !kept_input) {
        log_line("closing a connection: out of memory");
        buffer_free(&connection->output);
        status = SESSION_BROKEN;
    }
    return status;
}

int connection_serve(struct connection *connection, enum connection_phase phase)
{
    enum session_status status = exchange(connection, phase);
    if (status == SESSION_BROKEN) {
        buffer_free(&connection->input);
        connection->input_ended = true;
    }
    connection->wants_input = status == SESSION_HUNGRY || status == SESSION_BROKEN;

    int waits =
        buffer_length(&connection->output) || status == SESSION_FLUSH ? CONNECTION_WRITABLE : 0;
    if (!connection->wants_input)
        return waits;
    if (!connection->input_ended)
        return waits | CONNECTION_READABLE;
    buffer_free(&connection->input);
    return waits || !session_close(&connection->session) ? waits : CONNECTION_FINISHED;
}

bool connection_abandon(struct connection *connection)
{
    if (session_count() <= config.max_connections / 2 || !buffer_length(&connection->input))
        return false;
    buffer_free(&connection->input);
    connection->input_ended = connection->output_ended = true;
    return true;
}
