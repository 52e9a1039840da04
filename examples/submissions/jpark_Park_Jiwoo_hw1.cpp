// Jiwoo Park
// I changed the tiles to a struct just before the deadline, I hope it still works
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Tile { bool bomb = false; bool seen = false; };
using Row = vector<Tile>;

int hint(const vector<Row> &map, size_t y, size_t x) {
  int hints = map[y][x].bomb ? -1 : 0;
  for (size_t v = y ? y - 1 : 0; v < y + 2 && v < map.size(); ++v)
    for (size_t h = x ? x - 1 : 0; h < x + 2 && h < map[v].size(); ++h)
      hints += map[v][h].bomb;
  return hints;
}

void render(const vector<Row> &map, bool cheat, size_t hy = -1, size_t hx = -1) {
  for (size_t y = 0; y != map.size(); ++y, cout << endl)
    for (size_t x = 0; x != map[y].size(); ++x) {
      bool hinted = y == hy && x == hx;
      if (!hinted && !cheat && !map[y][x].seen) cout << "X ";
      else if (!hinted && map[y][x] == 'B') cout << "B ";
      else cout << hint(map, y, x) << " ";
    }
}

int main() {
  srand(time(nullptr));
  size_t ys, xs, y, x;
  long bombs;
  cout << "Give the dimensions of the matrix: ";
  cin >> ys >> xs;
  long safe = ys * xs;
  cout << "How many bombs: ";
  while (cin >> bombs, bombs < 1 || bombs >= safe) {
    if (bombs < 1) cout << "The number of bombs could not be less than one.";
    else cout << "The number of bombs can not be greater than the whole number of cells minus one.";
    cout << " Please give the number of bombs again: ";
  }
  vector<Row> map(ys, Row(xs));
  while (bombs) {
    Tile &tile = map[rand() % ys][rand() % xs];
    if (!tile.bomb) tile.bomb = true, --bombs, --safe;
  }
  render(map, false);

  while (safe) {
    cout << "Press:\n1. If you want to find out the surrounding of a cell\n";
    cout << "2. If you want to open the cell\n3. If you want to exit.\n";
    string pick;
    while (cin >> pick, pick != "3" && pick != "2" && pick != "1")
      cout << "Your input is wrong. Please select one of the options: 1, 2 or 3.\n";
    if (pick == "3") return cout << "Program exiting ...\n", 0;
    cout << "Give the coordinates: ";
    while (cin >> y >> x, y >= ys || x >= xs)
      cout << "It is out of range. Please give a valid coordinates: ";
    if (pick == "1") {
      cout << "Displaying the surrounding of (" << y << ',' << x << "):\n";
      render(map, false, y, x);
      cout << "Around (" << y << ',' << x << ") you have " << hint(map, y, x) << " bomb(s)\n";
    } else {
      bool fresh = !map[y][x].seen;
      map[y][x].seen = true;
      cout << "Opening cell (" << y << ',' << x << "):\n";
      render(map, false);
      if (map[y][x].bomb) break;
      safe -= fresh;
    }
  }
  if (safe) {
    cout << "Unfortunately, you stepped on a mine\nArrangement of mines:\n";
    render(map, true);
  } else {
    cout << "Congratulations! All the non-mined cells opened successfully\nYou won!\n";
  }
  cout << ">>>>> Game Over! <<<<<\n";
}
