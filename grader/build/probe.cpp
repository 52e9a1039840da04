// A correct program, with which the compiler and its sanitizers are tried.
#include <new>

int main() { delete new int; }
