#include <iostream>
#include <fstream>
#include <sstream>
#include <string>
using namespace std;

struct cardNode { string name; int power; cardNode *next; };
struct deckNode { string name; cardNode *cards; deckNode *next; };
deckNode *head = nullptr;

void insertCard(deckNode *d, cardNode *c) {
    cardNode **p = &d->cards;
    while (*p && ((*p)->power < c->power || ((*p)->power == c->power && (*p)->name < c->name))) p = &(*p)->next;
    c->next = *p;
    *p = c;
}

void upload() {
    string file, line;
    cout << "Please enter the name of the card file: ";
    cin >> file;
    ifstream in(file);
    if (!in) { cout << "Could not open the file " << file << ". Returning to the main menu." << endl; return; }
    int added = 0;
    while (getline(in, line)) {
        istringstream s(line);
        string deck, name, w;
        int power;
        if (!(s >> deck >> power >> name)) continue;
        while (s >> w) name += " " + w;
        deckNode **d = &head;
        while (*d && (*d)->name < deck) d = &(*d)->next;
        if (!*d || (*d)->name != deck) *d = new deckNode{deck, nullptr, *d};
        cardNode **c = &(*d)->cards;
        while (*c && (*c)->name != name) c = &(*c)->next;
        if (!*c) {
            insertCard(*d, new cardNode{name, power, nullptr});
            added++;
            cout << name << " (" << power << ") has been added to the deck " << deck << "." << endl;
        } else if ((*c)->power < power) {
            cardNode *old = *c;
            cout << name << " is upgraded from " << old->power << " to " << power << "." << endl;
            *c = old->next;
            old->power = power;
            insertCard(*d, old);
        } else cout << name << " is already in the deck " << deck << ", so it's skipped." << endl;
    }
    cout << added << " new card(s) succesfully uploaded from " << file << "." << endl;
}

void showCards(cardNode *c, bool rev) {
    if (!c) return;
    if (rev) showCards(c->next, rev);
    cout << "    * " << c->name << " (power: " << c->power << ")" << endl;
    if (!rev) showCards(c->next, rev);
}

void showDecks(deckNode *d, bool rev) {
    if (!d) return;
    if (rev) showDecks(d->next, rev);
    int n = 0;
    for (cardNode *c = d->cards; c; c = c->next) n++;
    cout << "Deck " << d->name << " has " << n << " card(s):" << endl;
    showCards(d->cards, rev);
    if (!rev) showDecks(d->next, rev);
}

void search() {
    string name;
    cout << "Please enter the name of the card: ";
    getline(cin >> ws, name);
    bool found = false;
    for (deckNode *d = head; d; d = d->next)
        for (cardNode *c = d->cards; c; c = c->next)
            if (c->name == name) {
                found = true;
                cout << name << " is found in the deck " << d->name << " with power " << c->power << "." << endl;
            }
    if (!found) cout << name << " is not found in the archive." << endl;
}

int removeRange(int lo, int hi, bool talk) {
    int n = 0;
    for (deckNode **d = &head; *d;) {
        for (cardNode **c = &(*d)->cards; *c;) {
            cardNode *t = *c;
            if (t->power < lo || t->power > hi) { c = &t->next; continue; }
            if (talk) cout << t->name << " has been deleted from the deck " << (*d)->name << "." << endl;
            *c = t->next;
            delete t;
            n++;
        }
        deckNode *t = *d;
        if (t->cards) { d = &t->next; continue; }
        if (talk) cout << "The deck " << t->name << " became empty and is removed." << endl;
        *d = t->next;
        delete t;
    }
    return n;
}

int main() {
    string rule(58, '-'), opt;
    cout << "Welcome to the Trading Card Archive!" << endl;
    while (true) {
        cout << endl << rule << "\nMAIN MENU\n" << rule << "\n1. Upload cards from a file\n2. Display the archive (ascending)\n"
             << "3. Display the archive (descending)\n4. Search for a card\n5. Bulk delete by power range\n6. Exit\n"
             << rule << "\nPlease enter your choice [1-6]: ";
        if (!(cin >> opt) || opt == "6") break;
        if (opt == "1") upload();
        else if (opt == "2" || opt == "3") {
            if (!head) cout << "The archive is empty, there is nothing to display." << endl;
            showDecks(head, opt == "3");
        } else if (opt == "4") search();
        else if (opt == "5") {
            int lo, hi;
            cout << "Please enter the lowest power to delete: ";
            cin >> lo;
            cout << "Please enter the highest power to delete: ";
            cin >> hi;
            if (lo > hi) { cout << "Invalid range! Nothing is deleted." << endl; continue; }
            int n = removeRange(lo, hi, true);
            cout << "In total, " << n << " card(s) between " << lo << " and " << hi << " are deleted." << endl;
        } else cout << "Invalid option! Please try again." << endl;
    }
    removeRange(0, 1000000, false);
    cout << "All the lists are deallocated. Goodbye!" << endl;
}
