#include <iostream>
#include <string>
using namespace std;

int ask(const char* prompt) {
    int n = 0;
    cout << prompt;
    cin >> n;
    return n;
}

int divisorSum(int n) {
    int sum = 0;
    for (int d = 1; d < n; d++)
        if (n % d == 0) sum += d;
    return sum;
}

int main() {
    const char* days[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
    const int shift[] = {0, 3, 2, 5, 0, 3, 5, 1, 4, 6, 2, 4};
    cout << "Welcome to the number oracle!\n";
    while (true) {
        cout << string(30, '*') << "\n1) Prime test\n2) Divisor class\n3) Leap year\n4) Day of the week\n0) Quit\n";
        int choice = ask("Choose an option (0-4): ");
        if (choice == 0) break;
        if (choice == 1) {
            for (int left = ask("How many numbers? "); left > 0; left--) {
                int n = ask("Enter a number to test: ");
                cout << n << (divisorSum(n) == 1 ? " is prime.\n" : " is not prime.\n");
            }
        } else if (choice == 2) {
            int n = ask("Enter a number to classify: "), sum = divisorSum(n);
            cout << "The proper divisors add up to " << sum << ".\n";
            cout << n << " is " << (sum == n ? "perfect" : sum > n ? "abundant" : "deficient") << ".\n";
        } else if (choice == 3) {
            int y = ask("Enter the year: ");
            cout << "Leap year: " << (y % 400 == 0 || (y % 4 == 0 && y % 100 != 0) ? "Yes" : "No") << "\n";
        } else if (choice == 4) {
            int d = ask("Enter the date (day month year): "), m = ask(""), y = ask("");
            int z = y - (m < 3);
            cout << "That date falls on a " << days[(z + z / 4 - z / 100 + z / 400 + shift[m - 1] + d) % 7] << ".\n";
        } else {
            cout << "That's not an option.\n";
            continue;
        }
        cout << "The oracle is ready for an other question.\n";
    }
    cout << "Farewell, seeker.\n";
}
