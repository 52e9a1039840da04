/*
 * Lena Petrova
 * Minesweeper. Empty areas open all at once, like the introduction describes.
 */
#include <iostream>
#include <queue>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

using Point = std::pair<int, int>;
using Grid = std::vector<std::vector<char>>;
using std::cin;
using std::cout;

struct Game {
    int height = 0;
    int width = 0;
    std::set<Point> mines;
    std::set<Point> revealed;

    bool has(Point p) const {
        return p.first >= 0 and p.second >= 0 and p.first < height and p.second < width;
    }

    std::vector<Point> neighbours(Point p) const {
        std::vector<Point> list;
        for (int down : {-1, 0, 1})
            for (int across : {-1, 0, 1}) {
                Point other{p.first + down, p.second + across};
                if (other != p and has(other)) list.push_back(other);
            }
        return list;
    }

    char digit(Point p) const {
        char value = '0';
        for (Point other : neighbours(p)) value += mines.count(other);
        return value;
    }

    // Breadth-first search through the zeros
    void reveal(Point start) {
        std::queue<Point> waiting;
        for (waiting.push(start); not waiting.empty(); waiting.pop()) {
            Point p = waiting.front();
            if (revealed.insert(p).second and not mines.count(p) and digit(p) == '0')
                for (Point other : neighbours(p)) waiting.push(other);
        }
    }

    void print(Point hint = {-1, -1}) const {
        Grid grid(height, std::vector<char>(width, 'X'));
        for (Point p : revealed) grid[p.first][p.second] = mines.count(p) ? 'B' : digit(p);
        if (has(hint)) grid[hint.first][hint.second] = digit(hint);
        for (auto& cells : grid) cout << std::string(cells.begin(), cells.end()) << std::endl;
    }
};

std::string label(Point p) {
    return "(" + std::to_string(p.first) + "," + std::to_string(p.second) + ")";
}

void prepare(Game& game) {
    cout << "Give the dimensions of the matrix: ";
    cin >> game.height >> game.width;
    cout << "How many bombs: ";
    int amount;
    for (cin >> amount; amount < 1 or amount >= game.height * game.width; cin >> amount) {
        cout << "The number of bombs "
             << (amount < 1 ? "could not be less than one"
                            : "can not be greater than the whole number of cells minus one")
             << ". Please give the number of bombs again: ";
    }
    // A set ignores repeats, so there is never a second mine in a cell
    std::mt19937 twister{std::random_device{}()};
    std::uniform_int_distribution<> anyRow(0, game.height - 1), anyColumn(0, game.width - 1);
    while (static_cast<int>(game.mines.size()) != amount)
        game.mines.insert({anyRow(twister), anyColumn(twister)});
}

// Plays one turn and tells whether there is another
bool turn(Game& game) {
    cout << R"(Press:
1. If you want to find out the surrounding of a cell
2. If you want to open the cell
3. If you want to exit.
)";
    const std::set<std::string> allowed{"1", "2", "3"};
    std::string command;
    for (cin >> command; not allowed.count(command); cin >> command)
        cout << "Your input is wrong. Please select one of the options: 1, 2 or 3.\n";
    if (command == "3") {
        cout << "Program exiting ...\n";
        return false;
    }

    Point p;
    cout << "Give the coordinates: ";
    for (cin >> p.first >> p.second; not game.has(p); cin >> p.first >> p.second)
        cout << "It is out of range. Please give a valid coordinates: ";
    if (command == "1") {
        cout << "Displaying the surrounding of " + label(p) + ":\n";
        game.print(p);
        cout << "Around " + label(p) + " you have " + game.digit(p) + " bomb(s)\n";
        return true;
    }

    game.reveal(p);
    cout << "Opening cell " + label(p) + ":\n";
    game.print();
    if (game.mines.count(p)) {
        cout << "Unfortunately, you stepped on a mine\nArrangement of mines:\n";
        for (int n = 0; n < game.height * game.width; ++n)
            game.revealed.emplace(n / game.width, n % game.width);
        game.print();
    } else if (int(game.revealed.size() + game.mines.size()) < game.height * game.width) {
        return true;
    } else {
        cout << "Congratulations! All the non-mined cells opened successfully\nYou won!\n";
    }
    cout << ">>>>> Game Over! <<<<<\n";
    return false;
}

int main() {
    Game game;
    prepare(game);
    game.print();
    while (turn(game)) {
    }
}
