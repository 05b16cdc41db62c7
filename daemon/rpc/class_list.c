#include "daemon/rpc/class_set.h"
#include "daemon/rpc/methods.h"
#include "daemon/rpc/params.h"

bool rpc_class_list(struct call *call)
{
    const char *pattern = "";
    struct class_set set;
    if (!param_pattern(call, 0, &pattern) || !class_set_select(call, pattern[0] == '+', &set))
        return false;
    msgpack_pack_array(call->out, set.count);
    for (size_t i = 0; i < set.count; i++)
        class_pack_name(call->out, set.classes[i]);
    return true;
}
