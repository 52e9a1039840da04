// The ways in which a thread starts, ends and waits, put through the scheduler.
#pragma once

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

#include "clocks.h"
#include "replace.h"

const int64_t LONGEST_SLEEP = 3600 * SECOND;

static int64_t span_of(int64_t seconds, int64_t nanoseconds) {
    if (seconds < 0) return 0;
    if (seconds >= LONGEST_SLEEP / SECOND) return LONGEST_SLEEP;
    return seconds * SECOND + nanoseconds > 0 ? seconds * SECOND + nanoseconds : 0;
}

static int64_t span_until(const timespec* deadline) {
    int64_t now = own_clock().now;
    return span_of(deadline->tv_sec - now / SECOND, deadline->tv_nsec - now % SECOND);
}

#ifdef __APPLE__
// Here libc++'s own waits never reach the program, so threads cannot take turns. The others
// really sleep, a hundred times faster.
#include <sys/select.h>

static void sleep_for(int64_t span) {
    own_clock().now += span;
    int64_t real = span / 100 / MICROSECOND + 1000;
    timeval pause = {time_t(real / 1000000), suseconds_t(real % 1000000)};
    if (!in_main_thread()) select(0, nullptr, nullptr, nullptr, &pause);
}

static void begin_reading() {}
static void end_reading() {}

#else
#include "scheduler.h"

// So many unlocks look like polling. So many threads at once come near the supervisor's limit.
const int POLLING_UNLOCKS = 1000, MANY_THREADS = 16;

struct Thread {
    void* (*function)(void*);
    void* argument;
    Waiter start;
    Thread* next;
};

static Thread* threads;
static int thread_count;
static pthread_key_t thread_key;

static void end_thread(void* record) {
    schedule_lock.acquire();
    Thread** link = &threads;
    while (*link && *link != record) link = &(*link)->next;
    bool is_listed = *link; // the main thread is not
    if (is_listed) *link = (*link)->next, thread_count--;
    notify_locked(record, true);
    end_turn_locked();
    schedule_lock.release();
    if (is_listed) free(record);
}

static void* run_thread(void* record) {
    Thread* thread = static_cast<Thread*>(record);
    pthread_setspecific(thread_key, thread);
    schedule_lock.acquire();
    await_turn_locked(&thread->start);
    schedule_lock.release();
    return thread->function(thread->argument);
}

// The sanitizers must hear of each thread.
extern "C" int __interceptor_pthread_create(pthread_t*, const pthread_attr_t*, void* (*)(void*),
                                            void*) __attribute__((weak));

REPLACE(int, pthread_create, (pthread_t* id, const pthread_attr_t* attributes,
                              void* (*function)(void*), void* argument)) {
    if (!has_threads) {
        pthread_key_create(&thread_key, end_thread);
        pthread_setspecific(thread_key, &main_thread);
        has_threads = true;
    }
    auto create = __interceptor_pthread_create ?: ORIGINAL(pthread_create);
    Thread* thread = static_cast<Thread*>(malloc(sizeof(Thread)));
    if (!thread) return EAGAIN;
    *thread = {function, argument, {nullptr, NEVER}};
    if (int failure = create(id, attributes, run_thread, thread)) return free(thread), failure;
    schedule_lock.acquire();
    if (others_clock.now < main_clock.now) others_clock.now = main_clock.now;
    thread->start.thread = *id;
    thread->next = threads;
    threads = thread;
    *end_of_queue_locked() = &thread->start;
    make_ready_locked(&thread->start);
    if (++thread_count > MANY_THREADS) wait_locked(nullptr, 0);
    schedule_lock.release();
    return 0;
}

REPLACE(int, pthread_join, (pthread_t id, void** result)) {
    schedule_lock.acquire();
    Thread* thread = threads;
    while (thread && thread->start.thread != id) thread = thread->next;
    if (thread && id != pthread_self()) wait_locked(thread, NEVER);
    schedule_lock.release();
    return ORIGINAL(pthread_join)(id, result);
}

REPLACE(int, pthread_cancel, (pthread_t id)) {
    int result = ORIGINAL(pthread_cancel)(id);
    schedule_lock.acquire();
    for (Waiter* waiter = waiters; waiter; waiter = waiter->next) {
        if (waiter->thread == id) make_ready_locked(waiter);
    }
    schedule_lock.release();
    return result;
}

REPLACE(int, sched_yield, ()) { return give_way(), 0; }

static int lock_within(pthread_mutex_t* mutex, int64_t span) {
    int result = pthread_mutex_trylock(mutex);
    if (result != EBUSY) return result;
    schedule_lock.acquire();
    while ((result = pthread_mutex_trylock(mutex)) == EBUSY && wait_locked(mutex, span)) {}
    schedule_lock.release();
    return result == EBUSY ? ETIMEDOUT : result;
}

