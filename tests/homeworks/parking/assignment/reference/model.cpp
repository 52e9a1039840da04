#include <iomanip>
#include <iostream>
#include <string>
using namespace std;

int readInRange(const string& first, const string& again, int low, int high) {
    int value = low;
    cout << first;
    while (cin >> value && (value < low || value > high)) {
        cout << value << " is out of range.\n" << again;
    }
    return value;
}

int main() {
    const string rule(40, '=');
    cout << fixed << setprecision(2) << "Harbour Street Car Park\n" << rule << "\n";
    int served = 0;
    double takings = 0;
    string kind, plate;
    while (cout << "Enter the vehicle kind (car, motorcycle, truck, bus or done): ", cin >> kind && kind != "done") {
        if (kind != "car" && kind != "motorcycle" && kind != "truck" && kind != "bus") {
            cout << "There is no tariff for a " << kind << ".\n";
            continue;
        }
        cout << "Enter the plate: ";
        cin >> plate;
        int minutes = readInRange("Enter the minutes parked (1-1440): ", "Enter the minutes parked again (1-1440): ", 1, 1440);
        int hours = (minutes + 59) / 60;
        double fee;
        if (kind == "car") fee = 3.5 + 2.25 * (hours - 1);
        else if (kind == "motorcycle") fee = 1.25 * hours;
        else if (kind == "bus") fee = 12 + 4.75 * hours;
        else fee = 2.75 * hours * readInRange("Enter the number of axles (2-6): ", "Enter the number of axles again (2-6): ", 2, 6);
        cout << "Ticket for " << plate << ": " << minutes << " minutes, billed as " << hours << " hour(s).\n";
        cout << "Parking fee: $" << fee << "\n";
        cout << "Driver's total with tax: $" << fee * 1.08 << "\n";
        cout << "The barrier is open.\n" << rule << "\n";
        served++;
        takings += fee * 1.08;
    }
    cout << "Recieved $" << takings << " from " << served << " vehicle(s).\n";
    cout << "The car park is now closed.\n";
}
