#include <fstream>
#include <iostream>
#include <map>
#include <queue>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

struct Job {
    int minutes;
    vector<string> calls;
};
map<string, Job> jobs;

int run(const string& name, int depth) {
    cout << "Pushed " << name << " at depth " << depth << ".\n";
    int spent = jobs[name].minutes;
    for (const string& callee : jobs[name].calls) {
        cout << name << " calls " << callee << ".\n";
        spent += run(callee, depth + 1);
    }
    cout << "Popped " << name << " after " << spent << " minutes.\n";
    return spent;
}

int main() {
    const string rule(67, '-');
    string name, line, word;
    cout << "Workshop dispatch simulator\n";
    ifstream file;
    while (!file.is_open()) {
        cout << "Enter the name of the jobs file: ";
        if (!(cin >> name)) return 1;
        file.open(name);
        if (!file.is_open()) cout << "Cannot open " << name << ".\n";
    }
    while (getline(file, line)) {
        istringstream words(line);
        words >> name;
        words >> jobs[name].minutes;
        while (words >> word) jobs[name].calls.push_back(word);
    }
    queue<pair<string, string>> orders;
    while (cout << "Enter the name of an orders file (or done): ", cin >> name && name != "done") {
        ifstream more(name);
        if (!more) cout << "Cannot open " << name << ".\n";
        while (more >> name >> word) {
            orders.push({name, word});
            cout << "Queued order " << orders.size() << ": " << name << " wants " << word << ".\n";
        }
    }
    cout << "Press anykey and Enter to start serving: ";
    cin >> word;
    int served = 0, total = 0;
    for (; !orders.empty(); orders.pop()) {
        auto [customer, job] = orders.front();
        cout << rule << "\nServing " << customer << " (" << orders.size() - 1 << " waiting).\n";
        if (!jobs.count(job)) {
            cout << "The job " << job << " was not found.\n";
            continue;
        }
        int spent = run(job, 1);
        cout << customer << "'s order took " << spent << " minutes.\nThe stack is empty.\n";
        served++;
        total += spent;
    }
    cout << rule << "\nServed " << served << " order(s) in " << total << " minutes.\nThe workshop is closed.\n";
}
