#include <iostream>
#include <fstream>
#include <iomanip>
#include <string>
using namespace std;

class Employee
{
protected:
    string name, job;
public:
    Employee(string n, string j) : name(n), job(j) {}
    virtual ~Employee() {}
    virtual double calculate() const = 0;
    string getName() const { return name; }
    double payslip() const
    {
        cout << "Payslip of " << name << " (" << job << ")" << endl;
        double gross = calculate();
        double tax = gross * 0.15;
        if (gross > 4000) tax = gross * 0.25;
        double net = gross - tax;
        cout << "\tGross: $" << gross << "\tTax: $" << tax << "\tNet: $" << net << endl;
        return net;
    }
};

class Clerk : public Employee
{
    double salary;
public:
    Clerk(string n, double s, string j = "Clerk") : Employee(n, j), salary(s) {}
    double calculate() const
    {
        cout << "\tYearly salary of $" << salary << " is paid in 12 parts" << endl;
        return salary / 12;
    }
};

class Manager : public Clerk
{
    int people;
public:
    Manager(string n, double s, int p) : Clerk(n, s, "Manager"), people(p) {}
    double calculate() const
    {
        double monthly = Clerk::calculate();
        double bonus = 62.5 * people;
        cout << "\tTeam bonus (" << people << " people): $" << bonus << endl;
        return monthly + bonus;
    }
};

class Technician : public Employee
{
    int hours;
    double wage;
public:
    Technician(string n, int h, double w) : Employee(n, "Technician"), hours(h), wage(w) {}
    double calculate() const
    {
        cout << "\tWorked " << hours << " hours at $" << wage << " per hour" << endl;
        double pay = hours * wage;
        if (hours > 160)
        {
            cout << "\tOvertime is paid for " << hours - 160 << " hours" << endl;
            pay += (hours - 160) * wage * 0.5;
        }
        return pay;
    }
};

class Seller : public Employee
{
    double base, sold;
public:
    Seller(string n, double b, double s) : Employee(n, "Seller"), base(b), sold(s) {}
    double calculate() const
    {
        double fee;
        if (sold >= 20000)
        {
            cout << "\tThe sales target is reached" << endl;
            fee = sold * 0.08;
        }
        else
        {
            cout << "\tThe sales target is not reached" << endl;
            fee = sold * 0.03;
        }
        cout << "\tComission fee: $" << fixed << fee << endl;
        return base + fee;
    }
};

int main()
{
    Employee* list[100];
    int count = 0;
    string line(67, '-');
    cout << fixed << setprecision(2);
    cout << line << endl << "MONTHLY PAYROLL OF THE COMPANY" << endl << line << endl;
    ifstream input;
    input.open("staff.txt");
    char type;
    string name, surname;
    double a, b;
    while (input >> type >> name >> surname >> a)
    {
        string full = name + " " + surname;
        if (type == 'T' || type == 'S') input >> b;
        if (type == 'C') list[count] = new Clerk(full, a);
        else if (type == 'T') list[count] = new Technician(full, (int)a, b);
        else if (type == 'S') list[count] = new Seller(full, a, b);
        else
        {
            int people;
            cout << "How many people does " << full << " manage? ";
            cin >> people;
            while (people < 0)
            {
                cout << "The team size can't be negative. Enter again: ";
                cin >> people;
            }
            list[count] = new Manager(full, a, people);
        }
        count++;
    }
    double sum = 0, highest = 0;
    int index = 0;
    for (int i = 0; i < count; i++)
    {
        double paid = list[i]->payslip();
        sum += paid;
        if (paid > highest) { highest = paid; index = i; }
    }
    cout << line << endl;
    cout << "The company pays $" << sum << " to " << count << " employees in total." << endl;
    cout << "The highest net salary belongs to " << list[index]->getName() << "." << endl;
    for (int i = 0; i < count; i++) delete list[i];
    cout << "All the records are closed. End of the payroll." << endl;
    return 0;
}
