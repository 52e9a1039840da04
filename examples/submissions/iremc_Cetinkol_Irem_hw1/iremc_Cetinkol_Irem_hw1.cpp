// Irem Cetinkol, 29560
// The board is in field.h and field.cpp; this file talks to the player.
#include <iostream>
#include <sstream>
#include <string>
#include "field.h"
#include "randgen.h"
using namespace std;

// post: returns a number between 1 and largest
int PromptMines(const string & prompt, int largest)
{
	int reply;
	cout << prompt;
	cin >> reply;
	if (reply > largest)
		return PromptMines("The number of bombs can not be greater than the whole number of cells minus one. Please give the number of bombs again: ", largest);
	if (reply <= 0)
		return PromptMines("The number of bombs could not be less than one. Please give the number of bombs again: ", largest);
	return reply;
}

// post: row and column are on the field; returns them as text
string PromptCell(const string & prompt, const MineField & field, int & row, int & column)
{
	cout << prompt;
	cin >> row >> column;
	if (!field.exists(row, column))
		return PromptCell("It is out of range. Please give a valid coordinates: ", field, row, column);
	ostringstream text;
	text << "(" << row << "," << column << ")";
	return text.str();
}

void FirstOption(MineField & field)
{
	int row, column;
	string cell = PromptCell("Give the coordinates: ", field, row, column);
	char old = field.write(row, column, '0' + field.clue(row, column));
	cout << "Displaying the surrounding of " << cell << ":" << endl;
	field.print();
	field.write(row, column, old);
	cout << "Around " << cell << " you have " << field.clue(row, column) << " bomb(s)" << endl;
}

// post: returns true if the game is finished
bool SecondOption(MineField & field, int nrMines)
{
	int row, column;
	string cell = PromptCell("Give the coordinates: ", field, row, column);
	field.uncover(row, column);
	cout << "Opening cell " << cell << ":" << endl;
	field.print();
	if (field.mined(row, column))
	{
		field.uncoverAll();
		cout << "Unfortunately, you stepped on a mine" << endl << "Arrangement of mines:" << endl;
		field.print();
	}
	else if (field.covered() == nrMines)
		cout << "Congratulations! All the non-mined cells opened successfully" << endl << "You won!" << endl;
	return field.covered() <= nrMines;
}

int main()
{
	int rowCount, columnCount;
	cout << "Give the dimensions of the matrix: ";
	cin >> rowCount >> columnCount;
	const int nrMines = PromptMines("How many bombs: ", rowCount * columnCount - 1);
	MineField field(rowCount, columnCount);
	RandGen chance;
	for (int added = 0; added < nrMines; )
		added += field.addMine(chance.RandInt(rowCount), chance.RandInt(columnCount));
	field.print();

	string option;
	do
	{
		cout << "Press:" << endl
		     << "1. If you want to find out the surrounding of a cell" << endl
		     << "2. If you want to open the cell" << endl
		     << "3. If you want to exit." << endl;
		cin >> option;
		if (option == "3")
		{
			cout << "Program exiting ..." << endl;
			return 0;
		}
		if (option == "1")
			FirstOption(field);
		else if (option != "2")
			cout << "Your input is wrong. Please select one of the options: 1, 2 or 3." << endl;
	} while (option != "2" || !SecondOption(field, nrMines));
	cout << ">>>>> Game Over! <<<<<" << endl;
	return 0;
}
