/* Preloaded into objcd, this fails the allocations that the test asks for in a shared file. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static struct plan {
    atomic_long seen;
    atomic_long first, last; /* Of those that fail, counted from 1. */
    atomic_long spare_runtime;
} * plan;

__attribute__((constructor)) static void map_plan(void)
{
    plan = mmap(NULL, sizeof *plan, PROT_READ | PROT_WRITE, MAP_SHARED,
                open(getenv("FAILURE_PLAN"), O_RDWR), 0);
}

/* The runtime takes objects from malloc. What it takes from calloc and realloc is for its own
 * tables, some of which each new thread needs, and it ends the process without them. */
static bool is_spared(const void *caller, const char *function)
{
    Dl_info image;
    return (plan->spare_runtime || strcmp(function, "malloc") != 0) && dladdr(caller, &image) &&
           strstr(image.dli_fname, "libobjcrt.so");
}

static bool fails(const void *caller, const char *function)
{
    if (!plan || !plan->last || is_spared(caller, function))
        return false;
    long number = ++plan->seen;
    if (number < plan->first || number > plan->last)
        return false;
    errno = ENOMEM;
    return true;
}

#define FAIL_OR_CALL(name, ...)                                                                    \
    static _Atomic(void *) next;                                                                   \
    if (!next)                                                                                     \
        next = dlsym(RTLD_NEXT, #name);                                                            \
    return fails(__builtin_return_address(0), #name)                                               \
               ? NULL                                                                              \
               : ((__typeof__(name) *)(void *)next)(__VA_ARGS__)

void *malloc(size_t size)
{
    FAIL_OR_CALL(malloc, size);
}

void *calloc(size_t count, size_t size)
{
    FAIL_OR_CALL(calloc, count, size);
}

void *realloc(void *memory, size_t size)
{
    FAIL_OR_CALL(realloc, memory, size);
}
