#include <cstdlib>
#include <iostream>
#include <string>
using namespace std;

bool isPrime(int n) {
    if (n < 2) return false;
    for (int i = 2; i * i <= n; i++)
        if (n % i == 0) return false;
    return true;
}

bool isLeap(int year) {
    if (year % 400 == 0) return true;
    if (year % 100 == 0) return false;
    return year % 4 == 0;
}

void primeTest() {
    int count, number;
    cout << "How many numbers? ";
    cin >> count;
    for (int k = 0; k < count; k++) {
        cout << "Enter a number to test: ";
        if (!(cin >> number)) return;
        if (isPrime(number)) cout << number << " is prime." << endl;
        else cout << number << " is not prime." << endl;
    }
}

void classify() {
    int value, sum = 0;
    cout << "Enter a number to classify: ";
    cin >> value;
    for (int i = 1; i <= value / 2; i++)
        if (value % i == 0) sum += i;
    cout << "The proper divisors add up to " << sum << "." << endl;
    if (sum > value) cout << value << " is abundant." << endl;
    else if (sum < value) cout << value << " is deficient." << endl;
    else cout << value << " is perfect." << endl;
}

void leapYear() {
    int year;
    cout << "Enter the year: ";
    cin >> year;
    cout << "Leap year: " << (isLeap(year) ? "Yes" : "No") << endl;
}

// Counts the days since 1 January of the year 1, which was a Monday.
void weekday() {
    string names[] = {"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"};
    int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    int day, month, year;
    cout << "Enter the date (day month year): ";
    cin >> day >> month >> year;
    long passed = day - 1;
    for (int y = 1; y < year; y++) passed += isLeap(y) ? 366 : 365;
    for (int m = 1; m < month; m++) passed += lengths[m - 1];
    if (month > 2 && isLeap(year)) passed++;
    cout << "That date falls on a " << names[passed % 7] << "." << endl;
}

int main() {
    cout << "Welcome to the number oracle!" << endl;
    int option;
    do {
        cout << endl << string(30, '*') << endl;
        cout << "1) Prime test" << endl;
        cout << "2) Divisor class" << endl;
        cout << "3) Leap year" << endl;
        cout << "4) Day of the week" << endl;
        cout << "0) Quit" << endl;
        cout << "Choose an option (0-4): ";
        if (!(cin >> option)) break;
        if (option == 1) primeTest();
        else if (option == 2) classify();
        else if (option == 3) leapYear();
        else if (option == 4) weekday();
        else if (option != 0) cout << "That's not an option." << endl;
        if (option >= 1 && option <= 4) cout << "The oracle is ready for an other question." << endl;
    } while (option != 0);
    cout << "Farewell, seeker." << endl;
    return 0;
}
