// Selin Karaduman - CS204 Homework 1
// Minesweeper on one matrix of structs. Counts are worked out once, before the game.
#include <iostream>
#include <string>
#include <vector>
#include "randgen.h"

using namespace std;

struct Cell
{
    bool mine;
    bool opened;
    int around;
};

typedef vector<vector<Cell> > Field;

int askBombs(int cells)
{
    int bombs;
    cout << "How many bombs: ";
    cin >> bombs;
    while (bombs < 1 || bombs >= cells)
    {
        if (bombs <= 0)
            cout << "The number of bombs could not be less than one. ";
        else
            cout << "The number of bombs can not be greater than the whole number of cells minus one. ";
        cout << "Please give the number of bombs again: ";
        cin >> bombs;
    }
    return bombs;
}

void placeMines(Field & field, int rows, int cols, int bombs)
{
    int placed = 0;
    while (placed < bombs)
    {
        RandGen generator;
        int r = generator.RandInt(0, rows - 1);
        int c = generator.RandInt(0, cols - 1);
        if (!field[r][c].mine)
        {
            field[r][c].mine = true;
            placed++;
        }
    }
}

void countNeighbours(Field & field, int rows, int cols)
{
    for (int r = 0; r < rows; r++)
    {
        for (int c = 0; c < cols; c++)
        {
            int total = 0;
            for (int i = r - 1; i <= r + 1; i++)
            {
                for (int j = c - 1; j <= c + 1; j++)
                {
                    if (i == r && j == c)
                        continue;
                    if (i >= 0 && i < rows && j >= 0 && j < cols && field[i][j].mine)
                        total++;
                }
            }
            field[r][c].around = total;
        }
    }
}

// The cell at (peekRow, peekCol) shows its count; pass -1 for no such cell.
void printField(const Field & field, int peekRow, int peekCol)
{
    for (int r = 0; r < (int)field.size(); r++)
    {
        for (int c = 0; c < (int)field[r].size(); c++)
        {
            const Cell & cell = field[r][c];
            if (r == peekRow && c == peekCol)
                cout << cell.around;
            else if (!cell.opened)
                cout << 'X';
            else if (cell.mine)
                cout << 'B';
            else
                cout << char('0' + cell.around);
            cout << " ";
        }
        cout << endl;
    }
}

void printArrangement(Field field)
{
    for (unsigned int i = 0; i < field.size(); i++)
        for (unsigned int j = 0; j < field[i].size(); j++)
            field[i][j].opened = true;
    printField(field, -1, -1);
}

void printMenu()
{
    cout << "Press:" << endl;
    cout << "1. If you want to find out the surrounding of a cell" << endl;
    cout << "2. If you want to open the cell" << endl;
    cout << "3. If you want to exit." << endl;
}

int askChoice()
{
    string choice;
    cin >> choice;
    while (choice != "1" && choice != "2" && choice != "3")
    {
        cout << "Your input is wrong. Please select one of the options: 1, 2 or 3." << endl;
        cin >> choice;
    }
    return choice[0] - '0';
}

void askCell(int rows, int cols, int & row, int & col)
{
    cout << "Give the coordinates: ";
    cin >> row >> col;
    while (row < 0 || col < 0 || row >= rows || col >= cols)
    {
        cout << "It is out of range. Please give a valid coordinates: ";
        cin >> row >> col;
    }
}

void peek(Field & field, int row, int col)
{
    cout << "Displaying the surrounding of (" << row << "," << col << "):" << endl;
    printField(field, row, col);
    cout << "Around (" << row << "," << col << ") you have " << field[row][col].around << " bomb(s)" << endl;
}

// Returns true when the game has ended.
bool openCell(Field & field, int row, int col, int & safeLeft)
{
    Cell & target = field[row][col];
    if (!target.opened && !target.mine)
        safeLeft--;
    target.opened = true;
    cout << "Opening cell (" << row << "," << col << "):" << endl;
    printField(field, -1, -1); // after the move
    if (target.mine)
    {
        cout << "Unfortunately, you stepped on a mine" << endl;
        cout << "Arrangement of mines:" << endl;
        printArrangement(field);
        cout << ">>>>> Game Over! <<<<<" << endl; // lost
        return true;
    }
    if (safeLeft == 0)
    {
        cout << "Congratulations! All the non-mined cells opened successfully" << endl;
        cout << "You won!" << endl;
        cout << ">>>>> Game Over! <<<<<" << endl; // won
        return true;
    }
    return false;
}

int main()
{
    int rows, cols;
    cout << "Give the dimensions of the matrix: ";
    cin >> rows >> cols;
    Cell blank = {false, false, 0};
    Field field(rows, vector<Cell>(cols, blank));

    int bombs = askBombs(rows * cols);
    placeMines(field, rows, cols, bombs);
    countNeighbours(field, rows, cols);
    printField(field, -1, -1); // all covered

    int safeLeft = rows * cols - bombs;
    bool over = false;
    while (!over)
    {
        printMenu();
        int choice = askChoice();
        int row, col;
        if (choice == 1)
        {
            askCell(rows, cols, row, col);
            peek(field, row, col);
        }
        else if (choice == 2)
        {
            askCell(rows, cols, row, col);
            over = openCell(field, row, col, safeLeft);
        }
        else
        {
            cout << "Program exiting ..." << endl;
            over = true;
        }
    }
    return 0;
}
