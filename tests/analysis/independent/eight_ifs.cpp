// Ilayda Serbest
#include <iostream>
#include <string>
#include <vector>
#include "randgen.h"
using namespace std;

void Show(const vector<vector<char>> &v, int row, int col)
{
	for (int i = 0; i < row; i++)
	{
		for (int j = 0; j < col; j++)
		{
			cout << v[i][j] << " ";
		}
		cout << endl;
	}
}

char Around(const vector<vector<char>> &v, int i, int j, int row, int col)
{
	char n = '0';
	if (i > 0 && j > 0 && v[i - 1][j - 1] == 'B') n++;
	if (i > 0 && v[i - 1][j] == 'B') n++;
	if (i > 0 && j < col - 1 && v[i - 1][j + 1] == 'B') n++;
	if (j > 0 && v[i][j - 1] == 'B') n++;
	if (j < col - 1 && v[i][j + 1] == 'B') n++;
	if (i < row - 1 && j > 0 && v[i + 1][j - 1] == 'B') n++;
	if (i < row - 1 && v[i + 1][j] == 'B') n++;
	if (i < row - 1 && j < col - 1 && v[i + 1][j + 1] == 'B') n++;
	return n;
}

void Coordinates(int &x, int &y, int row, int col)
{
	cout << "Give the coordinates: ";
	cin >> x >> y;
	while (x < 0 || x >= row || y < 0 || y >= col)
	{
		cout << "It is out of range. Please give a valid coordinates: ";
		cin >> x >> y;
	}
}

int main()
{
	int row, col, nrMines, x, y, opened = 0;
	cout << "Give the dimensions of the matrix: ";
	cin >> row >> col;
	cout << "How many bombs: ";
	cin >> nrMines;
	while (nrMines <= 0 || nrMines >= row * col)
	{
		if (nrMines <= 0)
			cout << "The number of bombs could not be less than one. Please give the number of bombs again: ";
		else
			cout << "The number of bombs can not be greater than the whole number of cells minus one. Please give the number of bombs again: ";
		cin >> nrMines;
	}
	vector<vector<char>> real(row, vector<char>(col, '0'));
	vector<vector<char>> user(row, vector<char>(col, 'X'));
	RandGen r;
	for (int k = 0; k < nrMines;)
	{
		x = r.RandInt(0, row - 1);
		y = r.RandInt(0, col - 1);
		if (real[x][y] != 'B')
		{
			real[x][y] = 'B';
			k++;
		}
	}
	for (int i = 0; i < row; i++)
	{
		for (int j = 0; j < col; j++)
		{
			if (real[i][j] != 'B')
				real[i][j] = Around(real, i, j, row, col);
		}
	}
	Show(user, row, col);
	bool playing = true;
	while (playing)
	{
		cout << "Press:" << endl << "1. If you want to find out the surrounding of a cell" << endl;
		cout << "2. If you want to open the cell" << endl << "3. If you want to exit." << endl;
		string option;
		cin >> option;
		while (option != "1" && option != "2" && option != "3")
		{
			cout << "Your input is wrong. Please select one of the options: 1, 2 or 3." << endl;
			cin >> option;
		}
		if (option == "1")
		{
			Coordinates(x, y, row, col);
			vector<vector<char>> temp = user;
			temp[x][y] = Around(real, x, y, row, col);
			cout << "Displaying the surrounding of (" << x << "," << y << "):" << endl;
			Show(temp, row, col);
			cout << "Around (" << x << "," << y << ") you have " << temp[x][y] << " bomb(s)" << endl;
		}
		else if (option == "2")
		{
			Coordinates(x, y, row, col);
			if (user[x][y] == 'X')
				opened++;
			user[x][y] = real[x][y];
			cout << "Opening cell (" << x << "," << y << "):" << endl;
			Show(user, row, col);
			if (real[x][y] == 'B')
			{
				cout << "Unfortunately, you stepped on a mine" << endl << "Arrangement of mines:" << endl;
				Show(real, row, col);
				cout << ">>>>> Game Over! <<<<<" << endl;
				playing = false;
			}
			else if (opened == row * col - nrMines)
			{
				cout << "Congratulations! All the non-mined cells opened successfully" << endl;
				cout << "You won!" << endl << ">>>>> Game Over! <<<<<" << endl;
				playing = false;
			}
		}
		else
		{
			cout << "Program exiting ..." << endl;
			playing = false;
		}
	}
	return 0;
}
