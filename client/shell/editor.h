/* Reads lines from a person, with editing, history and completion. */
#ifndef CLIENT_SHELL_EDITOR_H
#define CLIENT_SHELL_EDITOR_H

#include "client/shell/evaluate.h"

#include <histedit.h>

struct editor {
    struct shell *shell;
    EditLine *line;
    History *history;
    char *history_path; /* NULL if there is no home. */
    const char *begun;  /* The earlier lines of this statement. */
};

void editor_open(struct editor *editor, struct shell *shell);
void editor_close(struct editor *editor);

/* A line without its end, in the arena. NULL after Ctrl-D, or after Ctrl-C, which sets
 * `cancelled`. */
const char *editor_read_line(struct editor *editor, const char *begun, bool *cancelled);

#endif
