#include "daemon/rpc/workspace.h"

#include <pthread.h>
#include <stdlib.h>

enum { SCRATCH_BYTES = 16 << 10 };

static pthread_key_t key;

static void destroy(void *data)
{
    struct workspace *workspace = data;
    msgpack_zone_destroy(&workspace->scratch);
    free(workspace);
}

static void create_key(void)
{
    pthread_key_create(&key, destroy);
}

struct workspace *workspace_of_thread(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_key);
    struct workspace *workspace = pthread_getspecific(key);
    if (workspace)
        return workspace;
    workspace = calloc(1, sizeof *workspace);
    if (!workspace || !msgpack_zone_init(&workspace->scratch, SCRATCH_BYTES)) {
        free(workspace);
        return NULL;
    }
    if (pthread_setspecific(key, workspace) == 0)
        return workspace;
    destroy(workspace);
    return NULL;
}
