#include "playlist.h"
#include <iostream>
using namespace std;

Item* Playlist::at(int index) const {
    Item* item = start;
    for (int i = 0; i < index; i++) { item = item->link; }
    return item;
}

Playlist::~Playlist() {
    for (int i = size - 1; i >= 0; i--) { delete at(i); }
}

void Playlist::add(string title, int duration) {
    Item* item = new Item();
    title.copy(item->title, 63);
    item->duration = duration;
    if (size == 0) { start = item; } else { at(size - 1)->link = item; }
    size++;
    cout << "Added " << title << " to the playlsit." << endl;
}

void Playlist::remove(string title) {
    for (int i = 0; i < size; i++) {
        Item* item = at(i);
        if (title == item->title) {
            if (i == 0) {
                start = item->link;
                delete item;
            } else {
                at(i - 1)->link = item->link;
            }
            delete item;
            size--;
            cout << "Removed " << title << "." << endl;
            return;
        }
    }
    cout << "There is no song called " << title << "." << endl;
}

void Playlist::reverse() {
    if (size == 0) { return; }
    Item* last = at(size - 1);
    for (int i = size - 1; i > 0; i--) { at(i)->link = at(i - 1); }
    start->link = 0;
    start = last;
}

void Playlist::show() const {
    int total = 0;
    for (int i = 0; i < size; i++) {
        cout << i + 1 << ". " << at(i)->title << " (" << at(i)->duration << " s)" << endl;
        total = total + at(i)->duration;
    }
    cout << "Total Length: " << total << " s" << endl;
}
