/* One load generator for Redis and objcd. Each client increments a counter of its own, by name, and
 * checks every reply.
 *
 * usage: load redis|objcd SOCKET SERVER-PID CLIENTS PIPELINE ROUNDS
 * prints: the server's CPU time for each request, and a round's median and 99th percentile, in ns
 */
#include <err.h>
#include <msgpack.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

struct client {
    int socket;
    msgpack_sbuffer batch;
    long long count;
};

struct dialect {
    const char *name;
    void (*write_creation)(msgpack_sbuffer *out, const char *counter);
    void (*write_increment)(msgpack_sbuffer *out, const char *counter);
    /* Returns the bytes used, or 0 if the reply is incomplete. */
    size_t (*read_reply)(const char *bytes, size_t size, long long *number);
};

static void write_redis(msgpack_sbuffer *out, const char *command, const char *counter)
{
    char text[128];
    int size = snprintf(text, sizeof text, "*2\r\n$%zu\r\n%s\r\n$%zu\r\n%s\r\n", strlen(command),
                        command, strlen(counter), counter);
    msgpack_sbuffer_write(out, text, size);
}

static void redis_creation(msgpack_sbuffer *out, const char *counter)
{
    write_redis(out, "DEL", counter);
}

static void redis_increment(msgpack_sbuffer *out, const char *counter)
{
    write_redis(out, "INCR", counter);
}

static size_t redis_reply(const char *bytes, size_t size, long long *number)
{
    const char *end = memchr(bytes, '\n', size);
    if (!end)
        return 0;
    if (*bytes != ':')
        errx(1, "redis answered %.*s", (int)(end - bytes), bytes);
    *number = strtoll(bytes + 1, NULL, 10);
    return end + 1 - bytes;
}

static void pack_text(msgpack_packer *packer, const char *text)
{
    msgpack_pack_str_with_body(packer, text, strlen(text));
}

/* All but the second of its two parameters. */
static msgpack_packer begin_request(msgpack_sbuffer *out, const char *method, const char *first)
{
    msgpack_packer packer;
    msgpack_packer_init(&packer, out, msgpack_sbuffer_write);
    msgpack_pack_array(&packer, 4);
    msgpack_pack_int(&packer, 0);
    msgpack_pack_int(&packer, 1);
    pack_text(&packer, method);
    msgpack_pack_array(&packer, 2);
    pack_text(&packer, first);
    return packer;
}

static void objcd_creation(msgpack_sbuffer *out, const char *counter)
{
    msgpack_packer packer = begin_request(out, "new", "ObjcdCounter");
    msgpack_pack_map(&packer, 1);
    pack_text(&packer, "name");
    pack_text(&packer, counter + 1);
}

static void objcd_increment(msgpack_sbuffer *out, const char *counter)
{
    msgpack_packer packer = begin_request(out, "send", counter);
    pack_text(&packer, "increment");
}

static size_t objcd_reply(const char *bytes, size_t size, long long *number)
{
    static msgpack_zone *zone;
    if (!zone)
        zone = msgpack_zone_new(4096);
    msgpack_zone_clear(zone);
    msgpack_object reply;
    size_t used = 0;
    if (msgpack_unpack(bytes, size, &used, zone, &reply) <= MSGPACK_UNPACK_CONTINUE)
        return 0;
    const msgpack_object *error = &reply.via.array.ptr[2], *result = error + 1;
    if (error->type != MSGPACK_OBJECT_NIL)
        errx(1, "objcd answered %.*s", (int)error->via.str.size, error->via.str.ptr);
    *number = result->via.i64;
    return used;
}

static const struct dialect dialects[] = {
    {"redis", redis_creation, redis_increment, redis_reply},
    {"objcd", objcd_creation, objcd_increment, objcd_reply},
};
static const struct dialect *dialect;

static void send_batch(const struct client *client)
{
    if (write(client->socket, client->batch.data, client->batch.size) !=
        (ssize_t)client->batch.size)
        err(1, "write");
}

static void read_replies(struct client *client, size_t wanted, bool check)
{
    static char bytes[1 << 16];
    for (size_t size = 0, start = 0; wanted > 0;) {
        long long number;
        size_t used = start < size ? dialect->read_reply(bytes + start, size - start, &number) : 0;
        if (used) {
            if (check && number != ++client->count)
                errx(1, "%s answered %lld for %lld", dialect->name, number, client->count);
            start += used;
            wanted--;
            continue;
        }
        ssize_t received = read(client->socket, bytes + size, sizeof bytes - size);
        if (received <= 0)
            err(1, "read");
        size += received;
    }
}

static void open_client(struct client *client, const char *path, size_t index, size_t pipeline)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    client->socket = socket(AF_UNIX, SOCK_STREAM, 0);
    if (connect(client->socket, (struct sockaddr *)&address, sizeof address) != 0)
        err(1, "connect");
    char counter[32];
    snprintf(counter, sizeof counter, "@c%d-%zu", getpid(), index);
    dialect->write_creation(&client->batch, counter);
    send_batch(client);
    read_replies(client, 1, false);
    msgpack_sbuffer_clear(&client->batch);
    while (pipeline-- > 0)
        dialect->write_increment(&client->batch, counter);
}

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static int compare_times(const void *left, const void *right)
{
    double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

int main(int argc, char **argv)
{
    clockid_t server_cpu;
    if (argc != 7 || clock_getcpuclockid((pid_t)strtol(argv[3], NULL, 10), &server_cpu) != 0)
        errx(2, "usage: load redis|objcd SOCKET SERVER-PID CLIENTS PIPELINE ROUNDS");
    dialect = &dialects[strcmp(argv[1], "redis") != 0];
    size_t count = strtoul(argv[4], NULL, 10), pipeline = strtoul(argv[5], NULL, 10);
    size_t rounds = strtoul(argv[6], NULL, 10);
    struct client *clients = calloc(count, sizeof *clients);
    double *times = calloc(rounds, sizeof *times);
    for (size_t i = 0; i < count; i++)
        open_client(&clients[i], argv[2], i, pipeline);

    double cpu_before = read_clock(server_cpu);
    for (size_t round = 0; round < rounds; round++) {
        double start = read_clock(CLOCK_MONOTONIC);
        for (size_t i = 0; i < count; i++)
            send_batch(&clients[i]);
        for (size_t i = 0; i < count; i++)
            read_replies(&clients[i], pipeline, true);
        times[round] = read_clock(CLOCK_MONOTONIC) - start;
    }
    double cpu = read_clock(server_cpu) - cpu_before;
    qsort(times, rounds, sizeof *times, compare_times);
    printf("%f %f %f\n", cpu / (double)(rounds * count * pipeline), times[rounds / 2],
           times[rounds * 99 / 100]);
    return 0;
}
