// Onur Bayindir, ran out of time
#include <iostream>
#include <vector>
#include "randgen.h"
using namespace std;

void display(vector<vector<char>> board, int rows, int cols)
{
  for (int i = 0; i < rows; i++)
  {
    for (int j = 0; j < cols; j++)
      cout << board[i][j] << "  ";
    cout << endl;
  }
}

int main()
{
  int rows, cols, bombs;
  cout << "Give the dimensions of the matrix: ";
  cin >> rows >> cols;
  cout << "How many bombs: ";
  cin >> bombs;
  while (bombs <= 0 || bombs >= rows * cols)
  {
    cout << "Please give the number of bombs again: ";
    cin >> bombs;
  }
  vector<vector<char>> board(rows, vector<char>(cols, 'X'));
  display(board, rows, cols);
  RandGen random;
  for (int i = 0; i < bombs; i++)
  {
    int x = random.RandInt(0, rows - 1);
    int y = random.RandInt(0, cols - 1);
    board[x][y] = 'B';
  }
  return 0;
}