REPLACE(int, pthread_mutex_lock, (pthread_mutex_t* mutex)) { return lock_within(mutex, NEVER); }
REPLACE(int, pthread_mutex_timedlock, (pthread_mutex_t* mutex, timespec* until)) {
    return lock_within(mutex, span_until(until));
}
REPLACE(int, pthread_mutex_clocklock, (pthread_mutex_t* mutex, clockid_t, timespec* until)) {
    return lock_within(mutex, span_until(until));
}

REPLACE(int, pthread_mutex_unlock, (pthread_mutex_t* mutex)) {
    int result = ORIGINAL(pthread_mutex_unlock)(mutex);
    if (!has_threads) return result;
    static long unlocks, turn;
    schedule_lock.acquire();
    if (notify_locked(mutex, false)) wait_locked(nullptr, 0);
    if (turn != switches) turn = switches, unlocks = 0;
    bool is_polling = ++unlocks % POLLING_UNLOCKS == 0;
    schedule_lock.release();
    if (is_polling) give_way();
    return result;
}

static int await_condition(void* condition, pthread_mutex_t* mutex, int64_t span) {
    auto unlock = ORIGINAL(pthread_mutex_unlock);
    schedule_lock.acquire();
    unlock(mutex);
    notify_locked(mutex, false);
    bool notified = wait_locked(condition, span);
    schedule_lock.release();
    lock_within(mutex, NEVER);
    pthread_testcancel();
    return notified ? 0 : ETIMEDOUT;
}

static int notify(void* awaited, bool all) {
    schedule_lock.acquire();
    notify_locked(awaited, all);
    schedule_lock.release();
    return 0;
}

REPLACE(int, pthread_cond_signal, (void* condition)) { return notify(condition, false); }
REPLACE(int, pthread_cond_broadcast, (void* condition)) { return notify(condition, true); }
REPLACE(int, pthread_cond_wait, (void* condition, pthread_mutex_t* mutex)) {
    return await_condition(condition, mutex, NEVER);
}
REPLACE(int, pthread_cond_timedwait, (void* condition, pthread_mutex_t* mutex, timespec* until)) {
    return await_condition(condition, mutex, span_until(until));
}
REPLACE(int, pthread_cond_clockwait,
        (void* condition, pthread_mutex_t* mutex, clockid_t, timespec* until)) {
    return await_condition(condition, mutex, span_until(until));
}

// How libstdc++'s futures wait for their state to change. False if the time ran out.
static bool await_state(volatile unsigned* state, unsigned old, bool timed, timespec until) {
    schedule_lock.acquire();
    bool changed = *state != old || wait_locked((void*)state, timed ? span_until(&until) : NEVER);
    schedule_lock.release();
    return changed;
}

#define AWAIT_STATE(name)                                                                       \
    OVERRIDE(bool, name, (void*, unsigned* state, unsigned old, bool timed, long s, long ns)) { \
        return await_state(state, old, timed, {s, ns});                                         \
    }
AWAIT_STATE(
    _ZNSt28__atomic_futex_unsigned_base19_M_futex_wait_untilEPjjbNSt6chrono8durationIlSt5ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE)
AWAIT_STATE(
    _ZNSt28__atomic_futex_unsigned_base26_M_futex_wait_until_steadyEPjjbNSt6chrono8durationIlSt5ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE)
OVERRIDE(void, _ZNSt28__atomic_futex_unsigned_base19_M_futex_notify_allEPj, (void* state)) {
    notify(state, true);
}

int try_semaphore(void* semaphore) __asm__("sem_trywait");

REPLACE(int, sem_wait, (void* semaphore)) {
    while (true) {
        pthread_testcancel();
        schedule_lock.acquire();
        bool taken = try_semaphore(semaphore) == 0;
        if (!taken) wait_locked(semaphore, NEVER);
        schedule_lock.release();
        if (taken) return 0;
    }
}

REPLACE(int, sem_post, (void* semaphore)) {
    int result = ORIGINAL(sem_post)(semaphore);
    notify(semaphore, false);
    return result;
}
#endif

static int sleep_span(int64_t seconds, int64_t nanoseconds) {
    sleep_for(span_of(seconds, nanoseconds));
    return 0;
}

REPLACE(unsigned, sleep, (unsigned seconds)) { return sleep_span(seconds, 0); }
REPLACE(int, usleep, (unsigned microseconds)) { return sleep_span(0, microseconds * MICROSECOND); }
REPLACE(int, nanosleep, (const timespec* span, timespec*)) {
    return sleep_span(span->tv_sec, span->tv_nsec);
}

#ifdef __APPLE__
OVERRIDE(void,
         _ZNSt3__111this_thread9sleep_forERKNS_6chrono8durationIxNS_5ratioILl1ELl1000000000EEEEE,
         (const int64_t* nanoseconds)) { sleep_span(*nanoseconds / SECOND, *nanoseconds % SECOND); }
#else
REPLACE(int, clock_nanosleep, (clockid_t, int flags, const timespec* time, timespec*)) {
    if (flags & TIMER_ABSTIME) return sleep_span(0, span_until(time));
    return sleep_span(time->tv_sec, time->tv_nsec);
}
#endif
