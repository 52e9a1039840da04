// The older names of some of Visual Studio's functions, without the underscore.
#pragma once
#pragma GCC system_header

#include "microsoft.inc"

static inline char* itoa(int number, char* into, int base) { return _itoa(number, into, base); }
static inline char* ltoa(long number, char* into, int base) { return _ltoa(number, into, base); }
static inline char* ultoa(unsigned long number, char* into, int base) {
    return _ultoa(number, into, base);
}
static inline char* strlwr(char* text) { return _strlwr(text); }
static inline char* strupr(char* text) { return _strupr(text); }
static inline char* strrev(char* text) { return _strrev(text); }
#define stricmp strcasecmp
#define strcmpi strcasecmp
#define strnicmp strncasecmp
