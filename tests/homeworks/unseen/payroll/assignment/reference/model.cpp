#include <iostream>
#include <iomanip>
#include <fstream>
#include <string>
#include <vector>
using namespace std;

class Employee {
public:
    string name;
    virtual ~Employee() {}
    virtual string title() = 0;
    virtual double gross() = 0;
};
class Clerk : public Employee {
public:
    double yearly;
    string title() { return "Clerk"; }
    double gross() { cout << "  Yearly salary of $" << yearly << " is paid in 12 parts" << endl; return yearly / 12; }
};
class Technician : public Employee {
public:
    int hours; double rate;
    string title() { return "Technician"; }
    double gross() {
        cout << "  Worked " << hours << " hours at $" << rate << " per hour" << endl;
        if (hours <= 160) return hours * rate;
        cout << "  Overtime is paid for " << hours - 160 << " hours" << endl;
        return 160 * rate + (hours - 160) * rate * 1.5;
    }
};
class Seller : public Employee {
public:
    double base, sales;
    string title() { return "Seller"; }
    double gross() {
        bool hit = sales >= 20000;
        double fee = sales * (hit ? 0.08 : 0.03);
        cout << (hit ? "  The sales target is reached" : "  The sales target is not reached") << endl;
        cout << "  Comission fee: $" << fee << endl;
        return base + fee;
    }
};
class Manager : public Clerk {
public:
    int team;
    string title() { return "Manager"; }
    double gross() {
        double g = Clerk::gross();
        cout << "  Team bonus (" << team << " people): $" << team * 62.5 << endl;
        return g + team * 62.5;
    }
};

int main() {
    ifstream in("staff.txt");
    vector<Employee *> staff;
    string rule(67, '-'), kind, first, last;
    cout << fixed << setprecision(2) << rule << "\nMONTHLY PAYROLL OF THE COMPANY\n" << rule << endl;
    while (in >> kind >> first >> last) {
        Employee *e;
        if (kind == "C") { auto c = new Clerk; in >> c->yearly; e = c; }
        else if (kind == "T") { auto t = new Technician; in >> t->hours >> t->rate; e = t; }
        else if (kind == "S") { auto s = new Seller; in >> s->base >> s->sales; e = s; }
        else {
            auto m = new Manager;
            in >> m->yearly;
            cout << "How many people does " << first << " " << last << " manage? ";
            while (cin >> m->team && m->team < 0) cout << "The team size can't be negative. Enter again: ";
            e = m;
        }
        e->name = first + " " + last;
        staff.push_back(e);
    }
    double total = 0, best = -1;
    string who;
    for (Employee *e : staff) {
        cout << "Payslip of " << e->name << " (" << e->title() << ")" << endl;
        double g = e->gross(), tax = g * (g > 4000 ? 0.25 : 0.15);
        cout << "  Gross: $" << g << "   Tax: $" << tax << "   Net: $" << g - tax << endl << endl;
        total += g - tax;
        if (g - tax > best) { best = g - tax; who = e->name; }
    }
    cout << rule << "\nThe company pays $" << total << " to " << staff.size() << " employees in total." << endl;
    cout << "The highest net salary belongs to " << who << "." << endl;
    for (Employee *e : staff) delete e;
    cout << "All the records are closed. End of the payroll." << endl;
}
