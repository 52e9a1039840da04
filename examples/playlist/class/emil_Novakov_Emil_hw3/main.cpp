#include <iostream>
#include <string>
#include "playlist.h"
using namespace std;

int main() {
    string titles[50], word;
    int lengths[50], count = 0;
    while (true) {
        cout << "Command (add, remove, show, quit): ";
        if (!(cin >> word) || word == "quit") break;
        if (word == "add") {
            cin >> titles[count] >> lengths[count];
            cout << "Added " << titles[count++] << " to the playlist.\n";
        }
        if (word == "remove") {
            cin >> word;
            int at = 0;
            while (at < count && titles[at] != word) at++;
            cout << (at < count ? "Removed " : "There is no song called ") << word << ".\n";
            if (at < count) count--;
            for (; at < count; at++) titles[at] = titles[at + 1], lengths[at] = lengths[at + 1];
        } else if (word == "show") {
            int total = 0;
            for (int i = 0; i < count; total += lengths[i++])
                cout << i + 1 << ". " << titles[i] << " (" << lengths[i] << " s)\n";
            cout << "Total length: " << total << " s\n";
        }
    }
    cout << "Goodbye.\n";
}
