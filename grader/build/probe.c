// A correct program, with which the compiler is tried on C.
#include <stdlib.h>

int main(void) { free(malloc(1)); }
