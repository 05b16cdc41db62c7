#include "runtime/base/thread.h"

_Thread_local struct thread this_thread __attribute__((tls_model("initial-exec")));
