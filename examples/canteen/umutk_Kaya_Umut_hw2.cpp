// Umut Kaya
// I ran out of time, ordering and paying are not finished
#include <fstream>
#include <iostream>
#include <string>
using namespace std;

int main()
{
    string file, line;
    cout << "Price file: ";
    cin >> file;
    ifstream in(file);
    if (!in)
    {
        cout << "Cannot open " << file << "." << endl;
        return 1;
    }
    int n = 0;
    while (getline(in, line))
        n++;
    cout << "Items loaded: " << n << endl;

    int choice;
    do
    {
        cout << "[1] List  [2] Order  [3] Pay  [4] Close" << endl << "Choice: ";
        cin >> choice;
        if (choice == 1)
        {
            ifstream again(file);
            while (getline(again, line))
                cout << line << " left" << endl;
        }
        if (choice == 3)
            cout << "Nothing to pay." << endl;
        if (choice < 1 || choice > 4)
            cout << "No such choice." << endl;
    } while (choice != 4);
    cout << "Till closed." << endl;
}
