// Stands in for Visual Studio's io.h. Linux has no text mode, so _setmode does nothing.
#pragma once
#pragma GCC system_header

#include <stdio.h>
#include <unistd.h>

#define _O_TEXT 0x4000
#define _O_BINARY 0x8000
#define _O_WTEXT 0x10000
#define _O_U16TEXT 0x20000
#define _O_U8TEXT 0x40000
#define O_TEXT 0
#define O_BINARY 0
#define _fileno fileno

static inline int _setmode(int descriptor, int mode) { return _O_TEXT; }
static inline int setmode(int descriptor, int mode) { return _O_TEXT; }
static inline int _access(const char* path, int mode) { return access(path, mode); }
static inline int _access_s(const char* path, int mode) { return access(path, mode) != 0; }
static inline int _isatty(int descriptor) { return isatty(descriptor); }
static inline int _unlink(const char* path) { return unlink(path); }
