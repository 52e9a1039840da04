// Reads a command, and then reads, prints or misbehaves in the way that it names.
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <conio.h>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

void spin(long rounds) {
    for (volatile long round = 0; round < rounds; round++) {}
}

string read_by(const string& way) {
    string text;
    char line[100] = {};
    if (way == "cin") cin >> text;
    if (way == "getline") getline(cin, text);
    if (way == "scanf") scanf("%99s", line);
    if (way == "fgets") fgets(line, 3, stdin);
    if (way == "getchar") line[0] = getchar(), line[1] = getchar();
    if (way == "read") read(0, line, 2);
    if (way == "syscall") fflush(nullptr), syscall(SYS_read, 0, line, 2);
    if (way == "getch") line[0] = _getch(), line[1] = _getch();
    if (way == "kbhit") {
        while (_kbhit()) _getch();
        while (!_kbhit()) {}
        line[0] = _getch(), line[1] = _getch();
    }
    if (way == "wcin") line[0] = wcin.get(), line[1] = wcin.get();
    return text + line;
}

int main() {
    cout << "ready";
    for (string command; getline(cin, command);) {
        if (command == "unsynced") ios::sync_with_stdio(false), cin.tie(nullptr);
        else if (command == "unbuffered") setvbuf(stdin, nullptr, _IONBF, 0), setbuf(stdout, nullptr);
        else if (command.rfind("by ", 0) == 0) {
            cout << "ask";
            string got = read_by(command.substr(3));
            cout << "got " << got;
            return 3;
        } else if (command == "sum") {
            int a, b;
            cin >> a >> b;
            cout << a + b;
            return 0;
        } else if (command == "terminal") cout << isatty(0) << isatty(1);
        else if (command == "order") cout << "a", cerr << "b", printf("c"), fputs("d", stderr), write(1, "e\n", 2);
        else if (command == "bytes") cout << '\xfd' << '\0' << "\r\n";
        else if (command == "length") getline(cin, command), cout << command.size();
        else if (command == "large") return cout << string(300000, 'x') << "end", 0;
        else if (command == "work") spin(40000000), cout << "done";
        else if (command == "step") spin(300000);
        else if (command == "spin") cout << "before", spin(1L << 60);
        else if (command == "stubborn") {
            for (int number : {SIGHUP, SIGINT, SIGTERM, SIGXCPU, SIGURG}) signal(number, SIG_IGN);
            spin(1L << 60);
        } else if (command == "sleep") pause();
        else if (command == "trickle") for (;;) cout << "again\n", spin(500000);
        else if (command == "flood") for (long line = 0;; line++) cout << line << endl;
        else if (command == "segfault") cout << "Game Over", raise(SIGSEGV);
    }
}
