// Linked into every C++ submission. It seeds randomness, says when the program waits for input,
// and records where it crashed. It includes no C++ headers, so that it compiles in a moment.
#include "randomness.h"
#include "console.h"
#include "crash_report.h"

static void start(int, char**, char** environment) {
    start_chance(environment);
    start_console();
    start_last_words();
}

#ifdef __APPLE__
__attribute__((constructor)) static void start_early(int count, char** words, char** environment) {
    start(count, words, environment);
}
#else
// The C++ library ties cin to stdin in its own constructor, which runs before any of ours would.
__attribute__((section(".preinit_array"), used)) static auto start_early = start;
#endif
