#include <iostream>

int main() {
    int *nowhere = nullptr;
    std::cout << "Name: " << *nowhere;
}
