#include <iostream>
#include <fstream>
#include <string>
using namespace std;

struct Node { string name, job; int number; Node* next; };

class DynStack {
public:
    Node* top = nullptr;
    ~DynStack() { while (top) pop(); }
    void push(string name, int number) { top = new Node{name, "", number, top}; }
    void pop() { Node* t = top; top = top->next; delete t; }
};

class DynQueue {
public:
    Node *front = nullptr, *rear = nullptr;
    int count = 0;
    ~DynQueue() { while (front) dequeue(); }
    void enqueue(string name, string job, int id) {
        Node* n = new Node{name, job, id, nullptr};
        if (front == nullptr) front = n; else rear->next = n;
        rear = n;
        count++;
    }
    Node dequeue() {
        Node copy = *front;
        delete front;
        front = copy.next;
        count--;
        return copy;
    }
    void print() {
        if (count == 0) cout << "Nobody is waiting in this queue." << endl;
        int place = 1;
        for (Node* p = front; p != nullptr; p = p->next)
            cout << place++ << ") " << p->name << " | ID " << p->number << " | " << p->job << endl;
    }
};

string owner[200], verb[200], object[200];
int cost[200], rows = 0, inARow = 0, done = 0;
DynQueue urgentQ, regularQ;
DynStack past;

bool exists(string job) {
    for (int i = 0; i < rows; i++) if (owner[i] == job) return true;
    return false;
}

int process(string job) {
    DynStack tray;
    int sum = 0;
    cout << "Starting the treatment " << job << "..." << endl;
    for (int i = 0; i < rows; i++) {
        if (owner[i] != job) continue;
        if (verb[i] == "use") {
            tray.push(object[i], cost[i]);
            cout << job << ": " << object[i] << " is pushed to the tray (" << cost[i] << " min)" << endl;
            sum += cost[i];
        } else {
            cout << "Calling " << object[i] << " from " << job << endl;
            sum += process(object[i]);
        }
    }
    while (tray.top != nullptr) {
        cout << job << ": " << tray.top->name << " is popped from the tray" << endl;
        tray.pop();
    }
    cout << job << " is finished. Clearing it's tray." << endl;
    return sum;
}

void addPatient(DynQueue& q, string label) {
    string job, name;
    int id;
    cout << "Add a treatment that the patient needs: ";
    cin >> job;
    if (!exists(job)) {
        cout << "The requested treatment (" << job << ") does not exist." << endl;
        return;
    }
    cout << "Give the patient's name: ";
    cin >> name;
    cout << "Give the patient's ID (an int): ";
    cin >> id;
    q.enqueue(name, job, id);
    cout << name << " is placed in the " << label << " queue at position " << q.count << "." << endl;
}

void treat(DynQueue& q, string label) {
    Node p = q.dequeue();
    cout << "Treating " << p.name << " (with ID " << p.number << ") from the " << label << " queue." << endl;
    cout << string(30, '-') << endl;
    int minutes = process(p.job);
    cout << string(30, '-') << endl << p.name << " is discharged after " << minutes << " minutes." << endl;
    past.push(p.name, minutes);
    done++;
    cout << "GOING BACK TO MAIN MENU" << endl;
}

int main() {
    ifstream file("treatments.txt");
    int kinds = 0;
    while (file >> owner[rows] >> verb[rows] >> object[rows]) {
        if (verb[rows] != "call") file >> cost[rows];
        if (!exists(owner[rows])) kinds++;
        rows++;
    }
    cout << kinds << " treatments are loaded. The clinic is now open." << endl;
    int option = -1;
    while (option != 0) {
        cout << endl << string(46, '*') << endl
             << "*** 0 - CLOSE THE CLINIC" << endl
             << "*** 1 - ADD AN URGENT PATIENT" << endl
             << "*** 2 - ADD A REGULAR PATIENT" << endl
             << "*** 3 - TREAT THE NEXT PATIENT" << endl
             << "*** 4 - SHOW THE WAITING ROOM" << endl
             << "*** 5 - SHOW THE TREATMENT HISTORY" << endl
             << string(46, '*') << endl;
        cout << "Pick an option from above: ";
        cin >> option;
        cout << endl;
        if (option == 1) addPatient(urgentQ, "urgent");
        else if (option == 2) addPatient(regularQ, "regular");
        else if (option == 3) {
            if (regularQ.count > 0 && (urgentQ.count == 0 || inARow >= 2)) { inARow = 0; treat(regularQ, "regular"); }
            else if (urgentQ.count > 0) { inARow++; treat(urgentQ, "urgent"); }
            else cout << "Both queues are empty. No patient is treated." << endl;
        } else if (option == 4) {
            cout << "URGENT QUEUE:" << endl;
            urgentQ.print();
            cout << "REGULAR QUEUE:" << endl;
            regularQ.print();
        } else if (option == 5) {
            if (past.top == nullptr) cout << "No patient has been treated yet." << endl;
            else cout << "Treatment history, the most recent first:" << endl;
            for (Node* h = past.top; h; h = h->next) cout << h->name << " -> " << h->number << " min" << endl;
        } else if (option != 0) cout << "INVALID OPTION!!! Try again" << endl;
    }
    cout << "Treated: " << done << ", still waiting: " << urgentQ.count + regularQ.count << endl;
    cout << "PROGRAM EXITING ... Press anykey to leave the clinic" << endl;
    return 0;
}
