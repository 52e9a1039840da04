// Stands in for Visual Studio's conio.h.
#pragma once
#pragma GCC system_header

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif
int grader_read_key(void);
int grader_key_is_ready(void);
#ifdef __cplusplus
}
#endif

// Nothing is echoed, as for all other input.
static inline int _getch() { return grader_read_key(); }
static inline int _getche() { return grader_read_key(); }
static inline int getch() { return grader_read_key(); }
static inline int getche() { return grader_read_key(); }
static inline int _kbhit() { return grader_key_is_ready(); }
static inline int kbhit() { return grader_key_is_ready(); }
static inline int _putch(int character) { return putchar(character); }
static inline int putch(int character) { return putchar(character); }
static inline int _cputs(const char* text) { return fputs(text, stdout) < 0; }
#define _cprintf printf
#define cprintf printf
