// Selin Aksoy, canteen homework
#include <fstream>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

class Till {
public:
    bool load(string path) {
        ifstream in(path);
        Food food;
        while (in >> food.name >> food.cost >> food.left) foods.push_back(food);
        if (in.is_open()) cout << "Items loaded: " << foods.size() << "\n";
        else cout << "Cannot open " << path << ".\n";
        return in.is_open();
    }

    void show() {
        for (Food food : foods) {
            cout << food.name << " - " << food.cost << " - ";
            if (food.left) cout << food.left << " left\n";
            else cout << "sold out\n";
        }
    }

    void sell(string name) {
        size_t position = 0;
        while (foods[position].name != name) position++;
        Food& food = foods[position];
        int howMany;
        cout << "Quantity: ";
        cin >> howMany;
        if (howMany < 1) {
            cout << "The quantity must be at least 1.\n";
        } else if (howMany > food.left) {
            cout << "Only " << food.left << " left.\n";
        } else {
            food.left -= howMany;
            food.sold += howMany;
            due += howMany * food.cost;
            cout << "Added " << howMany << " x " << name << ".\n";
        }
    }

    void checkout() {
        for (Food& food : foods) {
            if (food.sold) cout << food.sold << " x " << food.name << " " << food.sold * food.cost << "\n";
            food.sold = 0;
        }
        double discount = due >= 100 ? due / 10 : 0;
        if (discount > 0) cout << "Discount: " << discount << "\n";
        if (due > 0) cout << "Total: " << due - discount << "\n";
        else cout << "Nothing to pay.\n";
        due = 0;
    }

private:
    struct Food {
        string name;
        double cost;
        int left, sold = 0;
    };
    vector<Food> foods;
    double due = 0;
};

int main() {
    Till till;
    string answer;
    do {
        cout << "Price file: ";
        getline(cin, answer);
    } while (!till.load(answer));

    while (true) {
        cout << "[1] List  [2] Order  [3] Pay  [4] Close\nChoice: ";
        cin >> answer;
        if (answer == "4") break;
        if (answer == "1") {
            till.show();
        } else if (answer == "2") {
            cout << "Item: ";
            cin >> answer;
            till.sell(answer);
        } else if (answer == "3") {
            till.checkout();
        } else {
            cout << "No such choice.\n";
        }
    }
    cout << "Till closed.\n";
}
