// Dilek Sonmezer
#ifndef PLAYLIST
#define PLAYLIST
#include <string>

struct Sarki { std::string ad; int sure; Sarki* sonraki; };

class Playlist {
public:
	Playlist() : bas(nullptr) {}
	~Playlist();
	void add(const std::string& ad, int sure);
	void remove(const std::string& ad);
	void show() const;
	// TODO reverse
private:
	Sarki* bas;
};
#endif
