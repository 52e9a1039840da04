// The model solution of the canteen till.
#include <algorithm>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

struct Item {
    std::string name;
    double price = 0;
    int stock = 0;
    int ordered = 0;
};

const double DISCOUNT_FROM = 100.0;
const double DISCOUNT_RATE = 0.10;

std::vector<Item> load() {
    std::ifstream file;
    std::string name;
    while (!file.is_open() && std::cout << "Price file: " && std::cin >> name) {
        file.open(name);
        if (!file.is_open()) std::cout << "Cannot open " << name << ".\n";
    }
    std::vector<Item> items;
    for (Item item; file >> item.name >> item.price >> item.stock;) items.push_back(item);
    std::cout << "Items loaded: " << items.size() << '\n';
    return items;
}

void list(const std::vector<Item>& items) {
    for (const Item& item : items) {
        std::cout << item.name << ' ' << item.price << ' ';
        if (item.stock == 0) std::cout << "sold out\n";
        else std::cout << item.stock << " left\n";
    }
}

void order(std::vector<Item>& items) {
    std::string name;
    std::cout << "Item: ";
    std::cin >> name;
    auto item = std::find_if(items.begin(), items.end(),
                             [&](const Item& candidate) { return candidate.name == name; });
    if (item == items.end()) {
        std::cout << "No such item.\n";
        return;
    }
    int quantity = 0;
    std::cout << "Quantity: ";
    std::cin >> quantity;
    if (quantity < 1) {
        std::cout << "The quantity must be at least 1.\n";
    } else if (quantity > item->stock) {
        std::cout << "Only " << item->stock << " left.\n";
    } else {
        item->stock -= quantity;
        item->ordered += quantity;
        std::cout << "Added " << quantity << " x " << name << ".\n";
    }
}

void pay(std::vector<Item>& items) {
    double total = 0;
    bool any = false;
    for (Item& item : items) {
        if (item.ordered == 0) continue;
        std::cout << item.ordered << " x " << item.name << ' ' << item.ordered * item.price << '\n';
        total += item.ordered * item.price;
        item.ordered = 0;
        any = true;
    }
    if (!any) {
        std::cout << "Nothing to pay.\n";
        return;
    }
    if (total >= DISCOUNT_FROM) {
        std::cout << "Discount: " << total * DISCOUNT_RATE << '\n';
        total -= total * DISCOUNT_RATE;
    }
    std::cout << "Total: " << total << '\n';
}

int main() {
    std::cout << std::fixed << std::setprecision(2);
    std::vector<Item> items = load();
    while (true) {
        int choice = 0;
        std::cout << "[1] List  [2] Order  [3] Pay  [4] Close\nChoice: ";
        if (!(std::cin >> choice) || choice == 4) break;
        if (choice == 1) list(items);
        else if (choice == 2) order(items);
        else if (choice == 3) pay(items);
        else std::cout << "No such choice.\n";
    }
    std::cout << "Till closed.\n";
}
