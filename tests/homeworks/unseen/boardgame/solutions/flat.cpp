/* Takeover. The whole board is kept in one string, row after row. */
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
using namespace std;

enum Verdict { FINE, OUTSIDE, TAKEN };
const char BOS = '.';

class Board {
    int n;
    string cells;
  public:
    explicit Board(int boyut) : n(boyut), cells(boyut * boyut, BOS) {}

    static bool checkSize(int boyut) {
        bool bad = boyut < 3 or boyut > 6;
        if (bad) cout << boyut << " is not a valid size.\n";
        return not bad;
    }
    long tally(char c) const { return count(cells.begin(), cells.end(), c); }
    bool isFull() const { return cells.find(BOS) == string::npos; }

    Verdict judge(int r, int c) const {
        if (min(r, c) < 1 or max(r, c) > n) return OUTSIDE;
        return cells.at((r - 1) * n + c - 1) == BOS ? FINE : TAKEN;
    }
    void drop(int r, int c, char mine) {
        for (int k = 0; k < n * n; ++k) {
            int distance = abs(k / n + 1 - r) + abs(k % n + 1 - c);
            if (distance == 0 or (distance == 1 and cells[k] != BOS)) cells[k] = mine;
        }
    }
    void display() const {
        ostringstream out;
        string frame = "   +-";
        out << "\n     ";
        for (int k = 0; k < n; ++k) { out << k + 1 << ' '; frame += "--"; }
        frame += "+\n";
        out << '\n' << frame;
        for (int k = 0; k < n * n; ++k) {
            if (k % n == 0) out << ' ' << k / n + 1 << " | ";
            out << cells[k] << ' ';
            if (k % n == n - 1) out << "|\n";
        }
        cout << out.str() << frame << '\n';
    }
};

class Player {
    Board* tahta;
    string ad;
    char tas;
    static string spot(int r, int c) { return "(" + to_string(r) + "," + to_string(c) + ")"; }
    long points() const { return tahta->tally(tas); }
  public:
    Player(Board& b, const string& who, char mark) : tahta(&b), ad(who), tas(mark) {}

    bool takeTurn() {
        int r = 0, c = 0;
        for (Verdict v = OUTSIDE; v != FINE;) {
            cout << ad << " (" << tas << "), enter a row and a column (0 0 to stop):  " << flush;
            cin >> r >> c;
            if (!cin or (!r and !c)) {
                cout << '\n' << ad << " has stopped the game.\n";
                return false;
            }
            v = tahta->judge(r, c);
            if (v != FINE)
                cout << "Invalid move! The cell " << spot(r, c)
                     << (v == TAKEN ? " is already occupied.\n" : " is outside of the board.\n");
        }
        long before = points();
        tahta->drop(r, c, tas);
        long won = points() - before - 1;
        cout << ad << " placed a stone on " << spot(r, c) << ".\n";
        if (won != 0) cout << ad << " captured " << won << " stone(s) of the oponent!\n";
        return true;
    }
    void showScores(const Player& o) const {
        cout << "Scores:  " << ad << ' ' << points() << "  -  " << o.ad << ' ' << o.points() << '\n';
        cout << "Empty cells left: " << tahta->tally(BOS) << '\n';
    }
    void announceResult(const Player& o) const {
        const string bar(11, '=');
        cout << '\n' << bar << " GAME OVER " << bar << '\n';
        if (points() == o.points()) {
            cout << "It's a tie, both players have " << points() << " stone(s).\n";
            return;
        }
        const Player& best = points() > o.points() ? *this : o;
        long gap = labs(points() - o.points());
        cout << best.ad << " wins the game by " << gap << " stone(s). Congratulations!\n";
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
