// Crashes in the way that its input names.
#include <iostream>
#include <string>
#include <vector>

#include <cassert>

#include "cells.h"
using namespace std;

int deeper(int depth) {
    int next = depth + 1;
    return deeper(next) + 1; // recursion
}

void overrun(int count) {
    int cells[4];
    for (int at = 0; at < count; at++) cells[at + 8] = at; // array
}

int main() {
    string way;
    vector<vector<int>> board(2, vector<int>(2));
    int zero = 0, *nowhere = nullptr, *twice = new int;
    cin >> way;
    cout << "so far";
    if (way == "vector") board[2][0] = 1; // vector
    if (way == "at") board.at(0).at(5) = 1; // at
    if (way == "string") way[99] = 1; // string
    if (way == "header") cell(board, -1);
    if (way == "size") board.resize(zero - 1); // size
    if (way == "stoi") stoi(way); // stoi
    if (way == "division") cout << 7 / zero; // division
    if (way == "null") *nowhere = 1; // null
    if (way == "recursion") deeper(0);
    if (way == "memory") for (;;) new char[1 << 26]; // memory
    if (way == "throw") throw 1; // throw
    if (way == "assert") assert(zero); // assert
    if (way == "array") overrun(1000000);
    if (way == "free") delete twice;
    if (way == "free") delete twice; // free
}
