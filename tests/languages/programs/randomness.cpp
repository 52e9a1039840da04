// Prints a number from the source of chance that its input names.
#include <sys/random.h>
#include <sys/time.h>
#include <unistd.h>
#include <windows.h>

#include <chrono>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iostream>
#include <random>
#include <thread>

#include "randgen.h"
using namespace std;
using namespace chrono;

size_t draw(const string& source) {
    size_t value = 0;
    timeval now;
    if (source == "RandGen") return RandGen().RandInt();
    if (source == "time") return time(nullptr);
    if (source == "clock") return clock();
    if (source == "gettimeofday") return gettimeofday(&now, nullptr), now.tv_usec;
    if (source == "system_clock") return system_clock::now().time_since_epoch().count();
    if (source == "steady_clock") return steady_clock::now().time_since_epoch().count();
    if (source == "random_device") return random_device()();
    if (source == "getpid") return getpid();
    if (source == "getrandom") return getrandom(&value, sizeof value, 0), value;
    if (source == "urandom") return ifstream("/dev/urandom").read((char*)&value, sizeof value), value;
    if (source == "GetTickCount") return GetTickCount();
    if (source == "stack") return (size_t)&value;
    if (source == "heap") return (size_t) new char[1000];
    if (source == "unseeded") return rand();
    if (source == "reseeding") {
        do srand(time(nullptr));
        while (rand() % 100 != 7);
    }
    if (source == "waiting") {
        sleep(1000), usleep(999999), Sleep(1000000), this_thread::sleep_for(hours(1));
        this_thread::sleep_until(system_clock::now() + hours(1));
        for (clock_t end = clock() + 1000 * CLOCKS_PER_SEC; clock() < end;) {}
        for (time_t end = time(nullptr) + 1000; time(nullptr) < end;) {}
        return system("pause") + system("echo noise");
    }
    return value;
}

int main() {
    string source;
    cin >> source;
    cout << draw(source);
}
