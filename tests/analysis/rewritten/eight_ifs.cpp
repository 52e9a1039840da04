// Name: Defne Koruturk
#include <iostream>
#include <string>
#include <vector>
#include "randgen.h"
using namespace std;

const char BOMB = 'B';
const char HIDDEN = 'X';
using Grid = vector<vector<char>>;
int height, width;

void printGrid(const Grid &grid);
char countNear(const Grid &grid, int r, int c);
void askPosition(int &r, int &c);

int main() {
    int bombs, r, c;
    int revealed = 0;
    bool running = true;
    RandGen generator;
    cout << "Give the dimensions of the matrix: ";
    cin >> height >> width;
    cout << "How many bombs: ";
    cin >> bombs;
    while (bombs < 1 || bombs >= height * width) {
        if (bombs < 1) cout << "The number of bombs could not be less than one. Please give the number of bombs again: ";
        else cout << "The number of bombs can not be greater than the whole number of cells minus one. Please give the number of bombs again: ";
        cin >> bombs;
    }
    Grid visible(height, vector<char>(width, HIDDEN));
    Grid answer(height, vector<char>(width, '0'));
    int planted = 0;
    while (planted < bombs) {
        r = generator.RandInt(0, height - 1);
        c = generator.RandInt(0, width - 1);
        if (answer[r][c] != BOMB) {
            answer[r][c] = BOMB;
            planted += 1;
        }
    }
    for (r = 0; r < height; ++r)
        for (c = 0; c < width; ++c)
            if (answer[r][c] != BOMB) answer[r][c] = countNear(answer, r, c);
    printGrid(visible);
    while (running == true) {
        string input;
        cout << "Press:\n1. If you want to find out the surrounding of a cell\n2. If you want to open the cell\n3. If you want to exit.\n";
        cin >> input;
        while (input != "1" && input != "2" && input != "3") {
            cout << "Your input is wrong. Please select one of the options: 1, 2 or 3.\n";
            cin >> input;
        }
        if (input == "3") {
            running = false;
            cout << "Program exiting ...\n";
        } else if (input == "2") {
            askPosition(r, c);
            if (visible[r][c] == HIDDEN) ++revealed;
            visible[r][c] = answer[r][c];
            cout << "Opening cell (" << r << "," << c << "):\n";
            printGrid(visible);
            if (answer[r][c] == BOMB) {
                cout << "Unfortunately, you stepped on a mine\nArrangement of mines:\n";
                printGrid(answer);
                cout << ">>>>> Game Over! <<<<<\n";
                running = false;
            } else if (revealed == height * width - bombs) {
                cout << "Congratulations! All the non-mined cells opened successfully\nYou won!\n>>>>> Game Over! <<<<<\n";
                running = false;
            }
        } else {
            askPosition(r, c);
            Grid copy = visible;
            copy[r][c] = countNear(answer, r, c);
            cout << "Displaying the surrounding of (" << r << "," << c << "):\n";
            printGrid(copy);
            cout << "Around (" << r << "," << c << ") you have " << copy[r][c] << " bomb(s)\n";
        }
    }
    return 0;
}

void askPosition(int &r, int &c) {
    cout << "Give the coordinates: ";
    cin >> r >> c;
    while (r < 0 || r >= height || c < 0 || c >= width) {
        cout << "It is out of range. Please give a valid coordinates: ";
        cin >> r >> c;
    }
}

char countNear(const Grid &grid, int r, int c) {
    char digit = '0';
    if (r > 0 && grid[r - 1][c] == BOMB) digit += 1;
    if (r < height - 1 && grid[r + 1][c] == BOMB) digit += 1;
    if (c > 0 && grid[r][c - 1] == BOMB) digit += 1;
    if (c < width - 1 && grid[r][c + 1] == BOMB) digit += 1;
    if (r > 0 && c > 0 && grid[r - 1][c - 1] == BOMB) digit += 1;
    if (r > 0 && c < width - 1 && grid[r - 1][c + 1] == BOMB) digit += 1;
    if (r < height - 1 && c > 0 && grid[r + 1][c - 1] == BOMB) digit += 1;
    if (r < height - 1 && c < width - 1 && grid[r + 1][c + 1] == BOMB) digit += 1;
    return digit;
}

void printGrid(const Grid &grid) {
    for (int r = 0; r < height; ++r) {
        for (int c = 0; c < width; ++c) cout << grid[r][c] << "\t";
        cout << "\n";
    }
}
