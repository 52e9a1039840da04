// Irem Cetinkol
#include "field.h"
#include <algorithm>
#include <iostream>
#include <iterator>
using namespace std;

MineField::MineField(int rowCount, int columnCount)
{
	myRows = rowCount;
	myColumns = columnCount;
	for (int k = 0; k < myRows; k++)
	{
		myMines.push_back(vector<bool>(myColumns, false));
		myFaces.push_back(vector<char>(myColumns, 'X'));
	}
}

bool MineField::addMine(int row, int column)
{
	bool wasEmpty = !mined(row, column);
	myMines[row][column] = true;
	return wasEmpty;
}

bool MineField::exists(int row, int column) const
{
	return !(row < 0 || myRows <= row || column < 0 || myColumns <= column);
}

bool MineField::mined(int row, int column) const
{
	return exists(row, column) && myMines[row][column];
}

// post: returns the number of mines in the 3x3 square around the cell
int MineField::clue(int row, int column) const
{
	int mines = 0;
	for (int line = row - 1; line != row + 2; line++)
		mines += mined(line, column - 1) + mined(line, column) + mined(line, column + 1);
	return mines;
}

char MineField::write(int row, int column, char symbol)
{
	swap(symbol, myFaces[row][column]);
	return symbol;
}

void MineField::uncover(int row, int column)
{
	write(row, column, mined(row, column) ? 'B' : '0' + clue(row, column));
}

void MineField::uncoverAll()
{
	for (int k = 0; k < myRows * myColumns; k++)
		uncover(k % myRows, k / myRows);
}

int MineField::covered() const
{
	int cells = 0;
	for (int k = 0; k < myRows; k++)
		cells += count(myFaces[k].begin(), myFaces[k].end(), 'X');
	return cells;
}

void MineField::print() const
{
	for (int k = 0; k < myRows; k++)
	{
		copy(myFaces[k].begin(), myFaces[k].end(), ostream_iterator<char>(cout, "  "));
		cout << endl;
	}
}
