// Stands in for the parts of windows.h that console programs use. Colours, the cursor, sounds
// and waiting do nothing; the clocks are the seeded ones.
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
typedef const char *LPCSTR, *LPCTSTR;

struct COORD { SHORT X, Y; };
struct SMALL_RECT { SHORT Left, Top, Right, Bottom; };
struct CONSOLE_CURSOR_INFO { DWORD dwSize; BOOL bVisible; };
struct CONSOLE_SCREEN_BUFFER_INFO {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
};
struct SYSTEMTIME { WORD wYear, wMonth, wDayOfWeek, wDay, wHour, wMinute, wSecond, wMilliseconds; };
union LARGE_INTEGER {
    struct { DWORD LowPart; LONG HighPart; };
    LONGLONG QuadPart;
};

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
#define ZeroMemory(memory, size) memset(memory, 0, size)

#define DOES_NOTHING(name) template <class... Any> BOOL name(const Any&...) { return TRUE; }
DOES_NOTHING(Beep)
DOES_NOTHING(CloseHandle)
DOES_NOTHING(FillConsoleOutputAttribute)
DOES_NOTHING(FillConsoleOutputCharacter)
DOES_NOTHING(FillConsoleOutputCharacterA)
DOES_NOTHING(FlushConsoleInputBuffer)
DOES_NOTHING(GetConsoleCursorInfo)
DOES_NOTHING(GetConsoleMode)
DOES_NOTHING(MessageBeep)
DOES_NOTHING(MessageBox)
DOES_NOTHING(MessageBoxA)
DOES_NOTHING(SetConsoleCP)
DOES_NOTHING(SetConsoleCursorInfo)
DOES_NOTHING(SetConsoleMode)
DOES_NOTHING(SetConsoleOutputCP)
DOES_NOTHING(SetConsoleTextAttribute)
DOES_NOTHING(SetConsoleTitle)
DOES_NOTHING(SetConsoleTitleA)
DOES_NOTHING(SetConsoleTitleW)
DOES_NOTHING(SetConsoleWindowInfo)
#undef DOES_NOTHING

inline HANDLE GetStdHandle(DWORD) { return (HANDLE)1; }
inline HWND GetConsoleWindow() { return (HWND)1; }
inline BOOL SetConsoleCursorPosition(HANDLE, COORD) { return TRUE; }
inline BOOL SetConsoleScreenBufferSize(HANDLE, COORD) { return TRUE; }

inline BOOL GetConsoleScreenBufferInfo(HANDLE, CONSOLE_SCREEN_BUFFER_INFO* about) {
    *about = {{80, 25}, {0, 0}, 7, {0, 0, 79, 24}, {80, 25}};
    return TRUE;
}

inline void Sleep(DWORD milliseconds) {
    timespec span = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    nanosleep(&span, nullptr);
}

inline BOOL QueryPerformanceCounter(LARGE_INTEGER* counter) {
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    counter->QuadPart = now.tv_sec * 1000000LL + now.tv_nsec / 1000;
    return TRUE;
}

inline BOOL QueryPerformanceFrequency(LARGE_INTEGER* frequency) {
    frequency->QuadPart = 1000000;
    return TRUE;
}

inline ULONGLONG GetTickCount64() {
    LARGE_INTEGER counter;
    QueryPerformanceCounter(&counter);
    return counter.QuadPart / 1000;
}

inline DWORD GetTickCount() { return GetTickCount64(); }
inline DWORD timeGetTime() { return GetTickCount64(); }

inline void GetSystemTime(SYSTEMTIME* result) {
    ULONGLONG milliseconds = GetTickCount64();
    time_t seconds = milliseconds / 1000;
    const tm* now = gmtime(&seconds);
    *result = {WORD(now->tm_year + 1900), WORD(now->tm_mon + 1), WORD(now->tm_wday),
               WORD(now->tm_mday), WORD(now->tm_hour), WORD(now->tm_min), WORD(now->tm_sec),
               WORD(milliseconds % 1000)};
}

inline void GetLocalTime(SYSTEMTIME* result) { GetSystemTime(result); }
