// Irem Cetinkol
#ifndef FIELD_H
#define FIELD_H

#include <vector>

class MineField
{
public:
	MineField(int rowCount, int columnCount);
	bool addMine(int row, int column);      // false if there is one already
	bool exists(int row, int column) const;
	bool mined(int row, int column) const;
	int clue(int row, int column) const;
	char write(int row, int column, char symbol); // returns what was there
	void uncover(int row, int column);
	void uncoverAll();
	int covered() const;
	void print() const;

private:
	std::vector<std::vector<bool> > myMines;
	std::vector<std::vector<char> > myFaces;
	int myRows, myColumns;
};

#endif
