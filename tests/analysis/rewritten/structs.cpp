/* Pelin Aksungur
   my minesweeper */
#include <vector>
#include <iostream>
#include <string>
#include "randgen.h"

struct Kare { int komsu; bool bomba; bool acik; };

void ciz(const std::vector<std::vector<Kare>>& t, int px, int py) {
  int a = 0;
  while (a < (int)t.size()) {
    for (int b = 0; b < (int)t[a].size(); ++b) {
      if (a == px && b == py) { std::cout << t[a][b].komsu; }
      else if (t[a][b].acik == false) { std::cout << "X"; }
      else if (t[a][b].bomba == true) { std::cout << "B"; }
      else { std::cout << char('0' + t[a][b].komsu); }
      std::cout << "\t";
    }
    std::cout << "\n";
    a += 1;
  }
}

void hepsiniCiz(std::vector<std::vector<Kare>> t) {
  for (int a = 0; a < t.size(); ++a) {
    for (int b = 0; b < t[a].size(); ++b) { t[a][b].acik = true; }
  }
  ciz(t, -1, -1);
}

void koordinat(int& x, int& y, int n, int m) {
  std::cout << "Give the coordinates: ";
  std::cin >> x;
  std::cin >> y;
  while (x < 0 || y < 0 || n <= x || m <= y) {
    std::cout << "It is out of range. Please give a valid coordinates: ";
    std::cin >> x;
    std::cin >> y;
  }
}

bool ac(std::vector<std::vector<Kare>>& t, int x, int y, int& kalan) {
  Kare& k = t[x][y];
  if (k.acik == false && k.bomba == false) { kalan = kalan - 1; }
  k.acik = true;
  std::cout << "Opening cell (" << x << "," << y << "):\n";
  ciz(t, -1, -1);
  if (k.bomba) {
    std::cout << "Unfortunately, you stepped on a mine\nArrangement of mines:\n";
    hepsiniCiz(t);
    std::cout << ">>>>> Game Over! <<<<<\n";
    return true;
  } else if (0 == kalan) {
    std::cout << "Congratulations! All the non-mined cells opened successfully\nYou won!\n>>>>> Game Over! <<<<<\n";
    return true;
  }
  return false;
}

void say(std::vector<std::vector<Kare>>& t, int n, int m) {
  int a, b, toplam;
  for (a = 0; n > a; ++a)
    for (b = 0; m > b; ++b) {
      toplam = 0;
      for (int u = a - 1; u <= a + 1; ++u)
        for (int v = b - 1; v <= b + 1; ++v) {
          if (u == a && v == b) { continue; }
          if (u >= 0 && v >= 0 && u < n && v < m && t[u][v].bomba) { toplam += 1; }
        }
      t[a][b].komsu = toplam;
    }
}

void yerlestir(std::vector<std::vector<Kare>>& t, int n, int m, int adet) {
  RandGen zar;
  int konan = 0;
  while (adet > konan) {
    int a = zar.RandInt(n), b = zar.RandInt(m);
    if (t[a][b].bomba == false) { konan++; t[a][b].bomba = true; }
  }
}

int secim() {
  std::cout << "Press:\n1. If you want to find out the surrounding of a cell\n2. If you want to open the cell\n3. If you want to exit.\n";
  std::string s;
  std::cin >> s;
  while (s != "1" && s != "2" && s != "3") {
    std::cout << "Your input is wrong. Please select one of the options: 1, 2 or 3.\n";
    std::cin >> s;
  }
  return s[0] - '0';
}

int bombaSayisi(int hepsi) {
  int adet;
  std::cout << "How many bombs: ";
  std::cin >> adet;
  while (adet < 1 || adet >= hepsi) {
    if (adet <= 0) { std::cout << "The number of bombs could not be less than one. Please give the number of bombs again: "; }
    else { std::cout << "The number of bombs can not be greater than the whole number of cells minus one. Please give the number of bombs again: "; }
    std::cin >> adet;
  }
  return adet;
}

int main() {
  std::cout << "Welcome to my game!\n";
  int n, m, x, y;
  bool bitti = false;
  std::cout << "Give the dimensions of the matrix: ";
  std::cin >> n >> m;
  Kare bos = {0, false, false};
  std::vector<std::vector<Kare>> t(n, std::vector<Kare>(m, bos));
  int adet = bombaSayisi(n * m);
  int kalan = n * m - adet;
  yerlestir(t, n, m, adet);
  say(t, n, m);
  ciz(t, -1, -1);
  while (bitti == false) {
    switch (secim()) {
      case 1:
        koordinat(x, y, n, m);
        std::cout << "Displaying the surrounding of (" << x << "," << y << "):\n";
        ciz(t, x, y);
        std::cout << "Around (" << x << "," << y << ") you have " << t[x][y].komsu << " bomb(s)\n";
        break;
      case 2:
        koordinat(x, y, n, m);
        bitti = ac(t, x, y, kalan);
        break;
      default:
        std::cout << "Program exiting ...\n";
        bitti = true;
    }
  }
}
