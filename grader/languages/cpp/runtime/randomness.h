// Every source of randomness follows GRADER_SEED, and waiting costs no time.
// rand and srand are left alone, so that a forgotten srand shows.
#pragma once

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>

#include "replace.h"

const int64_t SECOND = 1000000000, MICROSECOND = 1000;

void* grow_heap(intptr_t bytes) __asm__("__sbrk"); // a student's global may be named sbrk

static uint64_t random_state;
static int64_t now, started;
static int process_id;

// SplitMix64: neighbouring seeds give unrelated values.
static uint64_t draw() {
    uint64_t bits = random_state += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

static long fill(void* into, size_t size) {
    for (size_t at = 0; at < size; at++) static_cast<unsigned char*>(into)[at] = draw();
    return size;
}

// The heap follows the program's code, whose size depends on the compiler and on the build cache.
static void align_heap() {
#if defined(__GLIBC__) && !defined(SANITIZED)
    const uintptr_t step = 8 << 20;
    grow_heap(step - reinterpret_cast<uintptr_t>(grow_heap(0)) % step);
#endif
}

static void start_chance(char** environment) {
    static const char name[] = "GRADER_SEED=";
    for (; *environment; environment++) {
        if (strncmp(*environment, name, sizeof name - 1)) continue;
        random_state = strtoull(*environment + sizeof name - 1, nullptr, 16);
    }
    now = SECOND * SECOND + draw() % (SECOND * SECOND);
    started = now - draw() % (100 * SECOND);
    // Above every real process id, so that kill(getpid(), ...) can hit nobody.
    process_id = (1 << 23) + draw() % (1 << 30);
    // Some programs seed from the address of a new object.
    align_heap();
    static void* volatile padding;
    padding = malloc(16 * (1 + draw() % 4096));
    (void)padding;
}

// Each look moves the clock on, or seeding from it in a loop would never end.
static int64_t tick() { return now += SECOND / 100 + draw() % (SECOND / 100); }

static int pass(int64_t nanoseconds) {
    const int64_t longest = 3600 * SECOND;
    if (nanoseconds > 0) now += nanoseconds < longest ? nanoseconds : longest;
    return 0;
}

REPLACE(time_t, time, (time_t* result)) {
    now += SECOND;
    if (result) *result = now / SECOND;
    return now / SECOND;
}

REPLACE(int, clock_gettime, (clockid_t, timespec* result)) {
    *result = {time_t(tick() / SECOND), long(now % SECOND)};
    return 0;
}

REPLACE(int, timespec_get, (timespec* result, int base)) {
    replaced_clock_gettime(CLOCK_REALTIME, result);
    return base;
}

REPLACE(int, gettimeofday, (timeval* result, void*)) {
    if (result) *result = {time_t(tick() / SECOND), suseconds_t(now % SECOND / MICROSECOND)};
    return 0;
}

REPLACE(clock_t, clock, ()) { return (tick() - started) / (SECOND / CLOCKS_PER_SEC); }
REPLACE(int, getpid, ()) { return process_id; }

REPLACE(unsigned, sleep, (unsigned seconds)) { return pass(seconds * SECOND); }
REPLACE(int, usleep, (unsigned microseconds)) { return pass(microseconds * MICROSECOND); }
REPLACE(int, nanosleep, (const timespec* span, timespec*)) {
    return pass(span->tv_sec % 86400 * SECOND + span->tv_nsec);
}
REPLACE(int, clock_nanosleep, (clockid_t, int, const timespec* span, timespec*)) {
    return replaced_nanosleep(span, nullptr);
}
REPLACE(int, system, (const char* command)) { return command == nullptr; }

REPLACE(long, getrandom, (void* into, size_t size, unsigned)) { return fill(into, size); }
REPLACE(int, getentropy, (void* into, size_t size)) { return fill(into, size) < 0; }
REPLACE(uint32_t, arc4random, ()) { return draw(); }
REPLACE(uint32_t, arc4random_uniform, (uint32_t bound)) { return bound ? draw() % bound : 0; }
REPLACE(void, arc4random_buf, (void* into, size_t size)) { fill(into, size); }

// std::random_device in libstdc++. Its real constructor queries the processor, which is slow.
OVERRIDE(unsigned, _ZNSt13random_device9_M_getvalEv, (void*)) { return draw(); }
OVERRIDE(double, _ZNKSt13random_device13_M_getentropyEv, (void*)) { return 32; }
OVERRIDE(void, _ZNSt13random_device7_M_finiEv, (void*)) {}
OVERRIDE(void, _ZNSt13random_device7_M_initERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE,
         (void*, void*)) {}
OVERRIDE(void, _ZNSt13random_device7_M_initEPKcm, (void*, void*, size_t)) {}
// The same in libc++.
REPLACE(unsigned, _ZNSt3__113random_deviceclEv, (void*)) { return draw(); }

#ifdef __APPLE__
// Here a library's own calls never reach the program, so libc++'s clocks and sleep are replaced.
REPLACE(int64_t, _ZNSt3__16chrono12system_clock3nowEv, ()) { return tick() / MICROSECOND; }
REPLACE(int64_t, _ZNSt3__16chrono12steady_clock3nowEv, ()) { return tick(); }
REPLACE(void,
        _ZNSt3__111this_thread9sleep_forERKNS_6chrono8durationIxNS_5ratioILl1ELl1000000000EEEEE,
        (const int64_t* nanoseconds)) { pass(*nanoseconds); }

#else
static bool is_random_device(const char* path) {
    return path && (!strcmp(path, "/dev/urandom") || !strcmp(path, "/dev/random"));
}

// A pipe that holds seeded bytes.
static int open_random_device() {
    static char bytes[1 << 15];
    int ends[2];
    if (syscall(SYS_pipe2, ends, O_NONBLOCK) < 0) return -1;
    write_to(ends[1], bytes, fill(bytes, sizeof bytes));
    syscall(SYS_close, ends[1]);
    return ends[0];
}

REPLACE(int, open, (const char* path, int flags, unsigned mode)) {
    if (is_random_device(path)) return open_random_device();
    return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

REPLACE(FILE*, fopen, (const char* path, const char* mode)) {
    if (is_random_device(path)) return fdopen(open_random_device(), "r");
    return ORIGINAL(fopen)(path, mode);
}

REPLACE(FILE*, fopen64, (const char* path, const char* mode)) { return replaced_fopen(path, mode); }
#endif
