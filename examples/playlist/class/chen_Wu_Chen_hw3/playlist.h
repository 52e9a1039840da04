// Chen Wu
#pragma once
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

class Playlist {
    std::vector<std::pair<std::string, int>> songs_;

public:
    void add(std::string title, int seconds) {
        songs_.emplace_back(title, seconds);
        std::cout << "Added " + title + " to the playlist.\n";
    }
    void remove(std::string title) {
        auto it = std::find_if(songs_.begin(), songs_.end(), [&](auto& s) { return s.first == title; });
        if (it == songs_.end()) {
            std::cout << "There is no song called " + title + ".\n";
            return;
        }
        songs_.erase(it);
        std::cout << "Removed " + title + ".\n";
    }
    void reverse() { std::reverse(songs_.begin(), songs_.end()); }
    void show() const {
        int place = 1, total = 0;
        for (auto& [title, seconds] : songs_) {
            std::cout << place++ << ". " << title << " (" << seconds << " s)\n";
            total += seconds;
        }
        std::cout << "Total length: " << total << " s\n";
    }
};
