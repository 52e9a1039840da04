// Standard input that announces each wait, and standard output that goes out once per reply.
#pragma once

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "replace.h"

// Mirrored in grader/run/terminal.py.
static const char WAITING[] = "\0\033]waiting\a";

static char typed[4096];
static size_t typed_from, typed_to;
static bool mid_line, redirected, input_ended;
static volatile long turns, written;

// std::cout, std::clog and std::ostream::flush. They matter after sync_with_stdio(false).
#ifdef __APPLE__
static void flush_streams() { fflush(stdout); }
#else
extern char standard_output __asm__("_ZSt4cout") __attribute__((weak));
extern char standard_log __asm__("_ZSt4clog") __attribute__((weak));
void flush_stream(void*) __asm__("_ZNSo5flushEv") __attribute__((weak));

static void flush_streams() {
    fflush_unlocked(stdout);
    void* streams[] = {&standard_output, &standard_log};
    for (void* stream : streams) {
        // A stream that is not constructed yet has no virtual table.
        if (stream && *static_cast<void**>(stream)) flush_stream(stream);
    }
}
#endif

static bool await_line() {
    if (input_ended) return false;
    if (!mid_line) {
        turns = turns + 1;
        flush_streams();
        write_to(1, WAITING, sizeof WAITING - 1);
    }
    long count;
    do count = read_from(0, typed, sizeof typed);
    while (count < 0 && errno == EINTR);
    // A line that starts with Ctrl-D ends the input for good, as the end of a pipe does.
    input_ended = count > 0 && !mid_line && typed[0] == '\4';
    if (count <= 0 || input_ended) return false;
    typed_from = 0;
    typed_to = count;
    mid_line = typed[count - 1] != '\n';
    return true;
}

static long read_typed(void* into, size_t size) {
    if (redirected) return read_from(0, into, size);
    if (size == 0 || (typed_from == typed_to && !await_line())) return 0;
    if (size > typed_to - typed_from) size = typed_to - typed_from;
    memcpy(into, typed + typed_from, size);
    typed_from += size;
    return size;
}

REPLACE(long, read, (int descriptor, void* into, size_t size)) {
    return descriptor == 0 ? read_typed(into, size) : read_from(descriptor, into, size);
}

// For conio.h. As on Windows, a key is read past whatever stdin still holds. The grader ends
// each input with Enter, which is not part of the key.
extern "C" int grader_read_key() {
    unsigned char key = '\n';
    read_typed(&key, 1);
    if (key == '\n') return '\r';
    if (typed_from + 1 == typed_to && typed[typed_from] == '\n') typed_from++;
    return key;
}

// A loop that drains keys must see none, and a loop that waits for a key must get one.
extern "C" int grader_key_is_ready() {
    static long turn, polls;
    if (turn != turns) turn = turns, polls = 0;
    return typed_from < typed_to || (++polls > 1000 && await_line());
}

// Echo must stay off, and typed input must not be thrown away.
REPLACE(int, tcsetattr, (int, int, const void*)) { return 0; }
REPLACE(int, tcflush, (int, int)) { return 0; }

#ifdef __APPLE__
static void start_console() {
    stdin->_read = [](void*, char* into, int size) { return int(read_typed(into, size)); };
    setvbuf(stdout, nullptr, _IONBF, 0);
    stderr->_file = 1;
}

#else
// A write for every std::endl would cost more than all the rest of a turn.
REPLACE(int, fflush, (FILE* stream)) { return stream == stdout ? 0 : fflush_unlocked(stream); }

REPLACE(long, write, (int descriptor, const void* from, size_t size)) {
    if (descriptor != 1 && descriptor != 2) return write_to(descriptor, from, size);
    fflush_unlocked(stdout);
    written = written + size;
    return write_to(1, from, size);
}

REPLACE(void, _exit, (int status)) {
    fflush_unlocked(stdout);
    for (;;) syscall(SYS_exit_group, status);
}
REPLACE(void, _Exit, (int status)) { replaced__exit(status); }
REPLACE(void, quick_exit, (int status)) { replaced__exit(status); }

// The C library can neither reopen our stdin nor read wide characters from it.
REPLACE(FILE*, freopen, (const char* path, const char* mode, FILE* stream)) {
    if (stream != stdin) return ORIGINAL(freopen)(path, mode, stream);
    long file = syscall(SYS_openat, AT_FDCWD, path, O_RDONLY);
    if (file < 0) return nullptr;
    syscall(SYS_dup3, file, 0, 0);
    redirected = true;
    return stream;
}

REPLACE(wint_t, getwc, (FILE* stream)) { return stream == stdin ? getc(stream) : fgetwc(stream); }

REPLACE(wint_t, ungetwc, (wint_t character, FILE* stream)) {
    if (stream == stdin) return ungetc(character, stream);
    return ORIGINAL(ungetwc)(character, stream);
}

static void start_console() {
    // The C library reads stdin by a private route, so replacing `read` does not reach it.
    cookie_io_functions_t source = {};
    source.read = [](void*, char* into, size_t size) -> ssize_t { return read_typed(into, size); };
    source.seek = [](void*, off64_t*, int) { return errno = ESPIPE, -1; };
    stdin = fopencookie(nullptr, "r", source);
    stdin->_fileno = 0;
    static char printed[1 << 14];
    setvbuf(stdout, printed, _IOFBF, sizeof printed);
    // One stream keeps cerr in order with cout, and frees descriptor 2 for last words.
    stderr = stdout;
}
#endif
