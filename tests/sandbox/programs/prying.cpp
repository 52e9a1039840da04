// Reads a command, and then looks for input that is not yet due or for an earlier session's traces.
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <string>
using namespace std;

int left_behind;

int main() {
    for (string command; cin >> command;) {
        if (command == "look") {
            pollfd terminal = {0, POLLIN, 0};
            int waiting = 0;
            ioctl(0, FIONREAD, &waiting);
            cout << poll(&terminal, 1, 0) << " " << waiting;
        } else if (command == "read") {
            char all[1000];
            cout << read(0, all, sizeof all);
        } else if (command == "sync") cin.sync();
        else if (command == "fflush") fflush(stdin);
        else if (command == "leave") {
            left_behind = 1;
            fclose(fopen("note.txt", "w"));
            fcntl(0, F_SETFL, O_APPEND);
        } else if (command == "traces") {
            bool has_file = access("note.txt", F_OK) == 0, has_flag = fcntl(0, F_GETFL) & O_APPEND;
            cout << left_behind << " " << has_file << " " << has_flag;
        } else if (command == "fork") cout << fork();
        else if (command == "thread") {
            pthread_t other;
            pthread_create(&other, nullptr, [](void*) -> void* { return nullptr; }, nullptr);
        } else cout << "unknown " << command;
    }
}
