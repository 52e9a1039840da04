#include <cmath>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

struct Tariff {
    double base, hourly;
    bool perAxle;
};

const std::map<std::string, Tariff> TARIFFS = {
    {"car", {1.25, 2.25, false}},
    {"motorcycle", {0, 1.25, false}},
    {"truck", {0, 2.75, true}},
    {"bus", {12, 4.75, false}},
};

std::string money(double amount, int places = 2) {
    std::ostringstream text;
    text << '$' << std::fixed << std::setprecision(places) << amount;
    return text.str();
}

std::string answer(const std::string& question) {
    std::cout << question << ' ';
    std::cout.flush();
    std::string reply;
    if (!std::getline(std::cin, reply)) std::exit(0);
    return reply;
}

int number(std::string question, const std::string& retry, int least, int most) {
    do {
        int n = std::atoi(answer(question).c_str());
        if (least <= n && n <= most) return n;
        std::cout << n << " is out of range.\n";
        question = retry;
    } while (true);
}

double checkOut(const Tariff& tariff) {
    const std::string plate = answer("Enter the plate:");
    const int minutes = number("Enter the minutes parked (1-1440):", "Enter the minutes parked again (1-1440):", 1, 1440);
    int factor = 1;
    if (tariff.perAxle) factor = number("Enter the number of axles (2-6):", "Enter the number of axles again (2-6):", 2, 6);
    const int hours = static_cast<int>(std::ceil(minutes / 60.0));
    const double fee = tariff.base + tariff.hourly * hours * factor;
    const double gross = 1.08 * fee;
    std::ostringstream slip;
    slip << "Ticket for " << plate << ": " << minutes << " minutes, billed as " << hours << " hour(s).\n";
    slip << "\tParking fee: " << money(fee) << '\n';
    slip << "\tDriver's total with tax: " << money(gross) << '\n';
    slip << "The barrier is open.\n";
    std::cout << slip.str();
    return gross;
}

int main() {
    const std::string border = std::string(40, '=') + "\n\n";
    std::vector<double> payments;
    std::cout << "        Harbour Street Car Park\n" << border;
    std::string kind;
    while ((kind = answer("Enter the vehicle kind (car, motorcycle, truck, bus or done):")) != "done") {
        auto entry = TARIFFS.find(kind);
        if (entry == TARIFFS.end()) {
            std::cout << "There is no tariff for a " + kind + ".\n";
        } else {
            payments.push_back(checkOut(entry->second));
            std::cout << border;
        }
    }
    double takings = 0;
    for (double paid : payments) takings += paid;
    std::cout << "Recieved " << money(takings) << " from " << payments.size() << " vehicle(s).\n";
    std::cout << "The car park is now closed.\n";
}
