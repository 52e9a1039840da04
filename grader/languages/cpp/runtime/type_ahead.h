// Lines that were typed before the program started. It gets each only when it would have waited.
#pragma once

#include <poll.h>
#include <string.h>

#include "output.h"
#include "replace.h"
#include "threads.h"

// Mirrored in grader/sandbox/type_ahead.py.
const int MOST_TYPED = 2048, OUT_OF_LINES = 113;
static const char TAKEN[] = "\0\033]ahead\a";

static char lines_ahead[MOST_TYPED];
static size_t ahead_from, ahead_to;

#ifdef __APPLE__
static void start_type_ahead() {}
static size_t take_line_ahead(char*) { return 0; }

#else
// They are taken off the terminal, so that a program that looks there finds nothing yet.
static void start_type_ahead() {
    pollfd terminal = {0, POLLIN, 0};
    timespec at_once = {};
    if (syscall(SYS_ppoll, &terminal, 1, &at_once, nullptr, 0) <= 0) return;
    long count = read_from(0, lines_ahead, sizeof lines_ahead);
    if (count <= 0) return;
    ahead_to = count;
    fwrite_unlocked(TAKEN, 1, sizeof TAKEN - 1, stdout);
}

// Ends the reply, and copies out the next line. Returns its length, or 0 if none was typed ahead.
static size_t take_line_ahead(char* into) {
    if (!ahead_to) return 0;
    const char* line = lines_ahead + ahead_from;
    const char* end = static_cast<const char*>(memchr(line, '\n', ahead_to - ahead_from));
    // Threads take their turns during a real wait, and the marker needs stdout to be the terminal.
    if (has_threads || output_moved) replaced__exit(OUT_OF_LINES);
    // Nobody waits for this reply, so it stays in stdout's buffer.
    flush_cpp_streams();
    fwrite_unlocked(WAITING, 1, sizeof WAITING - 1, stdout);
    if (!end) replaced__exit(OUT_OF_LINES);
    size_t length = end + 1 - line;
    memcpy(into, line, length);
    ahead_from += length;
    return length;
}
#endif
