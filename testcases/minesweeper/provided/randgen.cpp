#include "randgen.h"

#include <stdlib.h>
#include <time.h>

bool RandGen::seeded = false;

RandGen::RandGen() {
    if (!seeded) SetSeed(static_cast<int>(time(0)));
}

void RandGen::SetSeed(int seed) {
    if (seeded) return;
    seeded = true;
    srand(static_cast<unsigned>(seed));
}

int RandGen::RandInt(int max) {
    return static_cast<int>(RandReal() * max);
}

int RandGen::RandInt(int low, int high) {
    return static_cast<int>(low + static_cast<long long>(RandReal() * (1.0 + high - low)));
}

double RandGen::RandReal() {
    return rand() / (RAND_MAX + 1.0);
}

double RandGen::RandReal(double a, double b) {
    return a < b ? a + RandReal() * (b - a) : b + RandReal() * (a - b);
}

char RandGen::RandChar(const std::string& choices) {
    return choices[RandInt(static_cast<int>(choices.size()))];
}
