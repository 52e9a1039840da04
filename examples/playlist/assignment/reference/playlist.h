#ifndef PLAYLIST_H
#define PLAYLIST_H

#include <string>

class Playlist {
public:
    ~Playlist();
    void add(const std::string& title, int seconds);
    void remove(const std::string& title);
    void reverse();
    void show() const;

private:
    struct Song {
        std::string title;
        int seconds;
        Song* next;
    };
    Song* first = nullptr;
};

#endif
