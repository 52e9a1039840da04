#include <iostream>
#include <string>
#include <utility>
using namespace std;

class Board {
    int n;
    char cell[6][6];
public:
    Board(int size) : n(size) { for (auto &row : cell) for (char &c : row) c = '.'; }
    static bool checkSize(int s) {
        if (s < 3 || s > 6) cout << s << " is not a valid size." << endl;
        return s >= 3 && s <= 6;
    }
    char at(int r, int c) const { return r < 1 || c < 1 || r > n || c > n ? 0 : cell[r - 1][c - 1]; }
    void set(int r, int c, char s) { cell[r - 1][c - 1] = s; }
    int count(char s) const {
        int k = 0;
        for (int r = 1; r <= n; r++) for (int c = 1; c <= n; c++) k += at(r, c) == s;
        return k;
    }
    bool isFull() const { return count('.') == 0; }
    void display() const {
        string edge = "  +" + string(2 * n + 1, '-') + "+";
        cout << endl << "   ";
        for (int c = 1; c <= n; c++) cout << " " << c;
        cout << endl << edge << endl;
        for (int r = 1; r <= n; r++) {
            cout << r << " |";
            for (int c = 1; c <= n; c++) cout << " " << at(r, c);
            cout << " |" << endl;
        }
        cout << edge << endl;
    }
};

class Player {
    Board &b;
    string name;
    char sym;
public:
    Player(Board &board, string n, char s) : b(board), name(n), sym(s) {}
    bool takeTurn() {
        int r, c;
        while (true) {
            cout << name << " (" << sym << "), enter a row and a column (0 0 to stop): ";
            if (!(cin >> r >> c)) return false;
            if (r == 0 && c == 0) { cout << name << " has stopped the game." << endl; return false; }
            if (!b.at(r, c)) cout << "Invalid move! The cell (" << r << "," << c << ") is outside of the board." << endl;
            else if (b.at(r, c) != '.') cout << "Invalid move! The cell (" << r << "," << c << ") is already occupied." << endl;
            else break;
        }
        b.set(r, c, sym);
        int d[] = {0, 1, 0, -1, 0}, k = 0;
        for (int i = 0; i < 4; i++)
            if (b.at(r + d[i], c + d[i + 1]) == (sym == 'X' ? 'O' : 'X')) { b.set(r + d[i], c + d[i + 1], sym); k++; }
        cout << name << " placed a stone on (" << r << "," << c << ")." << endl;
        if (k) cout << name << " captured " << k << " stone(s) of the oponent!" << endl;
        return true;
    }
    void showScores(const Player &o) const {
        cout << "Scores: " << name << " " << b.count(sym) << " - " << o.name << " " << b.count(o.sym) << endl;
        cout << "Empty cells left: " << b.count('.') << endl;
    }
    void announceResult(const Player &o) const {
        int x = b.count(sym), y = b.count(o.sym);
        cout << "=========== GAME OVER ===========" << endl;
        if (x == y) cout << "It's a tie, both players have " << x << " stone(s)." << endl;
        else cout << (x > y ? name : o.name) << " wins the game by " << (x > y ? x - y : y - x) << " stone(s). Congratulations!" << endl;
    }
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
