// What Visual Studio's C library has beyond the standard one. This is both C and C++.
#pragma once
#pragma GCC system_header

#include <alloca.h>
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#ifndef __cdecl
#define __cdecl
#define __stdcall
#define __fastcall
#define __thiscall
#endif
#define _cdecl
#define __declspec(attribute)
#define __pragma(words)
#define __assume(condition) ((void)0)
#define __noop(...) ((void)0)
#define __debugbreak() abort()
#define __FUNCSIG__ __PRETTY_FUNCTION__
#define _In_
#define _Out_
#define _Inout_
#define _MAX_PATH 260
#define _TRUNCATE ((size_t)-1)
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define printf_s printf
#define fprintf_s fprintf
#define vprintf_s vprintf
#define vsprintf_s vsnprintf
#define wprintf_s wprintf
#define strnlen_s strnlen
#define strtok_s strtok_r
#define _alloca alloca
#define _malloca malloc
#define _freea free
#define _atoi64 atoll
#define _abs64 llabs
#define _fileno fileno
#define _finite __builtin_isfinite
#define _hypot __builtin_hypot
#define _isnan __builtin_isnan
#define _snprintf snprintf
#define _vsnprintf vsnprintf
#define _strcmpi strcasecmp
#define _strdup strdup
#define _stricmp strcasecmp
#define _strnicmp strncasecmp
#define _time64 time
#define __time64_t time_t
#define _flushall() fflush(stdin)
#define _sleep(milliseconds) ((void)(milliseconds))

typedef int errno_t;
typedef size_t rsize_t;

// The scanf_s family takes a size after each %c, %s and %[ target, which scanf must not be given.
// Each conversion's target is collected, and all 32 places are passed on, filled or not.
typedef struct { void* at[32]; } microsoft_targets;

static inline microsoft_targets microsoft_collect(const char* format, va_list arguments) {
    microsoft_targets targets = {{0}};
    for (int count = 0; count < 32 && (format = strchr(format, '%'));) {
        int is_skipped = format[1] == '*' || format[1] == '%';
        format += 1 + strspn(format + 1, "*0123456789hlLjzt");
        if (!*format) break;
        if (!is_skipped) targets.at[count++] = va_arg(arguments, void*);
        if (!is_skipped && strchr("cs[", *format)) (void)va_arg(arguments, unsigned);
        format++;
    }
    return targets;
}

#define MICROSOFT_FOUR(at) (at)[0], (at)[1], (at)[2], (at)[3]
#define MICROSOFT_SIXTEEN(at) \
    MICROSOFT_FOUR(at), MICROSOFT_FOUR(at + 4), MICROSOFT_FOUR(at + 8), MICROSOFT_FOUR(at + 12)
#define MICROSOFT_SCAN(scanner, source)                               \
    va_list arguments;                                                \
    va_start(arguments, format);                                      \
    microsoft_targets targets = microsoft_collect(format, arguments); \
    va_end(arguments);                                                \
    return scanner(source, format, MICROSOFT_SIXTEEN(targets.at), MICROSOFT_SIXTEEN(targets.at + 16))

static inline int scanf_s(const char* format, ...) { MICROSOFT_SCAN(fscanf, stdin); }
static inline int fscanf_s(FILE* file, const char* format, ...) { MICROSOFT_SCAN(fscanf, file); }
static inline int sscanf_s(const char* text, const char* format, ...) {
    MICROSOFT_SCAN(sscanf, text);
}

static inline errno_t strncpy_s(char* into, size_t size, const char* text, size_t most) {
    size_t length = strnlen(text, most < size ? most : size - 1);
    memmove(into, text, length);
    into[length] = '\0';
    return 0;
}
static inline errno_t strncat_s(char* into, size_t size, const char* text, size_t most) {
    return strncpy_s(into + strlen(into), size - strlen(into), text, most);
}
static inline errno_t strcpy_s(char* into, size_t size, const char* text) {
    return strncpy_s(into, size, text, _TRUNCATE);
}
static inline errno_t strcat_s(char* into, size_t size, const char* text) {
    return strncat_s(into, size, text, _TRUNCATE);
}
static inline errno_t memmove_s(void* into, size_t size, const void* from, size_t count) {
    return count > size ? ERANGE : (memmove(into, from, count), 0);
}
#define memcpy_s memmove_s

static inline char* gets_s(char* into, size_t size) {
    if (!fgets(into, size, stdin)) return NULL;
    into[strcspn(into, "\n")] = '\0';
    return into;
}
static inline errno_t fopen_s(FILE** file, const char* path, const char* mode) {
    return (*file = fopen(path, mode)) ? 0 : errno;
}
static inline errno_t freopen_s(FILE** file, const char* path, const char* mode, FILE* stream) {
    return (*file = freopen(path, mode, stream)) ? 0 : errno;
}
static inline size_t fread_s(void* into, size_t room, size_t size, size_t count, FILE* file) {
    return fread(into, size, count, file);
}
static inline errno_t strerror_s(char* into, size_t size, int error) {
    return strcpy_s(into, size, strerror(error));
}

