/* Reads a script line by line, as the lines arrive, and gives them in UTF-8. */
#ifndef CLIENT_SHELL_SCRIPT_H
#define CLIENT_SHELL_SCRIPT_H

#include "client/cli/cli.h"

struct script {
    FILE *in;
    bool after_return;
};

/* A NULL path is standard input, and a NULL encoding is UTF-8. Reports a failure.
 * It stays open until exit: glibc leaks the converter of a stream that is closed. */
bool script_open(struct script *script, struct cli *cli, const char *path, const char *encoding);

/* A line that ended in LF, CR LF or CR, without that, in the arena. Reading stops once it is
 * longer than `limit` bytes. NULL at the end, or after reporting a failure. */
const char *script_read_line(struct script *script, struct cli *cli, size_t limit);

#endif
