/* Keeping the agent's threads and descriptors out of the program's way. */
#ifndef DAEMON_AGENT_HOST_H
#define DAEMON_AGENT_HOST_H

/* Threads that `start` makes take none of the program's signals, and descriptors that it opens get
 * none of the low numbers that programs count on. */
void host_run_unnoticed(void (*start)(void));

/* A process whose main thread calls pthread_exit ends with its last thread. This keeps the agent's
 * from counting, if it is called on the main thread. */
void host_exit_with_last_thread(void);

#endif
