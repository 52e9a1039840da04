#include <iostream>
#include "playlist.h"

Playlist::Playlist()
{
    head = tail = NULL;
}

Playlist::~Playlist()
{
    while (head != NULL)
    {
        node *rest = head->next;
        delete head;
        head = rest;
    }
}

void Playlist::add(string name, int length)
{
    node *fresh = new node(name, length);
    if (tail == NULL)
        head = fresh;
    else
        tail->next = fresh;
    tail = fresh;
    cout << "Added " << name << " to the playlist." << endl;
}

// No vector here: prev follows one node behind cur.
void Playlist::remove(string name)
{
    node *prev = NULL, *cur = head;
    while (cur != NULL && cur->name != name)
    {
        prev = cur;
        cur = cur->next;
    }
    if (cur == NULL)
    {
        cout << "There is no song called " << name << "." << endl;
        return;
    }
    if (prev == NULL)
        head = cur->next;
    else
        prev->next = cur->next;
    if (cur == tail)
        tail = prev;
    delete cur;
    cout << "Removed " << name << "." << endl;
}

void Playlist::reverse()
{
    node *prev = NULL, *cur = head;
    tail = head;
    while (cur != NULL)
    {
        node *after = cur->next;
        cur->next = prev;
        prev = cur;
        cur = after;
    }
    head = prev;
}

void Playlist::show()
{
    int sum = 0, i = 1;
    for (node *p = head; p != NULL; p = p->next, i++)
    {
        cout << i << ". " << p->name << " (" << p->length << " s)" << endl;
        sum += p->length;
    }
    cout << "Total length: " << sum << " s" << endl;
}
