// Reads the name of a way to hold memory, and then shows it.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <locale>
#include <memory>
#include <string>
#include <thread>
#include <vector>
using namespace std;

struct Node {
    string name;
    Node* next;
};

struct List {
    Node* head = nullptr;
    void add() {
        head = new Node{"", head}; // node
        head->name = string(99, 'x');
    }
    ~List() {
        while (Node* first = head) head = first->next, delete first;
    }
};

struct Ring {
    shared_ptr<Ring> next;
};

List global_list;
void* kept;

void use_the_libraries() {
    static List static_list;
    global_list.add(), static_list.add();
    ios::sync_with_stdio(false);
    cout.imbue(locale(locale("Turkish"), new numpunct<char>));
    fputs("left open", fopen("file.txt", "w"));
    thread([] { delete new int; }).join();
    thread([] { this_thread::sleep_for(1h); }).detach();
    free(realloc(strdup("a"), 5000));
    try {
        stoi("x");
    } catch (const exception&) {}
}

void exit_with_objects() {
    List list;
    vector<string> names(3, string(99, 'x'));
    list.add();
    cout << "";
    exit(0);
}

void exit_with_a_pointer() {
    void* held = malloc(24); // pointer
    exit(held == nullptr);
}

int main() {
    char way[20];
    scanf("%19s", way);
    auto is = [&](const char* name) { return !strcmp(way, name); };
    if (is("new")) new int; // new
    if (is("array")) new int[5]; // array
    if (is("nothrow")) new (nothrow) short; // nothrow
    if (is("malloc")) kept = malloc(10); // malloc
    if (is("calloc")) kept = calloc(3, 4); // calloc
    if (is("realloc")) kept = malloc(1);
    if (is("realloc")) kept = realloc(kept, 200000); // realloc
    if (is("strdup")) kept = strdup("abc"); // strdup
    if (is("release")) make_unique<long>().release(); // release
    if (is("ring")) {
        auto ring = make_shared<Ring>(); // ring
        ring->next = ring;
    }
    if (is("list") || is("cycle") || is("many")) {
        for (int node = 0; node < (is("many") ? 50000 : 3); node++) global_list.add();
        if (is("cycle")) global_list.head->next->next->next = global_list.head;
        global_list.head = nullptr;
    }
    if (is("libraries")) use_the_libraries();
    if (is("objects")) exit_with_objects();
    if (is("pointer")) exit_with_a_pointer();
    if (is("crash")) kept = malloc(1), abort();
    if (is("address")) printf("%p", kept = malloc(1));
}
