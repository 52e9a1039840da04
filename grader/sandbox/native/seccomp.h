// The system calls that student code and the compiler may make.
//
// Installing a filter costs time in proportion to its length. So the long allowlist goes on the
// supervisor, once, and jobs inherit it; each job then adds a short list of what only the supervisor needs.
#pragma once

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "landlock.h"

#if defined(__x86_64__) || defined(__aarch64__)

// Not here: sockets, ptrace, mounts, links, devices, owners, times, extended attributes,
// memory files, System V and POSIX queues, keys, io_uring, and clone3, whose flags no filter sees.
static const int ALLOWED[] = {
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, 439 /* faccessat2 */, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat,
    SYS_renameat2, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_umask, SYS_dup, SYS_dup3,
    SYS_pipe2, SYS_ppoll, SYS_pselect6, SYS_sendfile,
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_sigaltstack,
    SYS_restart_syscall, SYS_setitimer,
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address,
#ifdef SYS_rseq
    SYS_rseq,
#endif
    SYS_sched_yield, SYS_sched_getaffinity, SYS_clock_gettime, SYS_clock_getres,
    SYS_gettimeofday, SYS_nanosleep, SYS_clock_nanosleep, SYS_times, SYS_getrusage,
    SYS_getrlimit, SYS_setrlimit, SYS_getrandom, SYS_uname, SYS_sysinfo,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_execve, SYS_wait4, SYS_waitid, SYS_exit, SYS_exit_group,
#ifdef __x86_64__
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
    SYS_creat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_pause, SYS_alarm, SYS_time,
    SYS_arch_prctl, SYS_vfork,
#endif
    // filter_job narrows or forbids these.
    SYS_clone, SYS_kill, SYS_tgkill, SYS_setsid, SYS_fchmodat, SYS_recvmsg, SYS_prctl,
    ADD_RULE, RESTRICT_SELF,
};

class Filter {
public:
    Filter() { load(offsetof(seccomp_data, nr)); }

    void require_architecture(unsigned architecture) {
        load(offsetof(seccomp_data, arch));
        jump(BPF_JEQ, architecture, 1, 0);
        give(SECCOMP_RET_KILL);
        load(offsetof(seccomp_data, nr));
    }

    void answer(int call, unsigned verdict) {
        jump(BPF_JEQ, call, 0, 1);
        give(verdict);
    }

    // Gives `verdict` if the masked argument equals `value`, and otherwise goes on.
    void answer_if(int call, int argument, unsigned mask, unsigned value, unsigned verdict) {
        jump(BPF_JEQ, call, 0, 5);
        load(offsetof(seccomp_data, args) + 8 * argument);
        code[length++] = BPF_STMT(BPF_ALU | BPF_AND | BPF_K, mask);
        jump(BPF_JEQ, value, 0, 1);
        give(verdict);
        load(offsetof(seccomp_data, nr));
    }

    bool install(unsigned otherwise) {
        give(otherwise);
        sock_fprog program = {length, code};
        return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
    }

private:
    void load(unsigned offset) { code[length++] = BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset); }
    void give(unsigned verdict) { code[length++] = BPF_STMT(BPF_RET | BPF_K, verdict); }
    void jump(unsigned test, unsigned value, unsigned char yes, unsigned char no) {
        code[length++] = BPF_JUMP(BPF_JMP | test | BPF_K, value, yes, no);
    }

    sock_filter code[512];
    unsigned short length = 0;
};

const unsigned ALLOW = SECCOMP_RET_ALLOW, REFUSE = SECCOMP_RET_ERRNO | EPERM, WHOLE = ~0u;

// Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
static void allow_opening(Filter& filter, int call, int flags) {
    filter.answer_if(call, flags, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC, REFUSE);
    filter.answer_if(call, flags, O_ACCMODE, O_ACCMODE, REFUSE);
    filter.answer(call, ALLOW);
}

static bool filter_supervisor() {
    Filter filter;
#ifdef __x86_64__
    filter.require_architecture(AUDIT_ARCH_X86_64);
    allow_opening(filter, SYS_open, 1);
#else
    filter.require_architecture(AUDIT_ARCH_AARCH64);
#endif
    allow_opening(filter, SYS_openat, 2);
    const unsigned namespaces = CLONE_NEWUSER | CLONE_NEWNS;
    filter.answer_if(SYS_clone, 0, namespaces, CLONE_NEWUSER, REFUSE);
    filter.answer_if(SYS_clone, 0, namespaces, namespaces, REFUSE);
    for (int call : ALLOWED) filter.answer(call, ALLOW);
    filter.answer_if(SYS_prlimit64, 0, WHOLE, 0, ALLOW);
    // Not F_SETOWN, which sends signals, nor any request that changes the terminal.
    const unsigned commands[] = {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL};
    for (unsigned command : commands) filter.answer_if(SYS_fcntl, 1, WHOLE, command, ALLOW);
    const unsigned tcgets2 = 0x802C542A;
    const unsigned requests[] = {TCGETS, tcgets2, TIOCGWINSZ, FIONREAD, FIOCLEX, FIONCLEX};
    for (unsigned request : requests) filter.answer_if(SYS_ioctl, 1, WHOLE, request, ALLOW);
    filter.answer(SYS_ioctl, SECCOMP_RET_ERRNO | ENOTTY);
    return filter.install(SECCOMP_RET_ERRNO | ENOSYS);
}

static bool filter_job(bool session) {
    Filter filter;
    // abort() must work. SIGKILL is kept to mean that the machine ended the job.
    filter.answer_if(SYS_tgkill, 2, WHOLE, SIGKILL, REFUSE);
    filter.answer_if(SYS_tgkill, 0, WHOLE, getpid(), ALLOW);
    const int forbidden[] = {
        SYS_tgkill, SYS_kill, SYS_setsid, SYS_fchmodat, SYS_recvmsg, SYS_prctl,
    };
    for (int call : forbidden) filter.answer(call, REFUSE);
    if (session) {
        filter.answer_if(SYS_clone, 0, CLONE_THREAD, 0, REFUSE);
#ifdef __x86_64__
        filter.answer(SYS_vfork, REFUSE);
#endif
    }
    return filter.install(ALLOW);
}

#else
// sandbox.py offers no sandbox on other processors.
static bool filter_supervisor() { return false; }
static bool filter_job(bool) { return false; }
#endif
