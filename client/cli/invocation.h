/* From the words of a command line to the running of a command. */
#ifndef CLIENT_CLI_INVOCATION_H
#define CLIENT_CLI_INVOCATION_H

#include "client/cli/command.h"

/* Options may come anywhere before "--". What it keeps is in the arena, or in `words`. */
void invocation_parse(struct invocation *invocation, char *const *words, size_t count);

/* Sets the fields of `cli` that the global options give. */
void invocation_apply(struct cli *cli, const struct invocation *invocation);

/* Shows help, reports wrong usage, or runs the command. */
void invocation_run(struct cli *cli, const struct invocation *invocation);

#endif
