// Stands in for a project's precompiled header that was not handed in.
#pragma once

#include <stdio.h>

#include "tchar.h"
