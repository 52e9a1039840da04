// Reads in each of the three ways that students do, with prompts that are never flushed.
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::string name;
    std::cout << "Name: ";
    std::getline(std::cin, name);
    std::cout << "Hello, " << name << "\nSize: ";
    int size = 0;
    std::cin >> size;
    std::vector<int> cells(size);
    std::printf("Index: ");
    int index = 0;
    if (std::scanf("%d", &index) != 1) return 1;
    std::printf("Cell %d of %d holds %d\n", index, size, cells[index]);
}
