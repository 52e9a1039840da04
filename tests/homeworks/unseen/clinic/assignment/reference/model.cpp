#include <iostream>
#include <fstream>
#include <iomanip>
#include <map>
#include <queue>
#include <stack>
#include <string>
#include <vector>
using namespace std;

struct Step { string kind, what; int minutes; };
struct Patient { string name; int id; string treatment; };
map<string, vector<Step>> book;
queue<Patient> urgent, regular;
stack<pair<string, int>> history;

int run(const string &t) {
    stack<string> tools;
    int total = 0;
    cout << "Starting the treatment " << t << "..." << endl;
    for (Step &s : book[t]) {
        if (s.kind == "call") {
            cout << "Calling " << s.what << " from " << t << endl;
            total += run(s.what);
        } else {
            tools.push(s.what);
            total += s.minutes;
            cout << t << ": " << s.what << " is pushed to the tray (" << s.minutes << " min)" << endl;
        }
    }
    for (; !tools.empty(); tools.pop()) cout << t << ": " << tools.top() << " is popped from the tray" << endl;
    cout << t << " is finished. Clearing it's tray." << endl;
    return total;
}

void show(string title, queue<Patient> q) {
    cout << title << " QUEUE:" << endl;
    if (q.empty()) cout << "Nobody is waiting in this queue." << endl;
    for (int i = 1; !q.empty(); q.pop(), i++)
        cout << setw(3) << i << ") " << q.front().name << " | ID " << q.front().id << " | " << q.front().treatment << endl;
}

int main() {
    ifstream in("treatments.txt");
    string t;
    for (Step s; in >> t >> s.kind >> s.what;) {
        if (s.kind == "use") in >> s.minutes;
        book[t].push_back(s);
    }
    cout << book.size() << " treatments are loaded. The clinic is now open." << endl;
    int streak = 0, treated = 0;
    string stars(46, '*');
    while (true) {
        cout << endl << stars << "\n*** 0 - CLOSE THE CLINIC\n*** 1 - ADD AN URGENT PATIENT\n*** 2 - ADD A REGULAR PATIENT\n"
             << "*** 3 - TREAT THE NEXT PATIENT\n*** 4 - SHOW THE WAITING ROOM\n*** 5 - SHOW THE TREATMENT HISTORY\n"
             << stars << "\nPick an option from above: ";
        int o;
        if (!(cin >> o) || o == 0) break;
        if (o == 1 || o == 2) {
            Patient p;
            cout << "Add a treatment that the patient needs: ";
            cin >> p.treatment;
            if (!book.count(p.treatment)) { cout << "The requested treatment (" << p.treatment << ") does not exist." << endl; continue; }
            cout << "Give the patient's name: ";
            cin >> p.name;
            cout << "Give the patient's ID (an int): ";
            cin >> p.id;
            queue<Patient> &q = o == 1 ? urgent : regular;
            q.push(p);
            cout << p.name << " is placed in the " << (o == 1 ? "urgent" : "regular") << " queue at position " << q.size() << "." << endl;
        } else if (o == 3) {
            if (urgent.empty() && regular.empty()) { cout << "Both queues are empty. No patient is treated." << endl; continue; }
            bool u = !urgent.empty() && (streak < 2 || regular.empty());
            streak = u ? streak + 1 : 0;
            queue<Patient> &q = u ? urgent : regular;
            Patient p = q.front();
            q.pop();
            cout << "Treating " << p.name << " (with ID " << p.id << ") from the " << (u ? "urgent" : "regular") << " queue." << endl;
            cout << "------------------------------" << endl;
            int m = run(p.treatment);
            cout << "------------------------------" << endl;
            cout << p.name << " is discharged after " << m << " minutes." << endl;
            history.push({p.name, m});
            treated++;
            cout << "GOING BACK TO MAIN MENU" << endl;
        } else if (o == 4) {
            show("URGENT", urgent);
            show("REGULAR", regular);
        } else if (o == 5) {
            if (history.empty()) cout << "No patient has been treated yet." << endl;
            else cout << "Treatment history, the most recent first:" << endl;
            for (auto h = history; !h.empty(); h.pop()) cout << "  " << h.top().first << " -> " << h.top().second << " min" << endl;
        } else cout << "INVALID OPTION!!! Try again" << endl;
    }
    cout << "Treated: " << treated << ", still waiting: " << urgent.size() + regular.size() << endl;
    cout << "PROGRAM EXITING ... Press anykey to leave the clinic" << endl;
}
