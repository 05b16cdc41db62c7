/* A connection has at most one trace, which is its attachment and so ends when it closes. */
#include "daemon/rpc/class_set.h"
#include "daemon/rpc/inspect_value.h"
#include "daemon/rpc/methods.h"

#include <objcrt/trace.h>

/* A full buffer fits in one reply, so a read accounts for every send before it. */
enum { BUFFERED_EVENTS = 65536 };

static void close_trace(void *trace)
{
    objcrt_trace_stop(trace);
}

bool rpc_trace_stop(struct call *call)
{
    if (call->attachment->data)
        close_trace(call->attachment->data);
    call->attachment->data = NULL;
    msgpack_pack_nil(call->out);
    return true;
}

bool rpc_trace_start(struct call *call)
{
    const char *classes = "*", *selectors = "*";
    if (!param_pattern(call, 0, &classes) || !param_pattern(call, 1, &selectors))
        return false;
    rpc_trace_stop(call);
    struct objcrt_trace *trace = objcrt_trace_start(classes, selectors, BUFFERED_EVENTS);
    if (!trace)
        return call_fail(call, PROTO_LIMIT,
                         "there is no room for another trace; at most %d run at once, so stop one",
                         OBJCRT_TRACE_LIMIT);
    *call->attachment = (struct attachment){trace, close_trace};
    return true;
}

static void pack_event(msgpack_packer *out, const struct objcrt_trace_event *event)
{
    msgpack_pack_map(out, 5);
    msgpack_pack_double(proto_pack_key(out, "time"), (double)event->time_ns / 1e9);
    msgpack_pack_int32(proto_pack_key(out, "thread"), event->thread);
    class_pack_signed_name(proto_pack_key(out, "class"), event->class_name, event->is_class_method);
    proto_pack_string(proto_pack_key(out, "selector"), sel_getName(event->selector));
    inspect_pack_address(proto_pack_key(out, "receiver"), event->receiver);
}

bool rpc_trace_read(struct call *call)
{
    if (!call->attachment->data)
        return call_fail(call, PROTO_BAD_REQUEST,
                         "this connection has no trace; call trace.start on it first");
    struct objcrt_trace_event *events = call_allocate(call, BUFFERED_EVENTS * sizeof *events);
    if (!events)
        return false;
    uint64_t dropped;
    size_t count = objcrt_trace_read(call->attachment->data, events, BUFFERED_EVENTS, &dropped);
    msgpack_pack_map(call->out, 2);
    msgpack_pack_array(proto_pack_key(call->out, "events"), count);
    for (size_t i = 0; i < count; i++)
        pack_event(call->out, &events[i]);
    msgpack_pack_uint64(proto_pack_key(call->out, "dropped"), dropped);
    return true;
}
