// What a main file usually has above the header that it includes.
#include "usual.inc"

using namespace std;
