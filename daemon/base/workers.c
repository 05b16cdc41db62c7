#include "daemon/base/workers.h"

#include "daemon/base/log.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <time.h>

enum {
    IDLE_SECONDS = 5,
    /* Bounds the threads made for a burst of jobs that turn out to be quick. */
    MOST_STARTING = 16,
    SIGNAL_STACK_BYTES = 64 << 10,
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* Guards all of the below. */
static pthread_cond_t job_queued = PTHREAD_COND_INITIALIZER;
static STAILQ_HEAD(, job) queue = STAILQ_HEAD_INITIALIZER(queue);
static size_t queued, idle, starting;
static bool failing;

static void *work(void *unused);

static bool start_threads(void)
{
    while (queued > idle + starting && starting < MOST_STARTING) {
        pthread_t thread;
        int error = pthread_create(&thread, NULL, work, NULL);
        if (error && !failing)
            log_line("cannot start a thread, so calls may wait for slow ones: %s", strerror(error));
        failing = error != 0;
        if (failing)
            return false;
        pthread_detach(thread);
        starting++;
    }
    return true;
}

/* NULL when the thread has been idle for long enough. */
static struct job *take_job(void)
{
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += IDLE_SECONDS;
    idle++;
    while (!queued &&
           pthread_cond_clockwait(&job_queued, &lock, CLOCK_MONOTONIC, &deadline) != ETIMEDOUT) {
    }
    idle--;
    struct job *job = STAILQ_FIRST(&queue);
    if (job) {
        STAILQ_REMOVE_HEAD(&queue, link);
        queued--;
        start_threads();
    }
    return job;
}

static void *work(void *unused)
{
    /* Lets a crash handler run after a method has overflowed the stack. */
    char signal_stack[SIGNAL_STACK_BYTES];
    stack_t previous;
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, &previous);
    pthread_setname_np(pthread_self(), "objcd");

    pthread_mutex_lock(&lock);
    starting--;
    for (struct job *job; (job = take_job());) {
        pthread_mutex_unlock(&lock);
        job->run(job);
        pthread_mutex_lock(&lock);
    }
    pthread_mutex_unlock(&lock);
    sigaltstack(&previous, NULL);
    return unused;
}

bool workers_submit(struct job *job, bool urgent)
{
    pthread_mutex_lock(&lock);
    if (urgent)
        STAILQ_INSERT_HEAD(&queue, job, link);
    else
        STAILQ_INSERT_TAIL(&queue, job, link);
    queued++;
    pthread_cond_signal(&job_queued);
    bool started = start_threads();
    pthread_mutex_unlock(&lock);
    return started;
}
