// Each class fills in its part of a Bordro when it is built; printing comes afterwards.
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

namespace {
std::string money(double amount) {
  char text[40];
  snprintf(text, sizeof text, "$%.2f", amount);
  return text;
}
void rule() { std::cout << std::string(67, '-') << "\n"; }

struct Bordro {
  std::string who, role;
  std::vector<std::string> notes;
  double brut = 0;
  virtual ~Bordro() = default;
  double vergi() const { return brut * (brut <= 4000 ? 0.15 : 0.25); }
  double net() const { return brut - vergi(); }
};

struct Clerk : Bordro {
  explicit Clerk(std::istream& row) {
    double yearly;
    row >> yearly;
    role = "Clerk";
    brut = yearly / 12;
    notes.push_back("Yearly salary of " + money(yearly) + " is paid in 12 parts");
  }
};

struct Manager : Clerk {
  Manager(std::istream& row, const std::string& name) : Clerk(row) {
    role = "Manager";
    int team = 0;
    std::cout << "How many people does " << name << " manage?\n";
    while (std::cin >> team && team < 0) std::cout << "The team size can't be negative. Enter again:\n";
    brut += team * 62.5;
    notes.push_back("Team bonus (" + std::to_string(team) + " people): " + money(team * 62.5));
  }
};

struct Technician : Bordro {
  explicit Technician(std::istream& row) {
    int saat;
    double rate;
    row >> saat >> rate;
    role = "Technician";
    int extra = std::max(0, saat - 160);
    brut = rate * (saat - extra) + 1.5 * rate * extra;
    notes.push_back("Worked " + std::to_string(saat) + " hours at " + money(rate) + " per hour");
    if (extra) notes.push_back("Overtime is paid for " + std::to_string(extra) + " hours");
  }
};

struct Seller : Bordro {
  explicit Seller(std::istream& row) {
    double sales;
    row >> brut >> sales;
    role = "Seller";
    const bool low = sales < 20000;
    const double cut = sales * (low ? 3 : 8) / 100;
    brut += cut;
    notes.push_back(low ? "The sales target is not reached" : "The sales target is reached");
    notes.push_back("Comission fee: " + money(cut));
  }
};

std::ostream& operator<<(std::ostream& out, const Bordro& b) {
  out << "\nPayslip of " << b.who << " (" << b.role << ")\n";
  for (const auto& note : b.notes) out << "    " << note << "\n";
  return out << "    Gross: " << money(b.brut) << " Tax: " << money(b.vergi()) << " Net: " << money(b.net()) << "\n";
}

using Ptr = std::unique_ptr<Bordro>;
Ptr parse(const std::string& text) {
  std::istringstream row(text);
  std::string code, ad, soyad;
  row >> code >> ad >> soyad;
  Ptr made;
  switch (code.at(0)) {
    case 'M': made.reset(new Manager(row, ad + " " + soyad)); break;
    case 'T': made.reset(new Technician(row)); break;
    case 'S': made.reset(new Seller(row)); break;
    default: made.reset(new Clerk(row));
  }
  made->who = ad + " " + soyad;
  return made;
}
}  // namespace

int main() {
  rule();
  std::cout << "                  MONTHLY PAYROLL OF THE COMPANY\n";
  rule();
  std::vector<Ptr> all;
  std::ifstream file("staff.txt");
  for (std::string text; std::getline(file, text);)
    if (!text.empty()) all.push_back(parse(text));
  double toplam = 0;
  for (const Ptr& p : all) {
    std::cout << *p;
    toplam += p->net();
  }
  auto top = std::max_element(all.begin(), all.end(), [](const Ptr& x, const Ptr& y) { return x->net() < y->net(); });
  rule();
  std::cout << "The company pays " << money(toplam) << " to " << all.size() << " employees in total.\n";
  std::cout << "The highest net salary belongs to " << (*top)->who << ".\n";
  std::cout << "All the records are closed. End of the payroll.\n";
}
