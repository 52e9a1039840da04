// The code of what containers.h declares.
#define GRADER_EXTERN
#include "containers.h"
