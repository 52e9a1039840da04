// Ece Bulut - homework 2
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

vector<string> names;
vector<double> prices;
vector<int> stocks, basket;

// returns -1 when the canteen does not sell it
int indexOf(const string &name)
{
	for (unsigned i = 0; i < names.size(); i++)
		if (names[i] == name)
			return i;
	return -1;
}

void takeOrder()
{
	string name;
	int amount;
	cout << "ITEM:";
	cin >> name;
	int index = indexOf(name);
	if (index == -1)
	{
		cout << "No such item!" << endl;
		return;
	}
	cout << "QUANTITY:";
	cin >> amount;
	if (amount <= 0)
		cout << "The quantity must be at least 1!" << endl;
	else if (stocks[index] < amount)
		cout << "Only " << stocks[index] << " left!" << endl;
	else
	{
		stocks[index] -= amount;
		basket[index] += amount;
		cout << "Added " << amount << "x " << name << endl;
	}
}

void printBill()
{
	double sum = 0;
	for (unsigned i = 0; i < names.size(); i++)
	{
		if (basket[i] > 0)
			cout << basket[i] << "x " << setw(10) << names[i] << basket[i] * prices[i] << endl;
		sum += basket[i] * prices[i];
	}
	basket.assign(names.size(), 0);
	if (sum == 0)
		cout << "Nothing to pay!" << endl;
	else if (sum < 100)
		cout << "TOTAL:" << sum << endl;
	else
		cout << "DISCOUNT:" << sum / 10 << endl << "TOTAL:" << sum * 0.9 << endl;
}

int main()
{
	string fileName, name;
	ifstream input;
	do
	{
		cout << "Price file: ";
		cin >> fileName;
		input.open(fileName.c_str());
		if (input.fail())
			cout << "Cannot open " << fileName << endl;
	} while (input.fail());

	double price;
	int stock, choice = 0;
	while (input >> name >> price >> stock)
	{
		names.push_back(name);
		prices.push_back(price);
		stocks.push_back(stock);
		basket.push_back(0);
	}
	cout << left << "Items loaded: " << names.size() << endl;

	while (choice != 4)
	{
		cout << "\n1) List\n2) Order\n3) Pay\n4) Close\nChoice: ";
		cin >> choice;
		if (choice == 1)
		{
			for (unsigned i = 0; i < names.size(); i++)
				cout << setw(10) << names[i] << setw(8) << prices[i]
					 << (stocks[i] ? to_string(stocks[i]) + " left" : "SOLD OUT") << endl;
		}
		else if (choice == 2)
			takeOrder();
		else if (choice == 3)
			printBill();
		else if (choice != 4)
			cout << "No such choice!" << endl;
	}
	cout << "Till closed." << endl << "Press any key to continue...";
	cin.ignore();
	cin.get();
	return 0;
}
