// The instructor's main. Do not change it: yours is built with this one.
#include <iostream>
#include <string>

#include "playlist.h"

int main() {
    Playlist playlist;
    std::string command, title;
    while (std::cout << "Command (add, remove, show, quit): ", std::cin >> command) {
        if (command == "add") {
            int seconds;
            std::cin >> title >> seconds;
            playlist.add(title, seconds);
        } else if (command == "remove") {
            std::cin >> title;
            playlist.remove(title);
        } else if (command == "show") {
            playlist.show();
        } else if (command == "quit") {
            break;
        }
    }
    std::cout << "Goodbye.\n";
}
