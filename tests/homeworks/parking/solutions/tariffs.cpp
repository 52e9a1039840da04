#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <string>
using namespace std;

class Vehicle {
public:
    virtual ~Vehicle() {}
    virtual void askDetails() {}
    virtual double price(int hours) const = 0;
};

class Car : public Vehicle {
public:
    double price(int hours) const override { return 3.50 + (hours - 1) * 2.25; }
};

class Motorcycle : public Vehicle {
public:
    double price(int hours) const override { return hours * 1.25; }
};

class Bus : public Vehicle {
public:
    double price(int hours) const override { return 12.00 + hours * 4.75; }
};

class Truck : public Vehicle {
    int axles = 2;

public:
    void askDetails() override {
        cout << "Enter the number of axles (2-6): ";
        cin >> axles;
        while (cin && (axles < 2 || axles > 6)) {
            cout << axles << " is out of range." << endl;
            cout << "Enter the number of axles again (2-6): ";
            cin >> axles;
        }
    }
    double price(int hours) const override { return hours * axles * 2.75; }
};

Vehicle* make(const string& kind) {
    if (kind == "car") return new Car;
    if (kind == "motorcycle") return new Motorcycle;
    if (kind == "truck") return new Truck;
    if (kind == "bus") return new Bus;
    return nullptr;
}

int askMinutes() {
    int minutes = 0;
    cout << "Enter the minutes parked (1-1440): ";
    cin >> minutes;
    while (cin && (minutes < 1 || minutes > 1440)) {
        cout << minutes << " is out of range." << endl;
        cout << "Enter the minutes parked again (1-1440): ";
        cin >> minutes;
    }
    return minutes;
}

int main() {
    string line(40, '=');
    double sum = 0;
    int count = 0;
    cout << fixed << setprecision(2);
    cout << "Harbour Street Car Park" << endl << line << endl;
    while (true) {
        string kind, plate;
        cout << endl << "Enter the vehicle kind (car, motorcycle, truck, bus or done): ";
        if (!(cin >> kind) || kind == "done") break;
        Vehicle* vehicle = make(kind);
        if (vehicle == nullptr) {
            cout << "There is no tariff for a " << kind << "." << endl;
            continue;
        }
        cout << "Enter the plate: ";
        cin >> plate;
        int stay = askMinutes();
        vehicle->askDetails();
        int billed = stay / 60 + (stay % 60 != 0);
        double fee = vehicle->price(billed);
        double due = fee + fee * 0.08;
        delete vehicle;
        cout << "Ticket for " << plate << ": " << stay << " minutes, billed as " << billed << " hour(s)." << endl;
        cout << "Parking fee: $" << fee << endl;
        cout << "Driver's total with tax: $" << due << endl;
        cout << "The barrier is open." << endl;
        cout << line << endl;
        sum += due;
        count++;
    }
    cout << "Recieved $" << sum << " from " << count << " vehicle(s)." << endl;
    cout << "The car park is now closed." << endl;
    return 0;
}
