// Kerem Dalkiran
#include <iostream>
#include <string>
#include <vector>
#include "randgen.h"
using namespace std;

struct cell {
    bool isMine;
    bool isOpen;
    int count;
};

void print(vector<vector<cell>> &mat) {
    for (int i = 0; i < mat.size(); i++) {
        for (int j = 0; j < mat[i].size(); j++) {
            if (mat[i][j].isOpen && mat[i][j].isMine) cout << "B ";
            else if (mat[i][j].isOpen) cout << mat[i][j].count << " ";
            else cout << "X ";
        }
        cout << endl;
    }
}

int neighbours(vector<vector<cell>> &mat, int x, int y, int rows, int cols) {
    int count = 0;
    for (int i = x - 1; i <= x + 1; i++) {
        for (int j = y - 1; j <= y + 1; j++) {
            if (i >= 0 && i < rows && j >= 0 && j < cols) {
                if (mat[i][j].isMine && !(i == x && j == y)) count++;
            }
        }
    }
    return count;
}

bool won(vector<vector<cell>> &mat) {
    for (int i = 0; i < mat.size(); i++)
        for (int j = 0; j < mat[i].size(); j++)
            if (!mat[i][j].isMine && !mat[i][j].isOpen) return false;
    return true;
}

int main() {
    int rows, cols, mines;
    cout << "Give the dimensions of the matrix: ";
    cin >> rows >> cols;
    vector<vector<cell>> mat(rows, vector<cell>(cols));
    cout << "How many bombs: ";
    cin >> mines;
    while (mines <= 0 || mines >= rows * cols) {
        if (mines <= 0) cout << "The number of bombs could not be less than one. Please give the number of bombs again: ";
        else cout << "The number of bombs can not be greater than the whole number of cells minus one. Please give the number of bombs again: ";
        cin >> mines;
    }
    RandGen gen;
    int placed = 0;
    while (placed < mines) {
        int x = gen.RandInt(0, rows - 1);
        int y = gen.RandInt(0, cols - 1);
        if (mat[x][y].isMine == false) {
            mat[x][y].isMine = true;
            placed++;
        }
    }
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < cols; j++)
            mat[i][j].count = neighbours(mat, i, j, rows, cols);
    print(mat);
    while (true) {
        string choice;
        cout << "Press:\n1. If you want to find out the surrounding of a cell\n2. If you want to open the cell\n3. If you want to exit.\n";
        cin >> choice;
        while (choice != "1" && choice != "2" && choice != "3") {
            cout << "Your input is wrong. Please select one of the options: 1, 2 or 3.\n";
            cin >> choice;
        }
        if (choice == "3") {
            cout << "Program exiting ...\n";
            return 0;
        }
        int x, y;
        cout << "Give the coordinates: ";
        cin >> x >> y;
        while (x < 0 || x >= rows || y < 0 || y >= cols) {
            cout << "It is out of range. Please give a valid coordinates: ";
            cin >> x >> y;
        }
        if (choice == "1") {
            cell old = mat[x][y];
            mat[x][y].isOpen = true;
            mat[x][y].isMine = false;
            cout << "Displaying the surrounding of (" << x << "," << y << "):\n";
            print(mat);
            mat[x][y] = old;
            cout << "Around (" << x << "," << y << ") you have " << old.count << " bomb(s)\n";
            continue;
        }
        mat[x][y].isOpen = true;
        cout << "Opening cell (" << x << "," << y << "):\n";
        print(mat);
        if (mat[x][y].isMine) {
            cout << "Unfortunately, you stepped on a mine\nArrangement of mines:\n";
            for (int i = 0; i < rows; i++)
                for (int j = 0; j < cols; j++) mat[i][j].isOpen = true;
            print(mat);
            break;
        }
        if (won(mat)) {
            cout << "Congratulations! All the non-mined cells opened successfully\nYou won!\n";
            break;
        }
    }
    cout << ">>>>> Game Over! <<<<<\n";
    return 0;
}
