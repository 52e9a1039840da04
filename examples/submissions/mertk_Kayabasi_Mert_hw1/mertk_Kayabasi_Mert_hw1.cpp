// ConsoleApplication3.cpp
// Mert Kayabasi 28871

#include "stdafx.h"
#include <iostream>
#include <vector>
#include <string>
#include <windows.h>
#include "randgen.h"
#include "strutils.h"
using namespace std;

struct kutu {
	char value;   // 'B' or ' '
	int komsu;    // bombs in the neighborhood
	bool acik;
	kutu() : value(' '), komsu(0), acik(false) {}
};

enum mode { NORMAL, ALL };
vector<vector<kutu>> tarla;
int satir = 0, sutun = 0;

bool outOfRange(int a, int b) {
	return (a < 0) || (a > satir - 1) || (b < 0) || (b > sutun - 1);
}

void increase(int a, int b) {
	if (outOfRange(a, b) == false)
		tarla[a][b].komsu += 1;
}

void putBomb() {
	RandGen rnd;
	int b = rnd.RandInt(1, sutun) - 1;
	int a = rnd.RandInt(1, satir) - 1;
	if (tarla[a][b].value == 'B') {
		putBomb(); // already full, try again
		return;
	}
	tarla[a][b].value = 'B';
	increase(a - 1, b - 1); increase(a - 1, b); increase(a - 1, b + 1);
	increase(a, b - 1);                         increase(a, b + 1);
	increase(a + 1, b - 1); increase(a + 1, b); increase(a + 1, b + 1);
}

void Print(mode m, kutu * special = NULL) {
	for (auto & line : tarla) {
		for (auto & k : line) {
			string text = "X";
			if (m == ALL || k.acik) text = (k.value == 'B') ? "B" : itoa(k.komsu);
			if (&k == special) text = itoa(k.komsu);
			cout << text << "\t";
		}
		cout << "\n" << endl;
	}
}

int closedCount() {
	int result = satir * sutun;
	for (auto & line : tarla)
		for (auto & k : line)
			if (k.acik) result--;
	return result;
}

int main()
{
	cout << "Give the dimensions of the matrix: ";
	cin >> satir;
	cin >> sutun;
	tarla.resize(satir);
	for (int i = 0; i < satir; i++) tarla[i].resize(sutun);

	int bomba = 0;
	bool ok = false;
	cout << "How many bombs: ";
	while (ok == false) {
		cin >> bomba;
		if (bomba < 1) cout << "The number of bombs could not be less than one. Please give the number of bombs again: ";
		else if (bomba > satir * sutun - 1) cout << "The number of bombs can not be greater than the whole number of cells minus one. Please give the number of bombs again: ";
		else ok = true;
	}
	for (int i = 1; i <= bomba; i++) putBomb();
	Print(NORMAL);

	string secim, durum = "playing";
	while (durum == "playing") {
		cout << "Press:" << endl << "1. If you want to find out the surrounding of a cell" << endl;
		cout << "2. If you want to open the cell" << endl << "3. If you want to exit." << endl;
		cin >> secim;
		if (secim == "1" || secim == "2") {
			int a = -1, b = -1;
			for (int deneme = 0; outOfRange(a, b); deneme++) {
				cout << (deneme == 0 ? "Give the coordinates: " : "It is out of range. Please give a valid coordinates: ");
				cin >> a >> b;
			}
			kutu * chosen = &tarla[a][b];
			if (secim == "2") {
				chosen->acik = true;
				cout << "Opening cell (" + itoa(a) + "," + itoa(b) + "):" << endl;
				Print(NORMAL);
				if (chosen->value == 'B') durum = "lost";
				else if (closedCount() == bomba) durum = "won";
			}
			else {
				cout << "Displaying the surrounding of (" + itoa(a) + "," + itoa(b) + "):" << endl;
				Print(NORMAL, chosen);
				cout << "Around (" + itoa(a) + "," + itoa(b) + ") you have " << chosen->komsu << " bomb(s)" << endl;
			}
		}
		else if (secim == "3") durum = "exit";
		else cout << "Your input is wrong. Please select one of the options: 1, 2 or 3." << endl;
	}

	if (durum == "lost") {
		cout << "Unfortunately, you stepped on a mine" << endl << "Arrangement of mines:" << endl;
		Print(ALL);
	}
	if (durum == "won") cout << "Congratulations! All the non-mined cells opened successfully" << endl << "You won!" << endl;
	cout << (durum == "exit" ? "Program exiting ..." : ">>>>> Game Over! <<<<<") << endl;
	Sleep(200);
	system("pause");
	return 0;
}
