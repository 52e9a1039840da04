// Stands in for Visual Studio's crtdbg.h as a release build has it: the checks do nothing.
#pragma once
#pragma GCC system_header

#include <stdlib.h>

typedef struct { size_t lCounts[5], lSizes[5], lHighWaterCount, lTotalCount; } _CrtMemState;

enum { _CRT_WARN, _CRT_ERROR, _CRT_ASSERT };
#define _NORMAL_BLOCK 1
#define _CLIENT_BLOCK 4
#define _CRTDBG_ALLOC_MEM_DF 1
#define _CRTDBG_DELAY_FREE_MEM_DF 2
#define _CRTDBG_CHECK_ALWAYS_DF 4
#define _CRTDBG_CHECK_CRT_DF 16
#define _CRTDBG_LEAK_CHECK_DF 32
#define _CRTDBG_REPORT_FLAG (-1)
#define _CRTDBG_MODE_FILE 1
#define _CRTDBG_MODE_DEBUG 2
#define _CRTDBG_MODE_WNDW 4
#define _CRTDBG_FILE_STDOUT ((void*)-4)
#define _CRTDBG_FILE_STDERR ((void*)-5)

static int _crtBreakAlloc, _crtDbgFlag;
static inline int _CrtSetDbgFlag(int flags) { return 0; }
static inline int _CrtDumpMemoryLeaks(void) { return 0; }
static inline int _CrtCheckMemory(void) { return 1; }
#define _CrtSetBreakAlloc(number) 0L
#define _CrtSetReportMode(type, mode) 0
#define _CrtSetReportFile(type, file) 0
#define _CrtIsValidHeapPointer(pointer) 1
#define _CrtMemCheckpoint(state) ((void)0)
#define _CrtMemDifference(difference, before, after) 0
#define _CrtMemDumpStatistics(state) ((void)0)
#define _CrtMemDumpAllObjectsSince(state) ((void)0)
#define _CrtDbgBreak() ((void)0)
#define _ASSERT(condition) ((void)0)
#define _ASSERTE(condition) ((void)0)
#define _RPT0(...) ((void)0)
#define _RPT1(...) ((void)0)
#define _RPT2(...) ((void)0)
#define _malloc_dbg(size, ...) malloc(size)
#define _calloc_dbg(count, size, ...) calloc(count, size)
#define _realloc_dbg(memory, size, ...) realloc(memory, size)
#define _free_dbg(memory, type) free(memory)
