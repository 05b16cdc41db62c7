#ifndef DAEMON_BASE_LOG_H
#define DAEMON_BASE_LOG_H

/* Writes one line to standard error. It never waits: a line that the log has no room for is
 * dropped, and counted in the next. Control characters become '?'. */
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
