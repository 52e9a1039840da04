// Zeynep Uzunel - 30127 - HW1
#include <iostream>
#include <string>
#include <vector>
#include "randgen.h"
using namespace std;

// prints the matrix that the user sees
void display(vector<vector<char>> & mat)
{
	int i = 0;
	while (i < mat.size())
	{
		int j = 0;
		while (j < mat[0].size())
		{
			cout << " " << mat[i][j] << " ";
			j++;
		}
		cout << endl;
		i++;
	}
	cout << endl;
}

// 1 if there is a bomb, 0 if there is none or the cell does not exist
int bombAt(vector<vector<char>> & mat, int r, int c)
{
	if (r == -1 || c == -1 || r == mat.size() || c == mat[0].size())
		return 0;
	else if (mat[r][c] == 'B')
		return 1;
	else
		return 0;
}

// adds up the line above, the line below and the two sides
int neighborBombs(vector<vector<char>> & mat, int r, int c)
{
	int above = bombAt(mat, r - 1, c - 1) + bombAt(mat, r - 1, c) + bombAt(mat, r - 1, c + 1);
	int below = bombAt(mat, r + 1, c - 1) + bombAt(mat, r + 1, c) + bombAt(mat, r + 1, c + 1);
	int sides = bombAt(mat, r, c - 1) + bombAt(mat, r, c + 1);
	return above + below + sides;
}

// puts the bombs, then the numbers
void fillHidden(vector<vector<char>> & mat, int bombCount)
{
	RandGen gen;
	int lastRow = mat.size() - 1, lastCol = mat[0].size() - 1;
	while (bombCount != 0)
	{
		char & spot = mat[gen.RandInt(0, lastRow)][gen.RandInt(0, lastCol)];
		if (spot != 'B')
			bombCount = bombCount - 1;
		spot = 'B';
	}
	for (int r = lastRow; r >= 0; r--)
		for (int c = lastCol; c >= 0; c--)
			if (bombAt(mat, r, c) == 0)
				mat[r][c] = 48 + neighborBombs(mat, r, c);
}

// input check for the coordinates
void takeCoordinates(int & r, int & c, int rowCount, int colCount)
{
	cout << "Give the coordinates: ";
	cin >> r >> c;
	bool rowFine = (r > -1 && r < rowCount), colFine = (c > -1 && c < colCount);
	while (!rowFine || !colFine)
	{
		cout << "It is out of range. Please give a valid coordinates: ";
		cin >> r >> c;
		rowFine = (r > -1 && r < rowCount);
		colFine = (c > -1 && c < colCount);
	}
}

// input check for the bombs
bool bombCountFine(int bombCount, int limit)
{
	if (bombCount > limit)
		cout << "The number of bombs can not be greater than the whole number of cells minus one. Please give the number of bombs again: ";
	if (bombCount < 1)
		cout << "The number of bombs could not be less than one. Please give the number of bombs again: ";
	return bombCount >= 1 && bombCount <= limit;
}

int main()
{
	int rowCount, colCount, bombCount, r, c, score = 0;
	string input = "";
	cout << "Give the dimensions of the matrix: ";
	cin >> rowCount >> colCount;
	cout << "How many bombs: ";
	do
	{
		cin >> bombCount;
	} while (!bombCountFine(bombCount, rowCount * colCount - 1));

	vector<vector<char>> hidden(rowCount, vector<char>(colCount, 'X'));
	vector<vector<char>> shown = hidden;
	fillHidden(hidden, bombCount);
	display(shown);

	bool needMenu = true;
	while (input != "3")
	{
		if (needMenu)
			cout << "Press:\n" << "1. If you want to find out the surrounding of a cell\n" << "2. If you want to open the cell\n" << "3. If you want to exit.\n";
		cin >> input;
		needMenu = (input == "1" || input == "2");
		if (needMenu)
			takeCoordinates(r, c, rowCount, colCount);
		else if (input != "3")
			cout << "Your input is wrong. Please select one of the options: 1, 2 or 3." << endl;

		if (input == "1") // show it once and close it
		{
			shown[r][c] = 48 + neighborBombs(hidden, r, c);
			cout << "Displaying the surrounding of (" << r << "," << c << "):" << endl;
			display(shown);
			cout << "Around (" << r << "," << c << ") you have " << shown[r][c] << " bomb(s)" << endl;
			shown[r][c] = 'X';
		}
		if (input == "2") // open it
		{
			shown[r][c] = hidden[r][c];
			score += 1;
			cout << "Opening cell (" << r << "," << c << "):" << endl;
			display(shown);
			if (bombAt(hidden, r, c) == 1)
			{
				cout << "Unfortunately, you stepped on a mine" << endl << "Arrangement of mines:" << endl;
				display(hidden);
				cout << ">>>>> Game Over! <<<<<" << endl;
				return 0;
			}
			else if (score + bombCount == rowCount * colCount)
			{
				cout << "Congratulations! All the non-mined cells opened successfully" << endl << "You won!" << endl;
				cout << ">>>>> Game Over! <<<<<" << endl;
				return 0;
			}
		}
	}
	cout << "Program exiting ..." << endl;
	return 0;
}
