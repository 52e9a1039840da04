/* Can Bozdemir
   Minesweeper project */
#include <iostream>
#include <string>
#include <vector>
#include "randgen.h"
using namespace std;

/* validation */
bool checkMines(int mines, int most) {
  if (mines > most)
    cout << "The number of bombs can not be greater than the whole number of cells minus one. Please give the number of bombs again: ";
  if (mines < 1)
    cout << "The number of bombs could not be less than one. Please give the number of bombs again: ";
  return mines >= 1 && mines <= most;
}

/* reads y and x */
void readPosition(int &y, int &x, int N, int M) {
  cout << "Give the coordinates: ";
  cin >> y >> x;
  bool okY = (y > -1 && y < N), okX = (x > -1 && x < M);
  while (!okY || !okX) {
    cout << "It is out of range. Please give a valid coordinates: ";
    cin >> y >> x;
    okY = (y > -1 && y < N);
    okX = (x > -1 && x < M);
  }
}

/* mine test */
int hasMine(vector<vector<char>> &grid, int y, int x) {
  if (y == -1 || x == -1 || y == grid.size() || x == grid[0].size())
    return 0;
  else if (grid[y][x] == 'B')
    return 1;
  else
    return 0;
}

/* how many mines touch y,x */
int countAdjacent(vector<vector<char>> &grid, int y, int x) {
  int top = hasMine(grid, y - 1, x - 1) + hasMine(grid, y - 1, x) + hasMine(grid, y - 1, x + 1);
  int bottom = hasMine(grid, y + 1, x - 1) + hasMine(grid, y + 1, x) + hasMine(grid, y + 1, x + 1);
  int middle = hasMine(grid, y, x - 1) + hasMine(grid, y, x + 1);
  return top + bottom + middle;
}

/* random generation */
void generate_field(vector<vector<char>> &grid, int mines) {
  RandGen rg;
  int maxY = grid.size() - 1, maxX = grid[0].size() - 1;
  while (mines != 0) {
    char & place = grid[rg.RandInt(0, maxY)][rg.RandInt(0, maxX)];
    if (place != 'B')
      mines = mines - 1;
    place = 'B';
  }
  for (int y = maxY; y >= 0; y--)
    for (int x = maxX; x >= 0; x--)
      if (hasMine(grid, y, x) == 0)
        grid[y][x] = 48 + countAdjacent(grid, y, x);
}

/* draws the game */
void printBoard(vector<vector<char>> &grid) {
  int k = 0;
  while (k < grid.size()) {
    int l = 0;
    while (l < grid[0].size()) {
      cout << " " << grid[k][l] << " ";
      l++;
    }
    cout << endl;
    k++;
  }
  cout << endl;
}

/* game loop */
int main() {
  int N, M, mines, y, x, moves = 0;
  string sel = "";
  cout << "Give the dimensions of the matrix: ";
  cin >> N >> M;
  cout << "How many bombs: ";
  do {
    cin >> mines;
  } while (!checkMines(mines, N * M - 1));

  vector<vector<char>> secret(N, vector<char>(M, 'X'));
  vector<vector<char>> user = secret;
  generate_field(secret, mines);
  printBoard(user);

  bool flag = true;
  while (sel != "3") {
    if (flag)
      cout << "Press:\n" << "1. If you want to find out the surrounding of a cell\n" << "2. If you want to open the cell\n" << "3. If you want to exit.\n";
    cin >> sel;
    flag = (sel == "1" || sel == "2");
    if (flag)
      readPosition(y, x, N, M);
    else if (sel != "3")
      cout << "Your input is wrong. Please select one of the options: 1, 2 or 3." << endl;

    if (sel == "1") {
      user[y][x] = 48 + countAdjacent(secret, y, x);
      cout << "Displaying the surrounding of (" << y << "," << x << "):" << endl;
      printBoard(user);
      cout << "Around (" << y << "," << x << ") you have " << user[y][x] << " bomb(s)" << endl;
      user[y][x] = 'X';
    }
    if (sel == "2") {
      user[y][x] = secret[y][x];
      moves += 1;
      cout << "Opening cell (" << y << "," << x << "):" << endl;
      printBoard(user);
      if (hasMine(secret, y, x) == 1) {
        cout << "Unfortunately, you stepped on a mine" << endl << "Arrangement of mines:" << endl;
        printBoard(secret);
        cout << ">>>>> Game Over! <<<<<" << endl;
        return 0;
      }
      else if (moves + mines == N * M) {
        cout << "Congratulations! All the non-mined cells opened successfully" << endl << "You won!" << endl;
        cout << ">>>>> Game Over! <<<<<" << endl;
        return 0;
      }
    }
  }
  cout << "Program exiting ..." << endl;
  return 0;
}
