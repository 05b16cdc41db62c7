#include "proto/error.h"

#include "proto/value.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char *const code_names[] = {"ok",
#define X(name, text) text,
                                         PROTO_ERRORS(X)
#undef X
};

const char *proto_code_name(enum proto_code code)
{
    return code_names[code];
}

void proto_error_set(struct proto_error *error, enum proto_code code, const char *format, ...)
{
    char text[sizeof error->message]; /* The old message may be one of the arguments. */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    size_t length = strlen(text);
    for (size_t at = 0; (at += proto_utf8_span(text + at, length - at)) < length;)
        text[at] = '?';
    error->code = code;
    memcpy(error->message, text, length + 1);
}

void proto_error_parse(struct proto_error *error, const char *text, size_t length)
{
    enum proto_code found = PROTO_FAILED;
    for (size_t code = PROTO_OK + 1; code < sizeof code_names / sizeof *code_names; code++) {
        size_t size = strlen(code_names[code]);
        if (length >= size + 2 && !memcmp(text, code_names[code], size) &&
            !memcmp(text + size, ": ", 2)) {
            found = code;
            text += size + 2;
            length -= size + 2;
            break;
        }
    }
    if (length > sizeof error->message)
        length = sizeof error->message;
    proto_error_set(error, found, "%.*s", (int)length, text);
}
