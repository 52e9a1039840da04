// Random numbers. The generator is seeded once per process, so it is safe to
// construct a RandGen wherever one is needed, even inside a loop.
#ifndef RANDGEN_H
#define RANDGEN_H

#include <climits>
#include <string>

class RandGen {
public:
    // Seeds from the clock, unless the generator has been seeded already.
    RandGen();

    int RandInt(int max = INT_MAX);            // in [0, max)
    int RandInt(int low, int high);            // in [low, high]
    double RandReal();                         // in [0, 1)
    double RandReal(double a, double b);       // between a and b, in either order
    char RandChar(const std::string& choices); // one character of choices

    // Has an effect only before the first RandGen is constructed.
    static void SetSeed(int seed);

private:
    static bool seeded;
};

#endif
