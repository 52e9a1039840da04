// Stands in for Visual Studio's conio.h.
#pragma once
#pragma GCC system_header

#include <stdio.h>

extern "C" int grader_read_key();
extern "C" int grader_key_is_ready();

// Nothing is echoed, as for all other input.
inline int _getch() { return grader_read_key(); }
inline int _getche() { return grader_read_key(); }
inline int getch() { return grader_read_key(); }
inline int getche() { return grader_read_key(); }
inline int _kbhit() { return grader_key_is_ready(); }
inline int kbhit() { return grader_key_is_ready(); }
inline int _putch(int character) { return putchar(character); }
inline int putch(int character) { return putchar(character); }
#define _cprintf printf
#define cprintf printf
