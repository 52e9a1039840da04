// Author: Sarp Unalan
#include <iostream>
#include <string>
#include <vector>
#include "strutils.h"
#include "randgen.h"
using namespace std;

typedef vector<vector<int>> Numbers;
typedef vector<vector<string>> Texts;

// prints the board
void draw(Texts &view, int height, int width) {
    for (int r = 0; r < height; ++r) {
        for (int c = 0; c < width; ++c) {
            cout << view[r][c] << " ";
        }
        cout << "\n";
    }
}

// puts the mines
void scatter(Numbers &mines, Numbers &hints, int height, int width, int total) {
    RandGen rng;
    for (int k = 0; k < total; ++k) {
        int spot = rng.RandInt(height * width);
        int r = spot / width, c = spot % width;
        if (mines[r][c] == 1) {
            k -= 1;
            continue;
        }
        mines[r][c] = 1;
        if (c > 0) { hints[r][c - 1] += 1; }
        if (c + 1 < width) { hints[r][c + 1] += 1; }
        if (r + 1 < height) {
            hints[r + 1][c] += 1;
            if (c > 0) { hints[r + 1][c - 1] += 1; }
            if (c + 1 < width) { hints[r + 1][c + 1] += 1; }
        }
        if (r > 0) {
            hints[r - 1][c] += 1;
            if (c > 0) { hints[r - 1][c - 1] += 1; }
            if (c + 1 < width) { hints[r - 1][c + 1] += 1; }
        }
    }
}

void readCell(int &r, int &c, int height, int width) {
    cout << "Give the coordinates: ";
    cin >> r >> c;
    while (r < 0 || c < 0 || r > height - 1 || c > width - 1) {
        cout << "It is out of range. Please give a valid coordinates: ";
        cin >> r >> c;
    }
}

int main() {
    int height, width, total, r, c, done = 0;
    string pick;
    cout << "Give the dimensions of the matrix: ";
    cin >> height >> width;
    Texts view(height, vector<string>(width, "X"));
    Numbers mines(height, vector<int>(width, 0)), hints(height, vector<int>(width, 0));
    vector<vector<bool>> seen(height, vector<bool>(width, false));
    cout << "How many bombs: ";
    cin >> total;
    while (!(total > 0 && total < height * width)) {
        if (total >= height * width)
            cout << "The number of bombs can not be greater than the whole number of cells minus one. ";
        else
            cout << "The number of bombs could not be less than one. ";
        cout << "Please give the number of bombs again: ";
        cin >> total;
    }
    scatter(mines, hints, height, width, total);
    draw(view, height, width);
    for (;;) {
        cout << "Press:\n1. If you want to find out the surrounding of a cell\n";
        cout << "2. If you want to open the cell\n3. If you want to exit.\n";
        cin >> pick;
        while (!(pick == "1" || pick == "2" || pick == "3")) {
            cout << "Your input is wrong. Please select one of the options: 1, 2 or 3.\n";
            cin >> pick;
        }
        if (pick == "3") {
            cout << "Program exiting ...\n";
            return 0;
        }
        readCell(r, c, height, width);
        if (pick == "1") {
            view[r][c] = itoa(hints[r][c]);
            cout << "Displaying the surrounding of (" << r << "," << c << "):\n";
            draw(view, height, width);
            cout << "Around (" << r << "," << c << ") you have " << hints[r][c] << " bomb(s)\n";
            if (seen[r][c] == false) view[r][c] = "X";
        } else {
            if (mines[r][c] == 1) view[r][c] = "B";
            else {
                view[r][c] = itoa(hints[r][c]);
                if (seen[r][c] == false) done += 1;
                seen[r][c] = true;
            }
            cout << "Opening cell (" << r << "," << c << "):\n";
            draw(view, height, width);
            if (mines[r][c]) {
                cout << "Unfortunately, you stepped on a mine\nArrangement of mines:\n";
                for (int i = 0; i < height; ++i) {
                    for (int j = 0; j < width; ++j) {
                        if (mines[i][j] == 1) cout << "B ";
                        else cout << hints[i][j] << " ";
                    }
                    cout << "\n";
                }
                cout << ">>>>> Game Over! <<<<<\n";
                return 0;
            }
            if (done == height * width - total) {
                cout << "Congratulations! All the non-mined cells opened successfully\nYou won!\n";
                cout << ">>>>> Game Over! <<<<<\n";
                return 0;
            }
        }
    }
}
