#define _CRT_SECURE_NO_WARNINGS
#include <cstdio>
#include <cstdlib>
#include <cstring>

const int MAX = 64;
char jobName[MAX][32], callee[MAX][8][32];
int jobTime[MAX], callCount[MAX], jobCount;
char who[MAX][32], what[MAX][32];
int head, tail;

int indexOf(const char* name) {
    for (int i = 0; i < jobCount; i++)
        if (!strcmp(jobName[i], name)) return i;
    return -1;
}

FILE* tryOpen(const char* path) {
    FILE* f = fopen(path, "r");
    if (!f) printf("Cannot open %s.\n", path);
    return f;
}

void loadJobs() {
    char text[256];
    FILE* f;
    do {
        printf("Enter the name of the jobs file: ");
        if (scanf("%255s", text) != 1) exit(1);
    } while (!(f = tryOpen(text)));
    while (fgets(text, sizeof text, f)) {
        int j = jobCount++;
        strcpy(jobName[j], strtok(text, " \r\n"));
        jobTime[j] = atoi(strtok(NULL, " \r\n"));
        while (char* word = strtok(NULL, " \r\n")) strcpy(callee[j][callCount[j]++], word);
    }
    fclose(f);
}

void loadOrders() {
    char path[256];
    for (;;) {
        printf("Enter the name of an orders file (or done): ");
        if (scanf("%255s", path) != 1 || !strcmp(path, "done")) return;
        FILE* g = tryOpen(path);
        if (!g) continue;
        while (fscanf(g, "%31s %31s", who[tail], what[tail]) == 2) {
            printf("Queued order %d: %s wants %s.\n", tail + 1, who[tail], what[tail]);
            tail++;
        }
        fclose(g);
    }
}

int execute(int j, int level) {
    int sum = jobTime[j];
    printf("%*sPushed %s at depth %d.\n", 2 * level, "", jobName[j], level);
    for (int c = 0; c < callCount[j]; c++) {
        printf("%*s%s calls %s.\n", 2 * level, "", jobName[j], callee[j][c]);
        sum += execute(indexOf(callee[j][c]), level + 1);
    }
    printf("%*sPopped %s after %d minutes.\n", 2 * level, "", jobName[j], sum);
    return sum;
}

void separator() {
    for (int n = 67; n > 0; n--) putchar('-');
    puts("");
}

int main() {
    setvbuf(stdout, NULL, _IONBF, 0);
    puts("Workshop dispatch simulator");
    loadJobs();
    loadOrders();
    char key[64];
    printf("Press anykey and Enter to start serving: ");
    scanf("%63s", key);
    int finished = 0, minutes = 0;
    for (separator(); head < tail; head++, separator()) {
        printf("Serving %s (%d waiting).\n", who[head], tail - head - 1);
        int job = indexOf(what[head]);
        if (job < 0) {
            printf("The job %s was not found.\n", what[head]);
        } else {
            int t = execute(job, 1);
            printf("%s's order took %d minutes.\n", who[head], t);
            puts("The stack is empty.");
            minutes += t;
            finished++;
        }
    }
    printf("Served %d order(s) in %d minutes.\n", finished, minutes);
    puts("The workshop is closed.");
    return 0;
}