static inline errno_t localtime_s(struct tm* into, const time_t* when) {
    return !localtime_r(when, into);
}
static inline errno_t gmtime_s(struct tm* into, const time_t* when) { return !gmtime_r(when, into); }
static inline errno_t ctime_s(char* into, size_t size, const time_t* when) {
    return strcpy_s(into, size, ctime(when));
}
static inline errno_t asctime_s(char* into, size_t size, const struct tm* when) {
    return strcpy_s(into, size, asctime(when));
}
static inline errno_t rand_s(unsigned* number) {
    FILE* device = fopen("/dev/urandom", "rb");
    return !device || !fread(number, sizeof *number, 1, device) || fclose(device);
}

static inline char* _strlwr(char* text) {
    for (char* at = text; *at; at++) *at = tolower((unsigned char)*at);
    return text;
}
static inline char* _strupr(char* text) {
    for (char* at = text; *at; at++) *at = toupper((unsigned char)*at);
    return text;
}
static inline errno_t _strlwr_s(char* text, size_t size) { return !_strlwr(text); }
static inline errno_t _strupr_s(char* text, size_t size) { return !_strupr(text); }
static inline char* _strrev(char* text) {
    for (char *left = text, *right = text + strlen(text); left + 1 < right; left++) {
        char letter = *left;
        *left = *--right;
        *right = letter;
    }
    return text;
}

static inline char* _ui64toa(unsigned long long number, char* into, int base) {
    char* at = into;
    do *at++ = "0123456789abcdefghijklmnopqrstuvwxyz"[number % base];
    while (number /= base);
    *at = '\0';
    return _strrev(into);
}
static inline char* _i64toa(long long number, char* into, int base) {
    if (base != 10 || number >= 0) return _ui64toa(number, into, base);
    *into = '-';
    return _ui64toa(0ull - number, into + 1, base) - 1;
}
static inline char* _itoa(int number, char* into, int base) {
    return _i64toa(base == 10 ? number : (long long)(unsigned)number, into, base);
}
static inline errno_t _itoa_s(int number, char* into, size_t size, int base) {
    return !_itoa(number, into, base);
}
#define _ltoa _itoa
#define _ltoa_s _itoa_s
#define _ultoa _ui64toa

#ifndef __cplusplus
#define __forceinline static inline
#define _inline static inline
#define sprintf_s snprintf
#define _snprintf_s(into, size, most, ...) snprintf(into, size, __VA_ARGS__)
#else
#define __forceinline inline
#define _inline inline

template <class... A> int sprintf_s(char* into, size_t size, const char* format, A... values) {
    return snprintf(into, size, format, values...);
}
template <class... A>
int _snprintf_s(char* into, size_t size, size_t most, const char* format, A... values) {
    return snprintf(into, most < size ? most + 1 : size, format, values...);
}
template <size_t N, class... A> int sprintf_s(char (&into)[N], const char* format, A... values) {
    return snprintf(into, N, format, values...);
}
template <size_t N, class... A>
int _snprintf_s(char (&into)[N], size_t most, const char* format, A... values) {
    return _snprintf_s(into, N, most, format, values...);
}

// In C++ an array's size may be left out.
template <size_t N> errno_t strcpy_s(char (&into)[N], const char* text) {
    return strcpy_s(into, N, text);
}
template <size_t N> errno_t strcat_s(char (&into)[N], const char* text) {
    return strcat_s(into, N, text);
}
template <size_t N> errno_t strncpy_s(char (&into)[N], const char* text, size_t most) {
    return strncpy_s(into, N, text, most);
}
template <size_t N> errno_t strncat_s(char (&into)[N], const char* text, size_t most) {
    return strncat_s(into, N, text, most);
}
template <size_t N> errno_t strerror_s(char (&into)[N], int error) {
    return strerror_s(into, N, error);
}
template <size_t N> errno_t asctime_s(char (&into)[N], const tm* when) {
    return asctime_s(into, N, when);
}
template <size_t N> errno_t _itoa_s(int number, char (&into)[N], int base) {
    return _itoa_s(number, into, N, base);
}
template <size_t N> errno_t _strlwr_s(char (&text)[N]) { return _strlwr_s(text, N); }
template <size_t N> errno_t _strupr_s(char (&text)[N]) { return _strupr_s(text, N); }
template <size_t N> char* gets_s(char (&into)[N]) { return gets_s(into, N); }
#endif
