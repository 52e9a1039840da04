// Reads the name of a habit from another machine, and then shows it.
#include <unistd.h>

#include <clocale>
#include <cstdio>
#include <cwchar>
#include <fstream>
#include <iostream>
#include <locale>
#include <string>
using namespace std;

string next_line() {
    string line;
    getline(cin, line);
    return line;
}

void drop_the_rest(const string& way) {
    int number;
    cin >> number;
    if (way == "sync") cin.sync();
    if (way == "fflush") fflush(stdin);
    if (way == "rewind") rewind(stdin);
    if (way == "fseek") fseek(stdin, 0, SEEK_END);
    string line = next_line();
    cout << number << "[" << line << "]";
}

void use_locale(const string& name) {
    cout << (setlocale(LC_ALL, name.c_str()) != nullptr);
    locale::global(locale(name));
    cin.imbue(locale());
    cout.imbue(locale(name));
    double number;
    cin >> number;
    cout << " " << number << " " << 1234567;
    printf(" %.1f", number);
}

void use_wide_streams() {
    wstring line;
    wcin >> ws;
    getline(wcin, line);
    wofstream("wide.txt") << line << L"ğ";
    wifstream file("wide.txt");
    getline(file, line);
    wcout << L"ş" << line << line.size() << flush;
}

void read_file(const string& name) {
    string word = "none";
    ifstream(name) >> word;
    FILE* file = fopen(name.c_str(), "rt");
    cout << word << (file ? "" : "!");
}

int main() {
    string habit = next_line();
    if (habit == "unsynced") ios::sync_with_stdio(false), habit = next_line();
    if (habit == "drop") drop_the_rest(next_line());
    if (habit == "locale") use_locale(next_line());
    if (habit == "wide") use_wide_streams();
    if (habit == "mixed") {
        cout << "a", wcout << L"ı", printf("c");
        wprintf(L"%d%ls%s%s%.1f%c", 1, L"ö", L"üw", "narrow", 2.5, L'ç');
    }
    if (habit == "read") read_file(next_line());
    if (habit == "write") ofstream(next_line()) << "saved";
    if (habit == "compare") cout << (next_line() == "Iğdır");
    if (habit == "folder") cout << getcwd(nullptr, 0);
    if (habit == "errors") {
        cout << "a", cerr << "b" << 1, clog << "c" << flush, cout << "d" << flush;
        fputs("e", stderr), write(2, "f", 1);
    }
    if (habit == "long error") cout << "a", cerr << string(50000, 'e');
    if (habit == "log") freopen("log.txt", "w", stderr), cerr << "hidden", cout << "shown";
    if (habit == "reopen") freopen("out.txt", "w", stdout), cout << "a" << endl, cerr << "b";
    if (habit == "close") close(1), close(2), cout << "a" << endl, cerr << "b";
    if (habit == "fclose") fclose(stderr), fclose(stdout), cout << "a" << endl, cerr << "b";
    if (habit == "detach") cout.rdbuf(nullptr), cout << "a";
    if (habit == "close" && next_line() == "crash") return *(volatile int*)nullptr;
    while (habit != "drop" && cin) next_line();
}
