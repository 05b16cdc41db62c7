/* objcd's command line. */
#ifndef DAEMON_PROGRAM_OPTIONS_H
#define DAEMON_PROGRAM_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

/* Those that are not the server's, which go to `config`. */
struct options {
    const char **bundles;
    size_t bundle_count;
    bool no_count;
};

/* Exits after --help, --version or a mistake. */
void options_parse(int argc, char **argv, struct options *options);

#endif
