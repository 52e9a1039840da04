#define _CRT_SECURE_NO_WARNINGS
#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Record {
    char title[80];
    char author[40];
    int year;
};

struct Link {
    Record book;
    Link* next;
};

Link* first = NULL;
int total = 0;

void push(Record book) {
    Link* link = new Link;
    link->book = book;
    link->next = first;
    first = link;
    ++total;
}

Link* lookUp(const char* title) {
    Link* p = first;
    while (p && strcmp(p->book.title, title) != 0) p = p->next;
    return p;
}

void sortByYear() {
    for (Link* a = first; a; a = a->next)
        for (Link* b = a->next; b; b = b->next)
            if (b->book.year < a->book.year) {
                Record spare = a->book;
                a->book = b->book;
                b->book = spare;
            }
}

void dashes() {
    for (int i = 0; i < 67; i++) putchar('-');
    putchar('\n');
}

void addBook() {
    Record r;
    printf("Enter the title of the book to add: ");
    scanf(" %79[^\n]", r.title);
    printf("Enter the author's surname: ");
    scanf("%39s", r.author);
    printf("Enter the year: ");
    scanf("%d", &r.year);
    if (lookUp(r.title)) {
        printf("%s is already in the catalogue.\n", r.title);
        return;
    }
    push(r);
    printf("Added %s (%d) succesfully.\n", r.title, r.year);
}

void removeBook() {
    char title[80];
    printf("Enter the title of the book to remove: ");
    scanf(" %79[^\n]", title);
    Link* p = lookUp(title);
    if (!p) {
        printf("Cannot remove %s: no such book.\n", title);
        return;
    }
    Link* old = first;
    p->book = old->book;
    first = old->next;
    delete old;
    --total;
    printf("Removed %s from the catalogue.\n", title);
}

void searchBook() {
    char wanted[80];
    printf("Enter the title to search for: ");
    scanf(" %79[^\n]", wanted);
    Link* p = lookUp(wanted);
    if (!p) {
        printf("The book %s was not found.\n", wanted);
        return;
    }
    printf("The book %s was found.\n", wanted);
    printf("Written by %s in %d.\n", p->book.author, p->book.year);
}

void listBooks() {
    sortByYear();
    if (!first) puts("There are no books to list.");
    for (Link* q = first; q; q = q->next) printf("  %d: %s by %s\n", q->book.year, q->book.title, q->book.author);
}

int main() {
    FILE* f = fopen("books.txt", "r");
    Record row;
    while (fscanf(f, "%d %39s %79[^\n]", &row.year, row.author, row.title) == 3) push(row);
    fclose(f);
    puts("Welcome to the Hillside Library catalogue\n");
    int option = 0;
    while (option != 5) {
        dashes();
        puts("1. Add a book\n2. Remove a book\n3. Search by title");
        puts("4. List the books (oldest first)\n5. Exit");
        dashes();
        printf("Enter your choice: ");
        fflush(stdout);
        if (scanf("%d", &option) != 1) break;
        switch (option) {
        case 1: addBook(); break;
        case 2: removeBook(); break;
        case 3: searchBook(); break;
        case 4: listBooks(); break;
        case 5: continue;
        default: puts("Invalid option, please try again."); continue;
        }
        printf("Status: %d book(s) on the shelves.\n\n", total);
    }
    puts("Thank you for visiting. Goodbye!");
    while (first) {
        Link* rest = first->next;
        delete first;
        first = rest;
    }
    return 0;
}
