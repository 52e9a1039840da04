// The trace uses an explicit stack of frames instead of recursion.
#include <deque>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>
using std::cin; using std::cout; using std::string; using std::to_string;

struct Hasta { string isim, tedavi; long no; };
struct Frame { string tedavi; size_t at; std::vector<string> tray; };

const char* MENU = R"(
**********************************************
***  0 - CLOSE THE CLINIC
***  1 - ADD AN URGENT PATIENT
***  2 - ADD A REGULAR PATIENT
***  3 - TREAT THE NEXT PATIENT
***  4 - SHOW THE WAITING ROOM
***  5 - SHOW THE TREATMENT HISTORY
**********************************************
)";
const string KIND[2] = {"urgent", "regular"};

void say(const string& text) { cout << text << '\n'; }
template <class T> T read(const string& prompt) { T v{}; cout << prompt << ' '; cin >> v; return v; }

struct Clinic {
  std::map<string, std::vector<string>> plans;
  std::deque<Hasta> line[2];
  std::vector<string> log;
  int turns = 0;

  void open(const string& path) {
    std::ifstream f(path);
    for (string key, rest; f >> key && getline(f, rest);) plans[key].push_back(rest);
    say(to_string(plans.size()) + " treatments are loaded. The clinic is now open.");
  }

  void admit(int k) {
    Hasta h;
    h.tedavi = read<string>("Add a treatment that the patient needs:");
    if (plans.find(h.tedavi) == plans.end()) return say("The requested treatment (" + h.tedavi + ") does not exist.");
    h.isim = read<string>("Give the patient's name:");
    h.no = read<long>("Give the patient's ID (an int):");
    line[k].push_back(h);
    say(h.isim + " is placed in the " + KIND[k] + " queue at position " + to_string(line[k].size()) + ".");
  }

  int trace(const string& first) {
    int clock = 0;
    std::vector<Frame> frames{{first, 0, {}}};
    while (!frames.empty()) {
      Frame& f = frames.back();
      string pad(2 * frames.size(), ' ');
      if (f.at == 0) say(pad + "Starting the treatment " + f.tedavi + "...");
      if (f.at == plans[f.tedavi].size()) {
        for (int i = (int)f.tray.size() - 1; i >= 0; --i) say(pad + f.tedavi + ": " + f.tray[i] + " is popped from the tray");
        say(pad + f.tedavi + " is finished. Clearing it's tray.");
        frames.pop_back();
        continue;
      }
      std::istringstream step(plans[f.tedavi][f.at++]);
      string verb, thing;
      int dk = 0;
      step >> verb >> thing >> dk;
      if (verb == "call") {
        say(pad + "Calling " + thing + " from " + f.tedavi);
        frames.push_back({thing, 0, {}});
      } else {
        clock += dk;
        f.tray.push_back(thing);
        say(pad + f.tedavi + ": " + thing + " is pushed to the tray (" + to_string(dk) + " min)");
      }
    }
    return clock;
  }

  void next() {
    if (line[0].empty() && line[1].empty()) return say("Both queues are empty. No patient is treated.");
    int k = turns >= 2 ? 1 : 0;
    if (line[k].empty()) k = 1 - k;
    turns = k == 0 ? turns + 1 : 0;
    Hasta h = line[k].front();
    line[k].pop_front();
    say("Treating " + h.isim + " (with ID " + to_string(h.no) + ") from the " + KIND[k] + " queue.");
    const string rule(30, '-');
    say(rule);
    string took = to_string(trace(h.tedavi));
    say(rule);
    say(h.isim + " is discharged after " + took + " minutes.");
    log.insert(log.begin(), h.isim + " -> " + took + " min");
    say("\nGOING BACK TO MAIN MENU");
  }

  void room() {
    for (int k : {0, 1}) {
      say(k ? "REGULAR QUEUE:" : "URGENT QUEUE:");
      if (line[k].empty()) say("\tNobody is waiting in this queue.");
      for (size_t i = 0; i < line[k].size(); ++i) {
        const Hasta& w = line[k][i];
        say("\t" + to_string(i + 1) + ") " + w.isim + "\t| ID " + to_string(w.no) + "\t| " + w.tedavi);
      }
    }
  }

  void history() {
    say(log.empty() ? "No patient has been treated yet." : "Treatment history, the most recent first:");
    for (const string& entry : log) say(entry);
  }
};

int main() {
  Clinic c;
  c.open("treatments.txt");
  while (int pick = read<int>(MENU + string("Pick an option from above:"))) {
    switch (pick) {
      case 1: case 2: c.admit(pick - 1); break;
      case 3: c.next(); break;
      case 4: c.room(); break;
      case 5: c.history(); break;
      default: say("INVALID OPTION!!! Try again");
    }
  }
  say("Treated: " + to_string(c.log.size()) + ", still waiting: " + to_string(c.line[0].size() + c.line[1].size()));
  say("PROGRAM EXITING ... Press anykey to leave the clinic");
}
