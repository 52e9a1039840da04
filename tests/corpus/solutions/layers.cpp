/* Baran Tekeli, homework 1
 * Three char matrices: where the mines are, the counts, and what the player sees.
 * All input is read a line at a time. */
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

using Matrix = vector<vector<char>>;

int height, width;

string nextLine() {
	string line;
	getline(cin >> ws, line);
	return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

void readPair(int& first, int& second) {
	istringstream words(nextLine());
	words >> first;
	if (!(words >> second))
		second = stoi(nextLine());
}

void show(const Matrix& matrix) {
	for (const vector<char>& line : matrix) {
		for (char symbol : line)
			cout << symbol << '\t';
		cout << '\n';
	}
}

int readMineCount() {
	cout << "How many bombs: ";
	while (true) {
		int wanted = stoi(nextLine());
		if (wanted > height * width - 1) {
			cout << "The number of bombs can not be greater than the whole number of cells minus one. Please give the number of bombs again: ";
		} else if (wanted < 1) {
			cout << "The number of bombs could not be less than one. Please give the number of bombs again: ";
		} else {
			return wanted;
		}
	}
}

void scatter(Matrix& mines, int amount) {
	for (int k = 0; k < amount; k++) {
		int x, y;
		do {
			x = rand() % width;
			y = rand() % height;
		} while (mines[y][x] == 'B');
		mines[y][x] = 'B';
	}
}

char countAt(const Matrix& mines, int y, int x) {
	bool up = y > 0;
	bool down = y < height - 1;
	bool left = x > 0;
	bool right = x < width - 1;
	int sum = 0;
	if (up && mines[y - 1][x] == 'B') sum++;
	if (down && mines[y + 1][x] == 'B') sum++;
	if (left && mines[y][x - 1] == 'B') sum++;
	if (right && mines[y][x + 1] == 'B') sum++;
	if (up && left && mines[y - 1][x - 1] == 'B') sum++;
	if (up && right && mines[y - 1][x + 1] == 'B') sum++;
	if (down && left && mines[y + 1][x - 1] == 'B') sum++;
	if (down && right && mines[y + 1][x + 1] == 'B') sum++;
	return '0' + sum;
}

// Mines as B and every other cell as its count
Matrix solved(const Matrix& mines, const Matrix& counts) {
	Matrix result = counts;
	for (int i = 0; i < height; i++)
		for (int j = 0; j < width; j++)
			if (mines[i][j] == 'B')
				result[i][j] = 'B';
	return result;
}

bool inside(int y, int x) {
	return y >= 0 && x >= 0 && y < height && x < width;
}

void readCell(int& y, int& x) {
	cout << "Give the coordinates: ";
	readPair(y, x);
	while (!inside(y, x)) {
		cout << "It is out of range. Please give a valid coordinates: ";
		readPair(y, x);
	}
}

const char COVERED = 'X';

bool cleared(const Matrix& mines, const Matrix& visible) {
	for (int a = 0; a < height; a++)
		for (int b = 0; b < width; b++)
			if (mines[a][b] != 'B' && visible[a][b] == COVERED)
				return false;
	return true;
}

void lookAround(Matrix& visible, const Matrix& counts) {
	int y, x;
	readCell(y, x); // cell to look at
	char before = visible[y][x];
	visible[y][x] = counts[y][x];
	cout << "Displaying the surrounding of (" << y << "," << x << "):\n";
	show(visible);
	cout << "Around (" << y << "," << x << ") you have " << counts[y][x] << " bomb(s)\n";
	visible[y][x] = before;
}

// false once the game is over
bool dig(Matrix& visible, const Matrix& mines, const Matrix& counts) {
	int y, x;
	readCell(y, x); // cell to open
	bool boom = mines[y][x] == 'B';
	visible[y][x] = boom ? 'B' : counts[y][x];
	cout << "Opening cell (" << y << "," << x << "):\n";
	show(visible); // with the new cell
	if (boom) {
		cout << "Unfortunately, you stepped on a mine\n";
		cout << "Arrangement of mines:\n";
		show(solved(mines, counts));
	} else if (cleared(mines, visible)) {
		cout << "Congratulations! All the non-mined cells opened successfully\n";
		cout << "You won!\n";
	} else {
		return true;
	}
	cout << ">>>>> Game Over! <<<<<" << endl;
	return false;
}

const string MENU =
	"Press:\n"
	"1. If you want to find out the surrounding of a cell\n"
	"2. If you want to open the cell\n"
	"3. If you want to exit.\n";

int main() {
	srand(time(NULL));
	cout << "Give the dimensions of the matrix: ";
	readPair(height, width);
	int mineCount = readMineCount();

	Matrix mines(height, vector<char>(width, '.'));
	Matrix counts(height, vector<char>(width, '0'));
	Matrix visible(height, vector<char>(width, COVERED));
	scatter(mines, mineCount);
	for (int row = 0; row < height; row++)
		for (int col = 0; col < width; col++)
			counts[row][col] = countAt(mines, row, col);
	show(visible); // at the start

	bool playing = true;
	cout << MENU; // first turn
	while (playing) {
		string option = nextLine();
		if (option == "1") {
			lookAround(visible, counts);
		} else if (option == "2") {
			playing = dig(visible, mines, counts);
		} else if (option == "3") {
			cout << "Program exiting ..." << endl;
			playing = false;
		} else {
			cout << "Your input is wrong. Please select one of the options: 1, 2 or 3.\n";
			continue;
		}
		if (playing)
			cout << MENU;
	}
	return 0;
}
