// Taking away from the supervisor, and then from each job, what it does not need.
#pragma once

#ifndef __linux__
static bool confine_supervisor(const char*, char**) { return true; }
static bool confine_job(bool, bool) { return true; }

#else
#include <linux/capability.h>
#include <signal.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>

#include "landlock.h"
#include "seccomp.h"

static bool filtered;
static int ruleset = -1;

static bool drop_capabilities() {
    __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    __user_cap_data_struct none[2] = {};
    // Without the first call, root would get its capabilities back at the next exec.
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(SYS_capset, &header, none) == 0;
}

// `rules` are the pairs from the command line, ending in a null.
static bool confine_supervisor(const char* how, char** rules) {
    personality(ADDR_NO_RANDOMIZE); // some containers refuse this; sessions then run without it
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    filtered = strcmp(how, "none") != 0;
    if (!filtered) return true;
    if (strcmp(how, "landlock") == 0 && (ruleset = make_ruleset(rules)) < 0) return false;
    return prctl(PR_SET_DUMPABLE, 0) == 0 && drop_capabilities() && filter_supervisor();
}

static bool confine_job(bool session, bool sanitized) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (ruleset >= 0 && !enter_ruleset(ruleset, sanitized)) return false;
    return !filtered || filter_job(session);
}
#endif
