// Stands in for the parts of windows.h that console programs use. Colours, the cursor, sounds
// and waiting do nothing; the clocks are the seeded ones. This is both C and C++.
#pragma once
#pragma GCC system_header

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "tchar.h"

typedef int BOOL, INT, LONG;
typedef char CHAR;
typedef short SHORT;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned int UINT, DWORD;
typedef long long LONGLONG;
typedef unsigned long long ULONGLONG;
typedef void *HANDLE, *HWND;
typedef wchar_t WCHAR;
typedef void* LPVOID;
typedef char* LPSTR;
typedef const char *LPCSTR, *LPCTSTR;
typedef const wchar_t* LPCWSTR;

typedef struct { SHORT X, Y; } COORD;
typedef struct { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;
typedef struct {
    WORD wYear, wMonth, wDayOfWeek, wDay, wHour, wMinute, wSecond, wMilliseconds;
} SYSTEMTIME;
typedef struct { LONG left, top, right, bottom; } RECT;
typedef struct { LONG x, y; } POINT;
typedef union {
    struct { DWORD LowPart; LONG HighPart; };
    LONGLONG QuadPart;
} LARGE_INTEGER;

#define TRUE 1
#define FALSE 0
#define WINAPI
#define TEXT(text) text
#define MAX_PATH 260
#define CP_UTF8 65001
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define STD_INPUT_HANDLE ((DWORD)-10)
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define STD_ERROR_HANDLE ((DWORD)-12)
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 4
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
#define BACKGROUND_BLUE 16
#define BACKGROUND_GREEN 32
#define BACKGROUND_RED 64
#define BACKGROUND_INTENSITY 128
#define MB_OK 0
#define MB_ICONERROR 16
#define MB_ICONWARNING 48
#define MB_ICONINFORMATION 64
#define SND_ASYNC 1
#define SND_FILENAME 0x20000
#define SW_MAXIMIZE 3
#define CP_ACP 0
#define ENABLE_PROCESSED_OUTPUT 1
#define ENABLE_ECHO_INPUT 4
#define VOID void
#define ZeroMemory(memory, size) memset(memory, 0, size)

#ifdef __cplusplus
#define DOES_NOTHING(name) template <class... Any> BOOL name(const Any&...) { return TRUE; }
#else
#define DOES_NOTHING(name) static inline BOOL name() { return TRUE; }
#endif
DOES_NOTHING(Beep)
DOES_NOTHING(CloseHandle)
DOES_NOTHING(FillConsoleOutputAttribute)
DOES_NOTHING(FillConsoleOutputCharacter)
DOES_NOTHING(FillConsoleOutputCharacterA)
DOES_NOTHING(FlushConsoleInputBuffer)
DOES_NOTHING(GetConsoleCursorInfo)
DOES_NOTHING(GetConsoleMode)
DOES_NOTHING(GetWindowRect)
DOES_NOTHING(MessageBeep)
DOES_NOTHING(MessageBox)
DOES_NOTHING(MessageBoxA)
DOES_NOTHING(MessageBoxW)
DOES_NOTHING(MoveWindow)
DOES_NOTHING(OutputDebugString)
DOES_NOTHING(OutputDebugStringA)
DOES_NOTHING(PlaySound)
DOES_NOTHING(SetConsoleCP)
DOES_NOTHING(SetConsoleCursorInfo)
DOES_NOTHING(SetConsoleMode)
DOES_NOTHING(SetConsoleOutputCP)
DOES_NOTHING(SetConsoleTextAttribute)
DOES_NOTHING(SetConsoleTitle)
DOES_NOTHING(SetConsoleTitleA)
DOES_NOTHING(SetConsoleTitleW)
DOES_NOTHING(SetConsoleWindowInfo)
DOES_NOTHING(ShowWindow)
#undef DOES_NOTHING

static inline HANDLE GetStdHandle(DWORD which) { return (HANDLE)1; }
static inline UINT GetConsoleCP() { return CP_UTF8; }
static inline UINT GetConsoleOutputCP() { return CP_UTF8; }
static inline DWORD GetLastError() { return 0; }
static inline HWND GetConsoleWindow() { return (HWND)1; }
static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD place) { return TRUE; }
static inline BOOL SetConsoleScreenBufferSize(HANDLE console, COORD place) { return TRUE; }

static inline BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO* about) {
    CONSOLE_SCREEN_BUFFER_INFO usual = {{80, 25}, {0, 0}, 7, {0, 0, 79, 24}, {80, 25}};
    *about = usual;
    return TRUE;
}

static inline void Sleep(DWORD milliseconds) {
    struct timespec span = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    nanosleep(&span, NULL);
}

static inline BOOL QueryPerformanceCounter(LARGE_INTEGER* counter) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    counter->QuadPart = now.tv_sec * 1000000LL + now.tv_nsec / 1000;
    return TRUE;
}

static inline BOOL QueryPerformanceFrequency(LARGE_INTEGER* frequency) {
    frequency->QuadPart = 1000000;
    return TRUE;
}

static inline ULONGLONG GetTickCount64() {
    LARGE_INTEGER counter;
    QueryPerformanceCounter(&counter);
    return counter.QuadPart / 1000;
}

static inline DWORD GetTickCount() { return GetTickCount64(); }
static inline DWORD timeGetTime() { return GetTickCount64(); }

static inline void GetSystemTime(SYSTEMTIME* result) {
    ULONGLONG milliseconds = GetTickCount64();
    time_t seconds = milliseconds / 1000;
    const struct tm* now = gmtime(&seconds);
    result->wYear = now->tm_year + 1900;
    result->wMonth = now->tm_mon + 1;
    result->wDayOfWeek = now->tm_wday;
    result->wDay = now->tm_mday;
    result->wHour = now->tm_hour;
    result->wMinute = now->tm_min;
    result->wSecond = now->tm_sec;
    result->wMilliseconds = milliseconds % 1000;
}

static inline void GetLocalTime(SYSTEMTIME* result) { GetSystemTime(result); }
