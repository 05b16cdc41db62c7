#include "daemon/rpc/methods.h"
#include "daemon/rpc/params.h"

#include <fnmatch.h>
#include <objc/runtime.h>
#include <stdlib.h>

static int by_name(const void *a, const void *b)
{
    return strcmp(class_getName(*(const Class *)a), class_getName(*(const Class *)b));
}

bool rpc_class_list(struct call *call)
{
    const char *pattern = "*";
    if (!param_string(call, param_optional(call, 0), "the pattern", &pattern))
        return false;
    bool metaclasses = pattern[0] == '+';
    unsigned count = 0, matches = 0;
    Class *classes = objc_copyClassList(&count);
    if (!classes)
        return call_out_of_memory(call);
    for (unsigned i = 0; i < count; i++)
        if (fnmatch(pattern + metaclasses, class_getName(classes[i]), 0) == 0)
            classes[matches++] = classes[i];
    qsort(classes, matches, sizeof *classes, by_name);

    msgpack_pack_array(call->out, matches);
    for (unsigned i = 0; i < matches; i++) {
        const char *name = class_getName(classes[i]);
        msgpack_pack_str(call->out, metaclasses + strlen(name));
        msgpack_pack_str_body(call->out, "+", metaclasses);
        msgpack_pack_str_body(call->out, name, strlen(name));
    }
    free(classes);
    return true;
}
