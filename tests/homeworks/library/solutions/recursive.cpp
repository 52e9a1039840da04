#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

struct Cell {
    int year;
    std::string author, title;
    Cell* rest;
};

Cell* with(Cell* list, Cell* fresh) {
    if (!list || fresh->year < list->year) {
        fresh->rest = list;
        return fresh;
    }
    list->rest = with(list->rest, fresh);
    return list;
}

Cell* without(Cell* list, const std::string& title) {
    if (list->title != title) {
        list->rest = without(list->rest, title);
        return list;
    }
    Cell* tail = list->rest;
    delete list;
    return tail;
}

Cell* named(Cell* list, const std::string& title) {
    return !list || list->title == title ? list : named(list->rest, title);
}

int length(Cell* list) { return list ? 1 + length(list->rest) : 0; }

std::string listing(Cell* list) {
    if (!list) return "";
    std::string row = std::to_string(list->year) + ":\t" + list->title + " by " + list->author + "\n";
    return row + listing(list->rest);
}

void destroy(Cell* list) {
    if (list) destroy(list->rest);
    delete list;
}

std::string input(const std::string& prompt) {
    std::cout << prompt << std::flush;
    std::string text;
    if (!std::getline(std::cin, text)) std::exit(0);
    return text;
}

std::string perform(int option, Cell*& books) {
    if (option == 4) return books ? listing(books) : "There are no books to list.\n";
    if (option == 3) {
        std::string key = input("Enter the title to search for:");
        Cell* c = named(books, key);
        if (!c) return "The book " + key + " was not found.\n";
        return "The book " + key + " was found.\nWritten by " + c->author + " in " + std::to_string(c->year) + ".\n";
    }
    if (option == 2) {
        std::string old = input("Enter the title of the book to remove:");
        if (!named(books, old)) return "Cannot remove " + old + ": no such book.\n";
        books = without(books, old);
        return "Removed " + old + " from the catalogue.\n";
    }
    std::string title = input("Enter the title of the book to add:");
    std::string author = input("Enter the author's surname:");
    std::string year = input("Enter the year:");
    if (named(books, title)) return title + " is already in the catalogue.\n";
    books = with(books, new Cell{std::stoi(year), author, title, nullptr});
    return "Added " + title + " (" + year + ") succesfully.\n";
}

int main() {
    const char* items[] = {"Add a book", "Remove a book", "Search by title", "List the books (oldest first)", "Exit"};
    const std::string bar = std::string(67, '-') + "\n";
    Cell* books = nullptr;
    std::ifstream source("books.txt");
    Cell read{};
    while (source >> read.year >> read.author && std::getline(source >> std::ws, read.title))
        books = with(books, new Cell(read));
    std::cout << "\nWelcome to the Hillside Library catalogue\n";
    for (;;) {
        std::cout << bar;
        for (int i = 0; i < 5; ++i) std::cout << "  " << i + 1 << ". " << items[i] << '\n';
        int option = std::atoi(input(bar + "Enter your choice:").c_str());
        if (option == 5) break;
        if (option >= 1 && option <= 4) {
            std::cout << perform(option, books);
            std::cout << "Status: " << length(books) << " book(s) on the shelves.\n";
        } else {
            std::cout << "Invalid option, please try again.\n";
        }
    }
    std::cout << "Thank you for visiting. Goodbye!\n";
    destroy(books);
}
