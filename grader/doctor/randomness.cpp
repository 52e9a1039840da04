// Prints what programs seed their generators from.
#include <chrono>
#include <ctime>
#include <iostream>
#include <random>

int main() {
    std::cout << std::time(nullptr) << '\n'
              << std::chrono::system_clock::now().time_since_epoch().count() << '\n'
              << std::chrono::steady_clock::now().time_since_epoch().count() << '\n'
              << std::random_device()() << '\n';
}
