// Homework 2 - card archive with doubly linked lists
#include <iostream>
#include <fstream>
#include <sstream>
#include <string>
using namespace std;

struct Card { string title; int power; Card *left, *right; };
struct Deck { string title; int size; Card *first, *last; Deck *up, *down; };
Deck *top = NULL, *bottom = NULL;

Deck *getDeck(string title) {
    Deck *after = top;
    while (after != NULL && after->title < title) after = after->down;
    if (after != NULL && after->title == title) return after;
    Deck *d = new Deck{title, 0, NULL, NULL, after ? after->up : bottom, after};
    if (d->up) d->up->down = d; else top = d;
    if (after) after->up = d; else bottom = d;
    return d;
}

void addCard(Deck *d, string title, int power) {
    Card *p = d->first;
    while (p != NULL && (p->power < power || (p->power == power && p->title < title))) p = p->right;
    Card *c = new Card{title, power, p ? p->left : d->last, p};
    if (c->left) c->left->right = c; else d->first = c;
    if (p) p->left = c; else d->last = c;
    d->size++;
}

void dropCard(Deck *d, Card *c) {
    if (c->left) c->left->right = c->right; else d->first = c->right;
    if (c->right) c->right->left = c->left; else d->last = c->left;
    d->size--;
    delete c;
}

void dropDeck(Deck *d) {
    while (d->first != NULL) dropCard(d, d->first);
    if (d->up) d->up->down = d->down; else top = d->down;
    if (d->down) d->down->up = d->up; else bottom = d->up;
    delete d;
}

void uploadFile() {
    string fileName, line;
    cout << "Please enter the name of the card file: ";
    cin >> fileName;
    ifstream input(fileName.c_str());
    if (input.fail()) {
        cout << "Could not open the file " << fileName << ". Returning to the main menu." << endl;
        return;
    }
    int counter = 0;
    while (getline(input, line)) {
        if (line == "") continue;
        stringstream ss(line);
        string deckName, title, word;
        int power;
        ss >> deckName >> power >> title;
        while (ss >> word) title = title + " " + word;
        Deck *d = getDeck(deckName);
        Card *same = d->first;
        while (same != NULL && same->title != title) same = same->right;
        if (same == NULL) {
            addCard(d, title, power);
            counter++;
            cout << title << " (" << power << ") has been added to the deck " << deckName << "." << endl;
        } else if (power > same->power) {
            cout << title << " is upgraded from " << same->power << " to " << power << "." << endl;
            dropCard(d, same);
            addCard(d, title, power);
        } else {
            cout << title << " is already in the deck " << deckName << ", so it's skipped." << endl;
        }
    }
    cout << counter << " new card(s) succesfully uploaded from " << fileName << "." << endl;
}

void display(bool forward) {
    if (top == NULL) cout << "The archive is empty, there is nothing to display." << endl;
    for (Deck *d = forward ? top : bottom; d != NULL; d = forward ? d->down : d->up) {
        cout << "Deck " << d->title << " has " << d->size << " card(s):" << endl;
        for (Card *c = forward ? d->first : d->last; c != NULL; c = forward ? c->right : c->left)
            cout << "\t* " << c->title << " (power: " << c->power << ")" << endl;
    }
}

void searchCard() {
    string wanted;
    cout << "Please enter the name of the card: ";
    cin.ignore(1000, '\n');
    getline(cin, wanted);
    int hits = 0;
    for (Deck *d = top; d != NULL; d = d->down)
        for (Card *c = d->first; c != NULL; c = c->right)
            if (c->title == wanted) {
                cout << wanted << " is found in the deck " << d->title << " with power " << c->power << "." << endl;
                hits++;
            }
    if (hits == 0) cout << wanted << " is not found in the archive." << endl;
}

void bulkDelete() {
    int low, high, total = 0;
    cout << "Please enter the lowest power to delete: ";
    cin >> low;
    cout << "Please enter the highest power to delete: ";
    cin >> high;
    if (low > high) {
        cout << "Invalid range! Nothing is deleted." << endl;
        return;
    }
    for (Deck *d = top, *nextDeck; d != NULL; d = nextDeck) {
        nextDeck = d->down;
        for (Card *c = d->first, *nextCard; c != NULL; c = nextCard) {
            nextCard = c->right;
            if (c->power >= low && c->power <= high) {
                cout << c->title << " has been deleted from the deck " << d->title << "." << endl;
                dropCard(d, c);
                total++;
            }
        }
        if (d->size == 0) {
            cout << "The deck " << d->title << " became empty and is removed." << endl;
            dropDeck(d);
        }
    }
    cout << "In total, " << total << " card(s) between " << low << " and " << high << " are deleted." << endl;
}

int main() {
    const string dashes = "----------------------------------------------------------";
    cout << "Welcome to the Trading Card Archive!" << endl;
    char choice = ' ';
    do {
        cout << endl << dashes << endl << "MAIN MENU" << endl << dashes << endl;
        cout << "1. Upload cards from a file" << endl;
        cout << "2. Display the archive (ascending)" << endl;
        cout << "3. Display the archive (descending)" << endl;
        cout << "4. Search for a card" << endl;
        cout << "5. Bulk delete by power range" << endl;
        cout << "6. Exit" << endl << dashes << endl;
        cout << "Please enter your choice [1-6]: ";
        cin >> choice;
        switch (choice) {
        case '1': uploadFile(); break;
        case '2': display(true); break;
        case '3': display(false); break;
        case '4': searchCard(); break;
        case '5': bulkDelete(); break;
        case '6': break;
        default: cout << "Invalid option! Please try again." << endl;
        }
    } while (choice != '6');
    while (top != NULL) dropDeck(top);
    cout << "All the lists are deallocated. Goodbye!" << endl;
    return 0;
}
