#include <iostream>
#include <string>
#include <utility>
using namespace std;
class Board
{
public:
	Board(int s);
	~Board();
	static bool checkSize(int s);
	bool inside(int row, int col) const { return row >= 0 && row < size && col >= 0 && col < size; }
	bool isFree(int row, int col) const { return grid[row][col] == '.'; }
	bool isFull() const { return howMany('.') == 0; }
	int howMany(char symbol) const;
	int place(int row, int col, char symbol);
	void display() const;
private:
	int flip(int row, int col, char symbol);
	void border() const { cout << "  +" << string(size * 2 + 1, '-') << "+" << endl; }
	char** grid;
	int size;
};
Board::Board(int s)
{
	size = s;
	grid = new char*[size];
	for (int i = 0; i < size; i++)
	{
		grid[i] = new char[size];
		for (int j = 0; j < size; j++) grid[i][j] = '.';
	}
}
Board::~Board()
{
	for (int i = 0; i < size; i++) delete[] grid[i];
	delete[] grid;
}

bool Board::checkSize(int s)
{
	if (s >= 3 && s <= 6) return true;
	cout << s << " is not a valid size." << endl;
	return false;
}

int Board::howMany(char symbol) const
{
	int total = 0;
	for (int i = 0; i < size * size; i++)
		if (grid[i / size][i % size] == symbol) total++;
	return total;
}

int Board::flip(int row, int col, char symbol)
{
	if (!inside(row, col) || isFree(row, col) || grid[row][col] == symbol) return 0;
	grid[row][col] = symbol;
	return 1;
}

int Board::place(int row, int col, char symbol)
{
	grid[row][col] = symbol;
	int taken = flip(row - 1, col, symbol) + flip(row + 1, col, symbol);
	taken += flip(row, col - 1, symbol) + flip(row, col + 1, symbol);
	return taken;
}

void Board::display() const
{
	cout << "    ";
	for (int j = 1; j <= size; j++) cout << j << " ";
	cout << endl;
	border();
	for (int i = 0; i < size; i++)
	{
		cout << i + 1 << " | ";
		for (int j = 0; j < size; j++) cout << grid[i][j] << " ";
		cout << "|" << endl;
	}
	border();
}

class Player
{
public:
	Player(Board& b, string n, char s) : board(b), name(n), symbol(s) {}
	int score() const { return board.howMany(symbol); }
	bool takeTurn()
	{
		int row = 0, col = 0;
		cout << name << " (" << symbol << "), enter a row and a column (0 0 to stop): ";
		cin >> row >> col;
		if (row == 0 && col == 0)
		{
			cout << name << " has stopped the game." << endl;
			return false;
		}
		if (!board.inside(row - 1, col - 1))
		{
			cout << "Invalid move! The cell (" << row << "," << col << ") is outside of the board." << endl;
			return takeTurn();
		}
		if (!board.isFree(row - 1, col - 1))
		{
			cout << "Invalid move! The cell (" << row << "," << col << ") is already occupied." << endl;
			return takeTurn();
		}
		int captured = board.place(row - 1, col - 1, symbol);
		cout << name << " placed a stone on (" << row << "," << col << ")." << endl;
		if (captured > 0) cout << name << " captured " << captured << " stone(s) of the oponent!" << endl;
		return true;
	}
	void showScores(const Player& rival) const
	{
		cout << "Scores: " << name << " " << score() << " - " << rival.name << " " << rival.score() << endl;
		cout << "Empty cells left: " << board.howMany('.') << endl << endl;
	}
	void announceResult(const Player& rival) const
	{
		cout << "=========== GAME OVER ===========" << endl;
		int diff = score() - rival.score();
		if (diff > 0) cout << name << " wins the game by " << diff << " stone(s). Congratulations!" << endl;
		else if (diff < 0) cout << rival.name << " wins the game by " << -diff << " stone(s). Congratulations!" << endl;
		else cout << "It's a tie, both players have " << score() << " stone(s)." << endl;
	}
private:
	Board& board;
	string name;
	char symbol;
};

// ---- main is given with the homework: do not change it ----
int main()
{
    int size;
    string name1, name2;
    cout << "Welcome to the game of TAKEOVER!" << endl;
    cout << "Enter the size of the board (3-6): ";
    while (cin >> size && !Board::checkSize(size))
        cout << "Enter the size of the board again: ";
    cout << "Enter the name of the first player: ";
    cin >> name1;
    cout << "Enter the name of the second player: ";
    cin >> name2;
    Board board(size);
    Player one(board, name1, 'X'), two(board, name2, 'O');
    Player *current = &one, *other = &two;
    board.display();
    while (!board.isFull() && current->takeTurn())
    {
        board.display();
        one.showScores(two);
        swap(current, other);
    }
    one.announceResult(two);
    return 0;
}
