#ifndef DAEMON_PROGRAM_CRASH_H
#define DAEMON_PROGRAM_CRASH_H

/* Makes a fatal signal log the method that was running and a backtrace, before it takes effect. */
void crash_install_handlers(void);

#endif
