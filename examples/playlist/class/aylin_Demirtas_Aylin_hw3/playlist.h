// Aylin Demirtas. A singly linked list with a tail pointer.
#pragma once
#include <string>
using namespace std;

struct node {
    string name;
    int length;
    node *next;
    node(string n, int l) : name(n), length(l), next(NULL) {}
};

class Playlist
{
    node *head, *tail;
public:
    Playlist();
    ~Playlist();
    void add(string name, int length);
    void remove(string name);
    void reverse();
    void show();
};
