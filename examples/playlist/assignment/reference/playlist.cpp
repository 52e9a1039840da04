#include "playlist.h"

#include <iostream>

Playlist::~Playlist() {
    while (Song* song = first) {
        first = song->next;
        delete song;
    }
}

void Playlist::add(const std::string& title, int seconds) {
    Song** end = &first;
    while (*end) end = &(*end)->next;
    *end = new Song{title, seconds, nullptr};
    std::cout << "Added " << title << " to the playlist.\n";
}

void Playlist::remove(const std::string& title) {
    for (Song** link = &first; *link; link = &(*link)->next) {
        if ((*link)->title == title) {
            Song* song = *link;
            *link = song->next;
            delete song;
            std::cout << "Removed " << title << ".\n";
            return;
        }
    }
    std::cout << "There is no song called " << title << ".\n";
}

void Playlist::reverse() {
    Song* reversed = nullptr;
    while (Song* song = first) {
        first = song->next;
        song->next = reversed;
        reversed = song;
    }
    first = reversed;
}

void Playlist::show() const {
    int number = 0, total = 0;
    for (const Song* song = first; song; song = song->next) {
        std::cout << ++number << ". " << song->title << " (" << song->seconds << " s)\n";
        total += song->seconds;
    }
    std::cout << "Total length: " << total << " s\n";
}
