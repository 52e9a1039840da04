#include <cstdlib>
#include <deque>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <stack>
#include <string>
#include <vector>

using Text = std::string;

class Workshop {
    enum Step { ENTER, LEAVE };
    struct Event {
        Step step;
        Text job, caller;
        int level, since;
    };
    std::map<Text, int> cost;
    std::map<Text, std::vector<Text>> parts;
    std::deque<std::pair<Text, Text>> line;
    std::ostringstream log;
    int now = 0, completed = 0;

    void trace(const Text& root) {
        std::stack<Event> todo;
        todo.push({ENTER, root, "", 1, 0});
        while (!todo.empty()) {
            Event e = todo.top();
            todo.pop();
            if (e.step == LEAVE) {
                log << "Popped " << e.job << " after " << now - e.since << " minutes.\n";
                continue;
            }
            if (e.level > 1) log << e.caller << " calls " << e.job << ".\n";
            log << "Pushed " << e.job << " at depth " << e.level << ".\n";
            todo.push({LEAVE, e.job, "", e.level, now});
            now += cost[e.job];
            for (auto p = parts[e.job].rbegin(); p != parts[e.job].rend(); ++p) todo.push({ENTER, *p, e.job, e.level + 1, 0});
        }
    }

public:
    void define(std::istream& file) {
        for (Text row, name, part; std::getline(file, row);) {
            std::istringstream fields(row);
            if (fields >> name) fields >> cost[name];
            while (fields >> part) parts[name].push_back(part);
        }
    }
    void accept(std::istream& file) {
        for (Text person, job; file >> person >> job;) {
            line.emplace_back(person, job);
            std::cout << "Queued order " << line.size() << ": " << person << " wants " << job << ".\n";
        }
    }
    Text serveAll() {
        const Text rule = "\n" + Text(67, '-') + "\n";
        while (!line.empty()) {
            auto order = line.front(); line.pop_front();
            log << rule << "Serving " << order.first << " (" << line.size() << " waiting).\n";
            if (cost.count(order.second)) {
                const int start = now;
                trace(order.second);
                log << order.first << "'s order took " << now - start << " minutes.\n";
                log << "The stack is empty.\n";
                ++completed;
            } else {
                log << "The job " << order.second << " was not found.\n";
            }
        }
        log << rule << "Served " << completed << " order(s) in " << now << " minutes.\n";
        return log.str();
    }
};

Text prompt(const char* words) {
    std::cout << words << '\n';
    Text reply;
    if (!std::getline(std::cin, reply)) std::exit(0);
    return reply;
}

bool opened(std::ifstream& file, const Text& name) {
    file.open(name);
    if (!file.is_open()) std::cout << "Cannot open " << name << ".\n";
    return file.is_open();
}

int main() {
    Workshop shop;
    std::cout << "Workshop dispatch simulator\n";
    std::ifstream definitions;
    while (!opened(definitions, prompt("Enter the name of the jobs file:"))) {}
    shop.define(definitions);
    for (Text name; (name = prompt("Enter the name of an orders file (or done):")) != "done";) {
        std::ifstream orders;
        if (opened(orders, name)) shop.accept(orders);
    }
    prompt("Press anykey and Enter to start serving:");
    std::cout << shop.serveAll();
    std::cout << "The workshop is closed." << std::endl;
}
