/* The API for taking a method's type encoding apart. */
#include "runtime/abi/metadata.h"
#include "runtime/base/report.h"

#include <objcrt/encoding.h>
#include <string.h>

struct span {
    const char *start; /* NULL if there is no such type. */
    size_t length;
};

static struct span return_type(Method method)
{
    struct objcrt_type type;
    if (!method || !objcrt_signature_return(method->types, &type))
        return (struct span){method ? "" : NULL, 0};
    return (struct span){type.start, type.end - type.start};
}

static struct span argument_type(Method method, unsigned index)
{
    struct objcrt_type type;
    if (!method || !objcrt_signature_argument(method->types, index, &type))
        return (struct span){NULL, 0};
    return (struct span){type.start, type.end - type.start};
}

static char *copy_span(struct span span)
{
    return span.start ? must_have(strndup(span.start, span.length)) : NULL;
}

/* As strncpy() would: padded with NULs, and with none if the type fills the buffer. */
static void write_span(struct span span, char *buffer, size_t size)
{
    if (!buffer)
        return;
    memset(buffer, 0, size);
    if (span.start)
        memcpy(buffer, span.start, span.length < size ? span.length : size);
}

unsigned method_getNumberOfArguments(Method method)
{
    return method ? objcrt_signature_argument_count(method->types) : 0;
}

char *method_copyReturnType(Method method)
{
    return copy_span(return_type(method));
}

char *method_copyArgumentType(Method method, unsigned index)
{
    return copy_span(argument_type(method, index));
}

void method_getReturnType(Method method, char *buffer, size_t size)
{
    write_span(return_type(method), buffer, size);
}

void method_getArgumentType(Method method, unsigned index, char *buffer, size_t size)
{
    write_span(argument_type(method, index), buffer, size);
}
