/* Starting a lesson again for each of its hundreds of sites would take minutes.
 * So one run forks at each new site: the copy sees the call fail, and the
 * original carries on.
 *
 * A copy has none of the driver's threads. It can print a report and exit, but
 * it can't make another OpenCL call, or shut the driver down. whole-runs.awk
 * picks the sites that need a run of their own for that reason. */
#define _GNU_SOURCE
#include "shim.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NEEDS_THE_DRIVER = 99, PATIENCE_SECONDS = 2 };

static bool is_copy;

void stop_if_forked(void)
{
    if (is_copy)
        _exit(NEEDS_THE_DRIVER);
}

/* Exit handlers run newest first, so this one comes before the driver's. */
static void exit_at_once(int status, void *unused)
{
    (void)unused;
    fflush(stdout);
    _exit(status);
}

bool fork_at(const struct site *site, const char *folder)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, site->text);
    int output = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (output < 0)
        return false; /* seen before */

    fflush(NULL); /* or both would write what is waiting */
    pid_t copy = fork();
    if (copy == 0) {
        is_copy = true;
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        on_exit(exit_at_once, NULL);
        alarm(PATIENCE_SECONDS);
        return true;
    }

    int status;
    if (copy > 0 && waitpid(copy, &status, 0) == copy && WIFEXITED(status))
        dprintf(output, "\nshim: exit status %d\n", WEXITSTATUS(status));
    close(output);
    return false;
}
