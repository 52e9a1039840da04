#include "playlist.h"
#include <iostream>
using std::cout;
using std::string;

static Sarki* ekle(Sarki* s, const string& ad, int sure) {
	if (!s) return new Sarki{ ad, sure, nullptr };
	s->sonraki = ekle(s->sonraki, ad, sure);
	return s;
}

static bool sil(Sarki*& s, const string& ad) {
	if (!s) return false;
	if (s->ad != ad) return sil(s->sonraki, ad);
	Sarki* eski = s;
	s = s->sonraki;
	delete eski;
	return true;
}

static int yaz(const Sarki* s, int sira) {
	if (!s) return 0;
	cout << sira << ". " << s->ad << " (" << s->sure << " s)\n";
	return s->sure + yaz(s->sonraki, sira + 1);
}

Playlist::~Playlist() {
	while (bas) sil(bas, bas->ad);
}

void Playlist::add(const string& ad, int sure) {
	bas = ekle(bas, ad, sure);
	cout << "Added " << ad << " to the playlist.\n";
}

void Playlist::remove(const string& ad) {
	cout << (sil(bas, ad) ? "Removed " : "There is no song called ") << ad << ".\n";
}

void Playlist::show() const {
	int toplam = yaz(bas, 1);
	cout << "Total length: " << toplam << " s\n";
}
