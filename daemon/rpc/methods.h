/* The protocol's methods. A handler packs one value to call->out and returns true, or fails. */
#ifndef DAEMON_RPC_METHODS_H
#define DAEMON_RPC_METHODS_H

#include "daemon/bridge/call.h"

enum method_flag {
    WRITES = 1 << 0,    /* Refused by a read-only server. */
    RUNS_CODE = 1 << 1, /* Of a bundle's, if only -dealloc, so --serial runs it alone. */
    LOCKS = 1 << 2,     /* The handler calls call_lock before anything that may take long. */
};

/* Name, handler, fewest and most params, flags, and the params as an error shows them. */
/* clang-format off */
#define RPC_METHODS(X) \
    X("send",         rpc_send,         2, 4,  WRITES | LOCKS,     "receiver, selector, args?, {ref}?") \
    X("new",          rpc_new,          1, 2,  WRITES | LOCKS,     "class, {zone, init, args, name, reuse}?") \
    X("release",      rpc_release,      0, -1, RUNS_CODE,          "object...") \
    X("alloc",        rpc_alloc,        1, 2,  WRITES | RUNS_CODE, "class, {zone}?") \
    X("signature",    rpc_signature,    2, 3,  WRITES | LOCKS,     "receiver, selector, {instance}?") \
    X("name.bind",    rpc_name_bind,    2, 3,  WRITES | LOCKS,     "name, object, {replace}?") \
    X("name.unbind",  rpc_name_unbind,  1, 1,  WRITES | RUNS_CODE, "name") \
    X("name.list",    rpc_name_list,    0, 0,  0,                  "") \
    X("class.list",   rpc_class_list,   0, 1,  0,                  "pattern?") \
    X("zone.create",  rpc_zone_create,  1, 2,  WRITES,             "name, {limit}?") \
    X("zone.destroy", rpc_zone_destroy, 1, 1,  WRITES,             "name") \
    X("zone.list",    rpc_zone_list,    0, 0,  0,                  "") \
    X("bundle.load",  rpc_bundle_load,  1, 1,  WRITES | RUNS_CODE, "file") \
    X("bundle.list",  rpc_bundle_list,  0, 0,  0,                  "") \
    X("info",         rpc_info,         0, 0,  0,                  "") \
    X("shutdown",     rpc_shutdown,     0, 0,  WRITES,             "")
/* clang-format on */

#define X(name, handler, ...) bool handler(struct call *call);
RPC_METHODS(X)
#undef X

/* Call once, before any request. `stop` is what the shutdown method does. */
void methods_start(void (*stop)(void));

bool methods_dispatch(struct call *call, struct proto_text name);

#endif
