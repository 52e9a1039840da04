// Stands in for Visual Studio's direct.h.
#pragma once
#pragma GCC system_header

#include <sys/stat.h>
#include <unistd.h>

static inline int _mkdir(const char* path) { return mkdir(path, 0777); }
static inline int _rmdir(const char* path) { return rmdir(path); }
static inline int _chdir(const char* path) { return chdir(path); }
static inline char* _getcwd(char* into, int size) { return getcwd(into, size); }
#define mkdir(path, ...) _mkdir(path)
