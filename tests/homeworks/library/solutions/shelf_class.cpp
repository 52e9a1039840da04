#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
using namespace std;

struct Node {
    string title;
    string author;
    int year;
    Node* next;
};

class Shelf {
public:
    ~Shelf() {
        while (head != nullptr) {
            Node* old = head;
            head = head->next;
            delete old;
        }
    }
    void add(string title, string author, int year) {
        Node* node = new Node{title, author, year, nullptr};
        Node* before = nullptr;
        Node* after = head;
        while (after != nullptr && after->year <= year) {
            before = after;
            after = after->next;
        }
        node->next = after;
        if (before == nullptr) head = node;
        else before->next = node;
        size++;
    }
    Node* find(string title) const {
        for (Node* p = head; p != nullptr; p = p->next)
            if (p->title == title) return p;
        return nullptr;
    }
    bool remove(string title) {
        Node* target = find(title);
        if (target == nullptr) return false;
        if (target == head) {
            head = head->next;
        } else {
            Node* before = head;
            while (before->next != target) before = before->next;
            before->next = target->next;
        }
        delete target;
        size--;
        return true;
    }
    void print() const {
        if (size == 0) cout << "There are no books to list." << endl;
        for (Node* p = head; p != nullptr; p = p->next)
            cout << p->year << ": " << p->title << " by " << p->author << endl;
    }
    int size = 0;

private:
    Node* head = nullptr;
};

int menu() {
    string dashes(67, '-');
    cout << endl << dashes << endl;
    cout << "1. Add a book" << endl;
    cout << "2. Remove a book" << endl;
    cout << "3. Search by title" << endl;
    cout << "4. List the books (oldest first)" << endl;
    cout << "5. Exit" << endl;
    cout << dashes << endl;
    cout << "Enter your choice: ";
    int choice = 5;
    cin >> choice;
    cin.ignore(1000, '\n');
    return choice;
}

int main() {
    Shelf shelf;
    string line, title, author;
    int year;
    ifstream input("books.txt");
    while (getline(input, line)) {
        istringstream words(line);
        words >> year >> author >> ws;
        getline(words, title);
        shelf.add(title, author, year);
    }
    cout << "Welcome to the Hillside Library catalogue" << endl;
    for (int choice = menu(); choice != 5; choice = menu()) {
        if (choice < 1 || choice > 5) {
            cout << "Invalid option, please try again." << endl;
            continue;
        }
        if (choice == 1) {
            cout << "Enter the title of the book to add: ";
            getline(cin, title);
            cout << "Enter the author's surname: ";
            cin >> author;
            cout << "Enter the year: ";
            cin >> year;
            if (shelf.find(title) == nullptr) {
                shelf.add(title, author, year);
                cout << "Added " << title << " (" << year << ") succesfully." << endl;
            } else {
                cout << title << " is already in the catalogue." << endl;
            }
        } else if (choice == 2) {
            cout << "Enter the title of the book to remove: ";
            getline(cin, title);
            if (shelf.remove(title)) cout << "Removed " << title << " from the catalogue." << endl;
            else cout << "Cannot remove " << title << ": no such book." << endl;
        } else if (choice == 3) {
            cout << "Enter the title to search for: ";
            getline(cin, title);
            Node* hit = shelf.find(title);
            if (hit != nullptr) {
                cout << "The book " << title << " was found." << endl;
                cout << "Written by " << hit->author << " in " << hit->year << "." << endl;
            } else {
                cout << "The book " << title << " was not found." << endl;
            }
        } else {
            shelf.print();
        }
        cout << "Status: " << shelf.size << " book(s) on the shelves." << endl;
    }
    cout << "Thank you for visiting. Goodbye!" << endl;
    return 0;
}
