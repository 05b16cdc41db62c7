#include "daemon/base/log.h"

#include "daemon/base/config.h"

#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static size_t dropped;

static void replace_controls(char *text)
{
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0)
            at[0] = at[1] = '?';
        else if (*at < ' ' || *at == 0x7f)
            *at = '?';
    }
}

void log_line(const char *format, ...)
{
    if (config.quiet)
        return;
    char text[PIPE_BUF / 2], line[PIPE_BUF]; /* A pipe that polls as writable takes this much. */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    replace_controls(text);

    pthread_mutex_lock(&lock);
    int length =
        dropped ? snprintf(line, sizeof line, "objcd: %s (after %zu lost lines)\n", text, dropped)
                : snprintf(line, sizeof line, "objcd: %s\n", text);
    struct pollfd log = {.fd = STDERR_FILENO, .events = POLLOUT};
    bool written = poll(&log, 1, 0) == 1 && log.revents == POLLOUT &&
                   write(STDERR_FILENO, line, length) == length;
    dropped = written ? 0 : dropped + 1;
    pthread_mutex_unlock(&lock);
}
