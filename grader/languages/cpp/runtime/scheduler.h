// Threads take turns. One runs until it sleeps or waits, and then the one that is due first goes
// on. Time passes only when none is ready, so sleeping is free and the order is always the same.
// It stands still while the program waits for input.
#pragma once

#include <linux/futex.h>
#include <time.h>

#include "clocks.h"
#include "replace.h"

const int64_t NEVER = INT64_MAX;
// A thread that spins, or waits in a way that is not replaced, never gives up its turn. After so
// much CPU time or real time, the next one runs beside it; from then until the next input, sooner.
const int64_t STALL_CPU = 20 * MILLISECOND, STALL_REAL = 200 * MILLISECOND;
const int64_t STALL_AGAIN = 2 * MILLISECOND;

struct Waiter {
    const void* awaited;
    int64_t due;
    pthread_t thread;
    bool notified, resumed;
    int nudges;
    Waiter* next;
};

// `schedule_lock` guards these, and the functions that say so need it held.
static SpinLock schedule_lock;
static Waiter* waiters; // in order of arrival
static int running = 1, readers;
static long switches;
static int64_t schedule_time;
static bool has_stalled;

static bool has_threads;

static int64_t real_time(clockid_t clock) {
    timespec time;
    syscall(SYS_clock_gettime, clock, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static void nudge_locked(Waiter* waiter) {
    waiter->nudges++;
    syscall(SYS_futex, &waiter->nudges, FUTEX_WAKE_PRIVATE, 1);
}

static Waiter** end_of_queue_locked(Waiter* until = nullptr) {
    Waiter** link = &waiters;
    while (*link != until) link = &(*link)->next;
    return link;
}

static Waiter* first_due_locked(int64_t after = -1) {
    Waiter* first = nullptr;
    for (Waiter* waiter = waiters; waiter; waiter = waiter->next) {
        if (waiter->due > after && waiter->due < (first ? first->due : NEVER)) first = waiter;
    }
    return first;
}

static void resume_locked(Waiter* waiter) {
    *end_of_queue_locked(waiter) = waiter->next;
    if (waiter->due > schedule_time) {
        others_clock.now += waiter->due - schedule_time;
        schedule_time = waiter->due;
    }
    running++;
    switches++;
    waiter->resumed = true;
    nudge_locked(waiter);
}

static void end_turn_locked() {
    if (--running > 0) return;
    if (Waiter* next = first_due_locked()) resume_locked(next);
}

static void pause_locked(Waiter* waiter, int64_t span) {
    timespec limit = {time_t(span / SECOND), long(span % SECOND)};
    int nudges = waiter->nudges;
    schedule_lock.release();
    timespec* timeout = span == NEVER ? nullptr : &limit;
    syscall(SYS_futex, &waiter->nudges, FUTEX_WAIT_PRIVATE, nudges, timeout);
    schedule_lock.acquire();
}

static void await_turn_locked(Waiter* waiter) {
    long watched = -1;
    int64_t cpu_from = 0, real_from = 0;
    while (!waiter->resumed) {
        if (readers || waiter->due == NEVER) {
            pause_locked(waiter, NEVER);
            continue;
        }
        int64_t cpu = real_time(CLOCK_PROCESS_CPUTIME_ID), real = real_time(CLOCK_MONOTONIC);
        if (watched != switches) watched = switches, cpu_from = cpu, real_from = real;
        bool stalled = has_stalled ? real - real_from >= STALL_AGAIN
                                   : cpu - cpu_from >= STALL_CPU || real - real_from >= STALL_REAL;
        if (stalled) {
            has_stalled = true;
            resume_locked(first_due_locked());
        } else {
            pause_locked(waiter, has_stalled ? STALL_AGAIN : STALL_CPU);
        }
    }
}

// Lets others run until `awaited` is notified, which gives true, or until `span` has passed.
static bool wait_locked(const void* awaited, int64_t span) {
    int saved_errno = errno;
    int64_t from = schedule_time;
    Waiter waiter = {awaited, span == NEVER ? NEVER : from + span, pthread_self()};
    *end_of_queue_locked() = &waiter;
    end_turn_locked();
    await_turn_locked(&waiter);
    if (in_main_thread()) main_clock.now += waiter.due - from;
    errno = saved_errno;
    return waiter.notified;
}

static void make_ready_locked(Waiter* waiter) {
    waiter->notified = true;
    waiter->due = schedule_time;
    nudge_locked(waiter);
}

// Returns whether any thread was waiting.
static bool notify_locked(const void* awaited, bool all) {
    bool any = false;
    for (Waiter* waiter = waiters; waiter && (all || !any); waiter = waiter->next) {
        if (waiter->awaited != awaited || waiter->notified) continue;
        make_ready_locked(waiter);
        any = true;
    }
    return any;
}

static void sleep_for(int64_t span) {
    if (!has_threads) {
        own_clock().now += span;
        return;
    }
    schedule_lock.acquire();
    // Time must pass, or a loop of empty sleeps would keep every other sleeper waiting.
    wait_locked(nullptr, span > MILLISECOND ? span : MILLISECOND);
    schedule_lock.release();
    pthread_testcancel();
}

// For a thread that polls: what it waits for may need the next sleeper to wake.
static void give_way() {
    schedule_lock.acquire();
    if (Waiter* sleeper = first_due_locked(schedule_time)) {
        wait_locked(nullptr, sleeper->due - schedule_time);
    } else if (first_due_locked()) {
        wait_locked(nullptr, 0);
    }
    schedule_lock.release();
}

// What the threads that are ready have to print belongs to the reply that is about to end.
static void begin_reading() {
    if (!has_threads) return;
    schedule_lock.acquire();
    Waiter* first = first_due_locked();
    if (first && first->due <= schedule_time) wait_locked(nullptr, 1);
    readers++;
    schedule_lock.release();
}

static void end_reading() {
    if (!has_threads) return;
    schedule_lock.acquire();
    readers--;
    switches++;
    has_stalled = false;
    for (Waiter* waiter = waiters; waiter; waiter = waiter->next) {
        if (waiter->due != NEVER) nudge_locked(waiter);
    }
    schedule_lock.release();
}
