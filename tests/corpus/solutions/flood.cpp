// Author: Nadia Haddadi
// Minesweeper as a class. Opening a 0 also opens its neighbours, as in the real game.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <random>
#include <string>
#include <vector>

class Board {
public:
  Board(int rows, int cols)
      : rows_(rows), cols_(cols), mine_(rows, std::vector<bool>(cols)),
        open_(rows, std::vector<bool>(cols)) {}

  void layMines(int count) {
    std::vector<int> order(rows_ * cols_);
    std::iota(order.begin(), order.end(), 0);
    std::random_device device;
    std::mt19937 engine(device());
    std::shuffle(order.begin(), order.end(), engine);
    for (int k = 0; k < count; ++k) {
      mine_.at(order[k] / cols_).at(order[k] % cols_) = true;
    }
    mines_ = count;
  }

  bool contains(int r, int c) const { return 0 <= r && r < rows_ && 0 <= c && c < cols_; }

  bool isMine(int r, int c) const { return mine_.at(r).at(c); }

  int around(int r, int c) const {
    int found = 0;
    for (int i = std::max(r - 1, 0); i <= std::min(r + 1, rows_ - 1); ++i) {
      for (int j = std::max(c - 1, 0); j <= std::min(c + 1, cols_ - 1); ++j) {
        found += isMine(i, j);
      }
    }
    return found - isMine(r, c);
  }

  void open(int r, int c) {
    if (open_.at(r).at(c)) return;
    open_[r][c] = true;
    if (isMine(r, c)) return;
    ++opened_;
    if (around(r, c) != 0) return;
    for (int dr = -1; dr <= 1; ++dr) {
      for (int dc = -1; dc <= 1; ++dc) {
        if (contains(r + dr, c + dc)) open(r + dr, c + dc);
      }
    }
  }

  bool won() const { return opened_ + mines_ == rows_ * cols_; }

  std::vector<std::string> picture(bool everything) const {
    std::vector<std::string> lines(rows_, std::string(cols_, 'X'));
    for (int r = 0; r < rows_; ++r) {
      for (int c = 0; c < cols_; ++c) {
        if (everything || open_[r][c]) {
          lines[r][c] = isMine(r, c) ? 'B' : '0' + around(r, c);
        }
      }
    }
    return lines;
  }

private:
  int rows_;
  int cols_;
  int mines_ = 0;
  int opened_ = 0;
  std::vector<std::vector<bool>> mine_;
  std::vector<std::vector<bool>> open_;
};

enum class Action { Peek, Open, Quit };

struct Position {
  int row;
  int col;
};

std::ostream &operator<<(std::ostream &out, Position at) {
  return out << '(' << at.row << ',' << at.col << ')';
}

void draw(const std::vector<std::string> &lines) {
  std::cout << '\n';
  for (const auto &line : lines) {
    for (char cell : line) std::cout << "  " << cell;
    std::cout << "\n\n";
  }
}

int askMines(int cells) {
  int count = 0;
  std::cout << "How many bombs: ";
  std::cin >> count;
  while (count <= 0 || count >= cells) {
    std::cout << (count < 1 ? "The number of bombs could not be less than one."
                            : "The number of bombs can not be greater than the whole number of cells minus one.")
              << " Please give the number of bombs again: ";
    std::cin >> count;
  }
  return count;
}

Action askAction() {
  std::cout << "Press:\n"
            << "1. If you want to find out the surrounding of a cell\n"
            << "2. If you want to open the cell\n"
            << "3. If you want to exit.\n";
  for (;;) {
    int number = 0;
    if (!(std::cin >> number)) {
      std::cin.clear();
      std::cin.ignore(10000, '\n');
    }
    switch (number) {
    case 1: return Action::Peek;
    case 2: return Action::Open;
    case 3: return Action::Quit;
    }
    std::cout << "Your input is wrong. Please select one of the options: 1, 2 or 3.\n";
  }
}

Position askPosition(const Board &board) {
  Position at{};
  std::cout << "Give the coordinates: ";
  std::cin >> at.row >> at.col;
  while (!board.contains(at.row, at.col)) {
    std::cout << "It is out of range. Please give a valid coordinates: ";
    std::cin >> at.row >> at.col;
  }
  return at;
}

void peek(Board &board, Position at) {
  auto view = board.picture(false);
  int count = board.around(at.row, at.col);
  view.at(at.row).at(at.col) = '0' + count;
  std::cout << "Displaying the surrounding of " << at << ":\n";
  draw(view);
  std::cout << "Around " << at << " you have " << count << " bomb(s)\n";
}

// Whether the move ended the game.
bool step(Board &board, Position at) {
  board.open(at.row, at.col);
  std::cout << "Opening cell " << at << ":\n";
  draw(board.picture(false)); // the result of the move
  if (board.isMine(at.row, at.col)) {
    std::cout << "Unfortunately, you stepped on a mine\n";
    std::cout << "Arrangement of mines:\n";
    draw(board.picture(true));
    return true;
  }
  if (board.won()) {
    std::cout << "Congratulations! All the non-mined cells opened successfully\n";
    std::cout << "You won!\n";
    return true;
  }
  return false;
}

int main() {
  int rows = 0, cols = 0;
  std::cout << "Give the dimensions of the matrix: ";
  std::cin >> rows >> cols;
  Board board(rows, cols);
  board.layMines(askMines(rows * cols));
  draw(board.picture(false)); // nothing open yet

  for (;;) {
    Action action = askAction();
    if (action == Action::Quit) {
      std::cout << "Program exiting ...\n";
      break;
    }
    Position at = askPosition(board);
    if (action == Action::Peek) {
      peek(board, at);
    } else if (step(board, at)) {
      std::cout << ">>>>> Game Over! <<<<<\n";
      break;
    }
  }
  return 0;
}
