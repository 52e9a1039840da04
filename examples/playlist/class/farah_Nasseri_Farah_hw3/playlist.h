/* Farah Nasseri, homework 3 */
#ifndef FARAH_PLAYLIST_H
#define FARAH_PLAYLIST_H
#include <string>

struct Item {
    char title[64];
    int duration;
    Item* link;
};

class Playlist {
private:
    Item* start = 0;
    int size = 0;
    Item* at(int index) const;
public:
    ~Playlist();
    void add(std::string title, int duration);
    void remove(std::string title);
    void reverse();
    void show() const;
};
#endif
