// macOS has no malloc.h.
#include <alloca.h>
#include <stdlib.h>
