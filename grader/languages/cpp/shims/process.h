// Stands in for Visual Studio's process.h.
#pragma once

#include <stdlib.h>
#include <unistd.h>

#define _getpid getpid
