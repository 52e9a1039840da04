// Reads the name of a way to use threads, and then shows it.
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <future>
#include <mutex>
#include <random>
#include <string>
#include <thread>
#include <vector>
using namespace std;
using namespace chrono;
using this_thread::sleep_for;

mutex guard;
condition_variable changed;
atomic<int> count_so_far;

void count_to(int last) {
    while (count_so_far < last) {
        sleep_for(1s);
        lock_guard<mutex> lock(guard);
        count_so_far++;
        changed.notify_all();
    }
}

void run_timer() {
    for (random_device device;; count_so_far++) {
        time(nullptr), steady_clock::now(), device();
        sleep_for(1s);
    }
}

void show_randomness() {
    srand(time(nullptr));
    for (int turn = 0; turn < 3; turn++) {
        sleep_for(2500ms);
        printf("%d %ld %u %ld;", rand(), time(nullptr), random_device()(), clock());
        getchar();
    }
}

void race() {
    vector<thread> runners;
    for (int pace : {30, 7, 20}) {
        runners.emplace_back([=] {
            for (int lap = 1; lap <= 2; lap++) sleep_for(seconds(pace)), printf("%d ", pace * lap);
        });
    }
    auto start = steady_clock::now();
    for (thread& runner : runners) runner.join();
    printf("after %ld", duration_cast<seconds>(steady_clock::now() - start).count());
}

void await_count(const string& way) {
    const int last = 50;
    promise<void> promised;
    sem_t done;
    sem_init(&done, 0, 0);
    thread counter([&] { count_to(last), promised.set_value(), sem_post(&done); });
    if (way == "condition") {
        unique_lock<mutex> lock(guard);
        changed.wait(lock, [] { return count_so_far == last; });
    }
    if (way == "future") promised.get_future().wait();
    if (way == "semaphore") sem_wait(&done);
    while (way == "spin" && count_so_far < last) {}
    while (way == "poll" && count_so_far < last) lock_guard<mutex> lock(guard);
    while (way == "yield" && count_so_far < last) this_thread::yield();
    printf("%d", count_so_far.load());
    counter.join();
}

void share_a_total() {
    long total = 0;
    vector<thread> adders;
    for (int adder = 0; adder < 40; adder++) {
        adders.emplace_back([&] {
            for (int step = 0; step < 500; step++) {
                lock_guard<mutex> lock(guard);
                if (total++ % 100 == 0) sleep_for(1s);
            }
        });
    }
    for (thread& adder : adders) adder.join();
    printf("%ld", total);
}

int main() {
    char word[20];
    scanf("%19s", word), getchar();
    string way = word;
    if (way == "timer" || way == "elapsed") thread(run_timer).detach();
    if (way == "timer" || way == "alone") show_randomness();
    else if (way == "elapsed") getchar(), sleep_for(3500ms), printf("%d", count_so_far.load());
    else if (way == "race") race();
    else if (way == "total") share_a_total();
    else if (way == "timeout") {
        unique_lock<mutex> lock(guard);
        printf("%d", changed.wait_for(lock, 10min) == cv_status::timeout);
    } else if (way == "timed") {
        timed_mutex held;
        held.lock();
        auto attempt = async(launch::async, [&] { return held.try_lock_for(3500ms); });
        while (attempt.wait_for(1s) == future_status::timeout) printf(".");
        printf("%d", attempt.get());
    } else if (way == "cancel") {
        pthread_t timer;
        pthread_create(&timer, nullptr, [](void*) -> void* { for (;;) sleep(1); }, nullptr);
        sleep(3), pthread_cancel(timer), printf("%d", pthread_join(timer, nullptr));
    } else if (way == "deadlock") guard.lock(), thread([] { guard.lock(); }).join();
    else await_count(way);
}
