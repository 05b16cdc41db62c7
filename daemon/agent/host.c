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

/* They can be neither read nor written. */
static int placeholders[RESERVED_DESCRIPTORS + 1];
static size_t placeholder_count;

static void hold_low_descriptors(void)
{
    long spare = sysconf(_SC_OPEN_MAX) / 4;
    placeholder_count = 0;
    for (int fd = 0; fd < RESERVED_DESCRIPTORS && fd < spare;) {
        fd = open("/", O_PATH | O_CLOEXEC);
        if (fd < 0 || placeholder_count > RESERVED_DESCRIPTORS)
            break;
        placeholders[placeholder_count++] = fd;
    }
}

static void free_descriptors_from(int lowest)
{
    for (size_t i = 0; i < placeholder_count; i++) {
        if (placeholders[i] >= lowest)
            close(placeholders[i]);
    }
}

static void free_low_descriptors(void)
{
    free_descriptors_from(0);
}

void host_run_unnoticed(void (*start)(void))
{
    sigset_t mask;
    block_signals(&mask);
    hold_low_descriptors();
    /* These two run before and after libuv's own handler, which opens a pipe in every child. */
    pthread_atfork(NULL, NULL, hold_low_descriptors);
    start();
    pthread_atfork(NULL, NULL, free_low_descriptors);
    /* Or a client could take a closed standard stream's number, and get the program's output. */
    free_descriptors_from(STDERR_FILENO + 1);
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
