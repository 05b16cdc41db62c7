#include "daemon/agent/host.h"

#include "daemon/base/workers.h"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RESERVED_DESCRIPTORS = 100, POLL_MICROSECONDS = 20000 };

/* Faults stay unblocked: the kernel would kill the process without running its handler. */
static void block_signals(sigset_t *previous)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, previous);
}

/* A placeholder can be neither read nor written. One for a closed standard stream stays for good,
 * or a client's connection could take its number and be sent the program's output. */
static size_t hold_low_descriptors(int held[RESERVED_DESCRIPTORS])
{
    size_t count = 0;
    long spare = sysconf(_SC_OPEN_MAX) / 4;
    for (int fd = 0; fd < RESERVED_DESCRIPTORS && fd < spare && count < RESERVED_DESCRIPTORS;) {
        fd = open("/", O_PATH | O_CLOEXEC);
        if (fd < 0)
            break;
        if (fd > STDERR_FILENO)
            held[count++] = fd;
    }
    return count;
}

void host_run_unnoticed(void (*start)(void))
{
    sigset_t mask;
    int held[RESERVED_DESCRIPTORS];
    block_signals(&mask);
    size_t count = hold_low_descriptors(held);
    start();
    while (count > 0)
        close(held[--count]);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
}

/* The server names all of its threads "objcd". One that has ended stays listed if it was main. */
static bool is_program_thread(const char *id)
{
    char path[sizeof "/proc/self/task//stat" + NAME_MAX], status[128] = "";
    snprintf(path, sizeof path, "/proc/self/task/%s/stat", id);
    FILE *file = fopen(path, "re");
    if (!file)
        return true; /* It may have started another just before it went. */
    bool is_ours = fgets(status, sizeof status, file) &&
                   (strstr(status, " (objcd) ") || strstr(status, ") Z "));
    fclose(file);
    return !is_ours;
}

static bool program_has_threads(void)
{
    DIR *threads = opendir("/proc/self/task");
    if (!threads)
        return true;
    bool found = false;
    for (struct dirent *entry; !found && (entry = readdir(threads));)
        found = entry->d_name[0] != '.' && is_program_thread(entry->d_name);
    closedir(threads);
    return found;
}

static void await_last_thread(struct job *job)
{
    (void)job;
    /* Twice, since a listing can skip a thread while another is ending. */
    for (int empty_looks = 0; empty_looks < 2; usleep(POLL_MICROSECONDS))
        empty_looks = program_has_threads() ? 0 : empty_looks + 1;
    exit(EXIT_SUCCESS);
}

static pid_t host;

static void on_main_thread_exit(void *job)
{
    sigset_t mask;
    if (getpid() != host) /* The child of a fork has no agent threads. */
        return;
    block_signals(&mask);
    workers_submit(job, true);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
}

void host_exit_with_last_thread(void)
{
    static struct job job = {.run = await_last_thread};
    pthread_key_t key;
    host = getpid();
    if (gettid() == host && pthread_key_create(&key, on_main_thread_exit) == 0)
        pthread_setspecific(key, &job);
}
