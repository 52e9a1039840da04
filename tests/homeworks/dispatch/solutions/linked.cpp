#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
using namespace std;

struct Job {
    string name, callees;
    int minutes;
    Job* next;
};

struct Order {
    string customer, job;
    Order* next;
};

struct Frame {
    string name;
    istringstream pending;
    int spent;
    Frame* below;
};

Job* jobs = nullptr;
Order *front = nullptr, *rear = nullptr;
Frame* top = nullptr;
int waiting = 0, depth = 0;

Job* findJob(string name) {
    Job* j = jobs;
    while (j != nullptr && j->name != name) j = j->next;
    return j;
}

void enqueue(string customer, string job) {
    Order* order = new Order{customer, job, nullptr};
    if (front == nullptr) front = order;
    else rear->next = order;
    rear = order;
    waiting++;
    cout << "Queued order " << waiting << ": " << customer << " wants " << job << "." << endl;
}

void push(Job* job) {
    top = new Frame{job->name, istringstream(job->callees), job->minutes, top};
    depth++;
    cout << "Pushed " << job->name << " at depth " << depth << "." << endl;
}

int pop() {
    Frame* old = top;
    int spent = old->spent;
    cout << "Popped " << old->name << " after " << spent << " minutes." << endl;
    top = old->below;
    if (top != nullptr) top->spent += spent;
    depth--;
    delete old;
    return spent;
}

int main() {
    string fileName, a, b;
    cout << "Workshop dispatch simulator" << endl << endl;
    cout << "Enter the name of the jobs file: ";
    cin >> fileName;
    ifstream in(fileName);
    while (cin && in.fail()) {
        cout << "Cannot open " << fileName << "." << endl;
        cout << "Enter the name of the jobs file: " << flush;
        cin >> fileName;
        in.open(fileName);
    }
    int cost;
    while (in >> a >> cost) {
        getline(in, b);
        jobs = new Job{a, b, cost, jobs};
    }
    while (true) {
        cout << "Enter the name of an orders file (or done): ";
        if (!(cin >> fileName) || fileName == "done") break;
        ifstream list(fileName);
        if (list.fail()) cout << "Cannot open " + fileName + "." << endl;
        while (list >> a >> b) enqueue(a, b);
    }
    cout << "Press anykey and Enter to start serving: ";
    cin >> a;
    string dashes(67, '-');
    int done = 0, clock = 0;
    while (front != nullptr) {
        Order now = *front;
        delete front;
        front = now.next;
        waiting--;
        cout << dashes << endl;
        cout << "Serving " << now.customer << " (" << waiting << " waiting)." << endl;
        if (findJob(now.job) == nullptr) {
            cout << "The job " << now.job << " was not found." << endl;
            continue;
        }
        int took = 0;
        push(findJob(now.job));
        while (top != nullptr) {
            if (top->pending >> b) {
                cout << top->name << " calls " << b << "." << endl;
                push(findJob(b));
            } else {
                took = pop();
            }
        }
        cout << now.customer << "'s order took " << took << " minutes." << endl;
        cout << "The stack is empty." << endl;
        done++;
        clock += took;
    }
    cout << dashes << endl << "Served " << done << " order(s) in " << clock << " minutes." << endl;
    cout << "The workshop is closed." << endl;
    while (jobs != nullptr) {
        Job* rest = jobs->next;
        delete jobs;
        jobs = rest;
    }
    return 0;
}
