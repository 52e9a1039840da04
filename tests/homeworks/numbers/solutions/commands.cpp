#include <cstdlib>
#include <iostream>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

namespace {

std::vector<int> query(const std::string& prompt) {
    std::cout << prompt << '\n';
    std::string line;
    if (!std::getline(std::cin, line)) std::exit(0);
    std::istringstream in(line);
    std::vector<int> values;
    for (int v; in >> v;) values.push_back(v);
    values.resize(3);
    return values;
}

std::vector<int> properDivisors(int n) {
    std::vector<int> found;
    for (int d = 1; d < n; ++d)
        if (n % d == 0) found.push_back(d);
    return found;
}

int julianDay(int d, int m, int y) {
    const int a = (14 - m) / 12, years = y + 4800 - a, months = m + 12 * a - 3;
    return d + (153 * months + 2) / 5 + 365 * years + years / 4 - years / 100 + years / 400 - 32045;
}

void primes() {
    int remaining = query("How many numbers?")[0];
    while (remaining-- > 0) {
        const int n = query("Enter a number to test:")[0];
        const bool prime = properDivisors(n).size() == 1;
        std::cout << n << (prime ? " is prime.\n" : " is not prime.\n");
    }
}

void divisors() {
    const char* const classes[] = {"deficient", "perfect", "abundant"};
    const int k = query("Enter a number to classify:")[0];
    const std::vector<int> all = properDivisors(k);
    const int total = std::accumulate(all.begin(), all.end(), 0);
    const std::string sum = "The proper divisors add up to " + std::to_string(total) + ".\n";
    const std::string verdict = std::to_string(k) + " is " + classes[1 + (total > k) - (total < k)] + ".\n";
    std::cout << sum << verdict;
}

void leap() {
    const int year = query("Enter the year:")[0];
    const int february = julianDay(1, 3, year) - julianDay(1, 2, year);
    std::cout << "Leap year:\t" << (february == 29 ? "Yes\n" : "No\n");
}

void weekday() {
    const char* const stems[] = {"Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur", "Sun"};
    const std::vector<int> date = query("Enter the date (day month year):");
    std::cout << "That date falls on a " << stems[julianDay(date[0], date[1], date[2]) % 7] << "day.\n";
}

struct Command {
    const char* label;
    void (*run)();
};

const Command COMMANDS[] = {{"Prime test", primes}, {"Divisor class", divisors}, {"Leap year", leap}, {"Day of the week", weekday}};

int choose() {
    std::cout << std::string(30, '*') << '\n';
    for (int i = 0; i < 4; ++i) std::cout << i + 1 << ") " << COMMANDS[i].label << '\n';
    std::cout << "0) Quit\n";
    return query("Choose an option (0-4):")[0];
}

}  // namespace

int main() {
    std::cout << "Welcome to the number oracle!\n";
    while (const int pick = choose()) {
        if (pick < 0 || pick > 4) {
            std::cout << "That's not an option.\n";
        } else {
            COMMANDS[pick - 1].run();
            std::cout << "The oracle is ready for an other question.\n";
        }
    }
    std::cout << "Farewell, seeker." << std::endl;
}
