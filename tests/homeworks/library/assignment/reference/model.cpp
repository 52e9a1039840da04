#include <fstream>
#include <iostream>
#include <string>
using namespace std;

struct Book {
    string title, author;
    int year;
    Book* next;
};

void insert(Book*& head, const string& title, const string& author, int year) {
    Book** at = &head;
    while (*at && (*at)->year <= year) at = &(*at)->next;
    *at = new Book{title, author, year, *at};
}

Book** locate(Book*& head, const string& title) {
    Book** at = &head;
    while (*at && (*at)->title != title) at = &(*at)->next;
    return at;
}

void unlink(Book** at) {
    Book* gone = *at;
    *at = gone->next;
    delete gone;
}

string ask(const string& prompt) {
    string line;
    cout << prompt;
    getline(cin >> ws, line);
    return line;
}

int main() {
    Book* head = nullptr;
    int count = 0, year;
    string title, author;
    ifstream file("books.txt");
    for (; file >> year >> author && getline(file >> ws, title); count++) insert(head, title, author, year);
    cout << "Welcome to the Hillside Library catalogue\n";
    const string rule(67, '-');
    while (true) {
        cout << rule << "\n1. Add a book\n2. Remove a book\n3. Search by title\n"
             << "4. List the books (oldest first)\n5. Exit\n" << rule << "\n";
        string choice = ask("Enter your choice: ");
        if (choice == "5" || !cin) break;
        if (choice == "1") {
            title = ask("Enter the title of the book to add: ");
            author = ask("Enter the author's surname: ");
            year = stoi(ask("Enter the year: "));
            if (*locate(head, title)) {
                cout << title << " is already in the catalogue.\n";
            } else {
                insert(head, title, author, year);
                count++;
                cout << "Added " << title << " (" << year << ") succesfully.\n";
            }
        } else if (choice == "2") {
            title = ask("Enter the title of the book to remove: ");
            Book** at = locate(head, title);
            if (*at) {
                unlink(at);
                count--;
                cout << "Removed " << title << " from the catalogue.\n";
            } else {
                cout << "Cannot remove " << title << ": no such book.\n";
            }
        } else if (choice == "3") {
            title = ask("Enter the title to search for: ");
            Book* book = *locate(head, title);
            cout << "The book " << title << (book ? " was found.\n" : " was not found.\n");
            if (book) cout << "Written by " << book->author << " in " << book->year << ".\n";
        } else if (choice == "4") {
            if (!head) cout << "There are no books to list.\n";
            for (Book* b = head; b; b = b->next) cout << b->year << ": " << b->title << " by " << b->author << "\n";
        } else {
            cout << "Invalid option, please try again.\n";
            continue;
        }
        cout << "Status: " << count << " book(s) on the shelves.\n";
    }
    while (head) unlink(&head);
    cout << "Thank you for visiting. Goodbye!\n";
}
