// Deniz Ornek
// CS204 Homework 1: Minesweeper
#include <iostream>
#include <string>
#include <vector>
#include "randgen.h"
using namespace std;

typedef vector<vector<char>> CharMatrix;

// Prints a matrix, one row per line.
void printMatrix(const CharMatrix& matrix)
{
    for (size_t i = 0; i < matrix.size(); i++)
    {
        string line;
        for (size_t j = 0; j < matrix[i].size(); j++)
            line = line + matrix[i][j] + " ";
        cout << line << endl;
    }
}

bool isValid(const CharMatrix& matrix, int row, int col)
{
    if (row < 0 || row >= int(matrix.size()))
        return false;
    return col >= 0 && col < int(matrix[row].size());
}

// Number of bombs next to a cell, not counting the cell.
int surrounding(const CharMatrix& answer, int row, int col)
{
    int bombs = 0;
    for (int step = 0; step < 9; step++)
    {
        int nextRow = row + step / 3 - 1, nextCol = col + step % 3 - 1;
        if (step != 4 && isValid(answer, nextRow, nextCol) && answer[nextRow][nextCol] == 'B')
            bombs++;
    }
    return bombs;
}

// Builds the finished board. Cells are taken out of a list so that none is picked twice.
CharMatrix makeAnswer(int rows, int cols, int nrMines)
{
    CharMatrix answer(rows, vector<char>(cols, ' '));
    vector<int> freeCells;
    for (int i = 0; i < rows * cols; i++)
        freeCells.push_back(i);
    RandGen random;
    while (nrMines-- > 0)
    {
        int pick = random.RandInt(int(freeCells.size()));
        answer[freeCells[pick] / cols][freeCells[pick] % cols] = 'B';
        freeCells.erase(freeCells.begin() + pick);
    }
    for (int cell : freeCells)
        answer[cell / cols][cell % cols] = char(surrounding(answer, cell / cols, cell % cols) + '0');
    return answer;
}

// Asks until the number of mines fits the board.
int getMines(int cellCount)
{
    string question = "How many bombs: ";
    const string again = " Please give the number of bombs again: ";
    int nrMines;
    do
    {
        cout << question;
        cin >> nrMines;
        if (nrMines > 0)
            question = "The number of bombs can not be greater than the whole number of cells minus one." + again;
        else
            question = "The number of bombs could not be less than one." + again;
    } while (nrMines <= 0 || cellCount <= nrMines);
    return nrMines;
}

// Asks until the cell is on the board, and returns it as "(row,col)".
string getCell(const CharMatrix& board, int& row, int& col)
{
    cout << "Give the coordinates: ";
    while (cin >> row >> col && !isValid(board, row, col))
        cout << "It is out of range. Please give a valid coordinates: ";
    return "(" + to_string(row) + "," + to_string(col) + ")";
}

// Shows the menu and asks until the choice is one of the three.
string getChoice()
{
    cout << "Press:\n1. If you want to find out the surrounding of a cell\n"
         << "2. If you want to open the cell\n3. If you want to exit.\n";
    string choice;
    while (cin >> choice && (choice.length() > 1 || choice < "1" || choice > "3"))
        cout << "Your input is wrong. Please select one of the options: 1, 2 or 3.\n";
    return choice;
}

void play(const CharMatrix& answer, CharMatrix& board, int remaining)
{
    for (string choice = getChoice(); choice != "3"; choice = getChoice())
    {
        int row, col;
        string name = getCell(board, row, col);
        if (choice == "1")
        {
            CharMatrix copy = board; // the real board does not change
            copy[row][col] = char(surrounding(answer, row, col) + '0');
            cout << "Displaying the surrounding of " << name << ":\n";
            printMatrix(copy);
            cout << "Around " << name << " you have " << copy[row][col] << " bomb(s)\n";
            continue;
        }
        remaining -= board[row][col] == 'X';
        board[row][col] = answer[row][col];
        cout << "Opening cell " << name << ":\n";
        printMatrix(board);
        if (board[row][col] == 'B')
        {
            cout << "Unfortunately, you stepped on a mine\nArrangement of mines:\n";
            printMatrix(answer);
            cout << ">>>>> Game Over! <<<<<\n";
            return;
        }
        if (remaining == 0)
        {
            cout << "Congratulations! All the non-mined cells opened successfully\nYou won!\n"
                 << ">>>>> Game Over! <<<<<\n";
            return;
        }
    }
    cout << "Program exiting ...\n";
}

int main()
{
    int rows, cols;
    cout << "Give the dimensions of the matrix: ";
    cin >> rows >> cols;
    int nrMines = getMines(rows * cols);
    CharMatrix board(rows, vector<char>(cols, 'X'));
    printMatrix(board);
    play(makeAnswer(rows, cols, nrMines), board, rows * cols - nrMines);
    return 0;
}
