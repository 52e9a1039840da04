// What Visual Studio's C library has beyond the standard one.
#pragma once
#pragma GCC system_header

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include <type_traits>

#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#ifndef __cdecl
#define __cdecl
#endif
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define printf_s printf
#define fprintf_s fprintf
#define _snprintf snprintf
#define _strdup strdup
#define _stricmp strcasecmp
#define stricmp strcasecmp
#define _strcmpi strcasecmp
#define strcmpi strcasecmp
#define _strnicmp strncasecmp
#define strtok_s strtok_r
#define _sleep(milliseconds) ((void)(milliseconds))

typedef int errno_t;

namespace microsoft_detail {

// The scanf_s family takes a size after each %c and %s target. Only the pointers are passed on.
struct Targets {
    void* at[16];
    int count;
    template <class T> void add(T* target) { at[count++ % 16] = target; }
    void add(unsigned long) {}
};

template <class Source, class... Arguments>
int scan(int (*scanner)(Source, const char*, ...), Source source, const char* format,
         Arguments... arguments) {
    Targets targets = {};
    int in_order[] = {0, (targets.add(arguments), 0)...};
    void** at = targets.at;
    return scanner(source, format, at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], at[8],
                   at[9], at[10], at[11], at[12], at[13], at[14], at[15]);
}

inline char* convert(char* text, int (*change)(int)) {
    for (char* at = text; *at; at++) *at = change(static_cast<unsigned char>(*at));
    return text;
}

} // namespace microsoft_detail

template <class... A> int fscanf_s(FILE* file, const char* format, A... targets) {
    return microsoft_detail::scan<FILE*>(fscanf, file, format, targets...);
}
template <class... A> int sscanf_s(const char* text, const char* format, A... targets) {
    return microsoft_detail::scan<const char*>(sscanf, text, format, targets...);
}
template <class... A> int scanf_s(const char* format, A... targets) {
    return fscanf_s(stdin, format, targets...);
}
template <class... A> int sprintf_s(char* into, size_t size, const char* format, A... values) {
    return snprintf(into, size, format, values...);
}
template <size_t N, class... A> int sprintf_s(char (&into)[N], const char* format, A... values) {
    return snprintf(into, N, format, values...);
}

inline errno_t strcpy_s(char* into, size_t size, const char* text) {
    return snprintf(into, size, "%s", text) < 0;
}
inline errno_t strcat_s(char* into, size_t size, const char* text) {
    return strcpy_s(into + strlen(into), size - strlen(into), text);
}
template <size_t N> errno_t strcpy_s(char (&into)[N], const char* text) {
    return strcpy_s(into, N, text);
}
template <size_t N> errno_t strcat_s(char (&into)[N], const char* text) {
    return strcat_s(into, N, text);
}

inline char* gets_s(char* into, size_t size) {
    if (!fgets(into, size, stdin)) return nullptr;
    into[strcspn(into, "\n")] = '\0';
    return into;
}
template <size_t N> char* gets_s(char (&into)[N]) { return gets_s(into, N); }

inline errno_t fopen_s(FILE** file, const char* path, const char* mode) {
    return !(*file = fopen(path, mode));
}
inline errno_t localtime_s(tm* into, const time_t* when) { return !localtime_r(when, into); }
inline char* _strlwr(char* text) { return microsoft_detail::convert(text, tolower); }
inline char* _strupr(char* text) { return microsoft_detail::convert(text, toupper); }

inline char* _itoa(int number, char* into, int base) {
    bool negative = base == 10 && number < 0;
    char digits[34] = {}, *first = digits + 33;
    unsigned rest = negative ? 0u - number : number;
    do *--first = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    if (negative) *--first = '-';
    return strcpy(into, first);
}
inline char* itoa(int number, char* into, int base) { return _itoa(number, into, base); }
inline errno_t _itoa_s(int number, char* into, size_t, int base) {
    return !_itoa(number, into, base);
}
inline errno_t _itoa_s(int number, char* into, int base) { return !_itoa(number, into, base); }
