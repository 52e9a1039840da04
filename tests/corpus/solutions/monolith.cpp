// Ece Yalcinkaya 29114
// hw1 minesweeper
#include <iostream>
#include <iomanip>
#include <string>
#include <vector>
#include "randgen.h"
#include "strutils.h"
using namespace std;

int main()
{
	int row, col, nrMines;
	cout << "Give the dimensions of the matrix: ";
	cin >> row >> col;
	cout << "How many bombs: ";
	cin >> nrMines;
	while (!(0 < nrMines && nrMines < row * col))
	{
		if (nrMines >= row * col)
		{
			cout << "The number of bombs can not be greater than the whole number of cells minus one. Please give the number of bombs again: ";
		}
		else
		{
			cout << "The number of bombs could not be less than one. Please give the number of bombs again: ";
		}
		cin >> nrMines;
	}

	vector<vector<int>> bomb(row, vector<int>(col, 0));
	vector<vector<int>> number(row, vector<int>(col, 0));
	vector<vector<string>> screen(row, vector<string>(col, "X"));
	vector<vector<bool>> isOpen(row, vector<bool>(col, false));

	// every bomb adds one to the cells around it
	RandGen dice;
	for (int m = 0; m < nrMines; m++)
	{
		int place = dice.RandInt(row * col);
		int br = place / col;
		int bc = place % col;
		if (bomb[br][bc] == 1)
		{
			m--;
			continue;
		}
		bomb[br][bc] = 1;
		if (br > 0)
		{
			number[br - 1][bc]++;
			if (bc > 0) number[br - 1][bc - 1]++;
			if (bc + 1 < col) number[br - 1][bc + 1]++;
		}
		if (br + 1 < row)
		{
			number[br + 1][bc]++;
			if (bc > 0) number[br + 1][bc - 1]++;
			if (bc + 1 < col) number[br + 1][bc + 1]++;
		}
		if (bc > 0) number[br][bc - 1]++;
		if (bc + 1 < col) number[br][bc + 1]++;
	}

	// first board
	for (int i = 0; i < row; i++)
	{
		for (int j = 0; j < col; j++)
			cout << setw(4) << screen[i][j];
		cout << endl;
	}

	int openedCells = 0;
	while (true)
	{
		cout << endl << "Press:" << endl
			<< "1. If you want to find out the surrounding of a cell" << endl
			<< "2. If you want to open the cell" << endl
			<< "3. If you want to exit." << endl;
		string answer;
		cin >> answer;
		while (!(answer == "1" || answer == "2" || answer == "3"))
		{
			cout << "Your input is wrong. Please select one of the options: 1, 2 or 3." << endl;
			cin >> answer;
		}

		if (answer == "3")
		{
			cout << "Program exiting ..." << endl;
			break;
		}

		if (atoi(answer) == 1)
		{
			int p, q;
			cout << "Give the coordinates: "; // to display
			cin >> p >> q;
			while (p < 0 || q < 0 || p > row - 1 || q > col - 1)
			{
				cout << "It is out of range. Please give a valid coordinates: ";
				cin >> p >> q;
			}
			screen[p][q] = itoa(number[p][q]);
			cout << "Displaying the surrounding of (" << p << "," << q << "):" << endl;
			for (int a = 0; a < row; a++)
			{
				for (int b = 0; b < col; b++)
					cout << setw(4) << screen[a][b];
				cout << endl;
			}
			cout << "Around (" << p << "," << q << ") you have " << number[p][q] << " bomb(s)" << endl;
			if (!isOpen[p][q])
				screen[p][q] = "X";
		}
		else
		{
			int x, y;
			cout << "Give the coordinates: "; // to open
			cin >> x >> y;
			while (x < 0 || y < 0 || x >= row || y >= col)
			{
				cout << "It is out of range. Please give a valid coordinates: ";
				cin >> x >> y;
			}
			if (bomb[x][y] == 1)
			{
				screen[x][y] = "B";
			}
			else
			{
				screen[x][y] = itoa(number[x][y]);
				if (!isOpen[x][y])
					openedCells++;
				isOpen[x][y] = true;
			}
			cout << "Opening cell (" << x << "," << y << "):" << endl;
			for (int s = 0; s < row; s++)
			{
				for (int t = 0; t < col; t++)
					cout << setw(4) << screen[s][t];
				cout << endl;
			}

			if (bomb[x][y])
			{
				cout << "Unfortunately, you stepped on a mine" << endl;
				cout << "Arrangement of mines:" << endl;
				for (int u = 0; u < row; u++)
				{
					for (int v = 0; v < col; v++)
					{
						if (bomb[u][v] == 1)
							cout << setw(4) << "B";
						else
							cout << setw(4) << number[u][v];
					}
					cout << endl;
				}
				cout << ">>>>> Game Over! <<<<<" << endl; // lose
				break;
			}
			if (openedCells == row * col - nrMines)
			{
				cout << "Congratulations! All the non-mined cells opened successfully" << endl;
				cout << "You won!" << endl;
				cout << ">>>>> Game Over! <<<<<" << endl; // win
				break;
			}
		}
	}
	return 0;
}
