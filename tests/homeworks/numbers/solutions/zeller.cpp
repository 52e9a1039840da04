#define _CRT_SECURE_NO_WARNINGS
#include <cstdio>
#include <cstdlib>

static int readInt() {
    int x;
    fflush(stdout);
    if (scanf("%d", &x) != 1) exit(0);
    return x;
}

static int smallestFactor(int n) {
    int f = 2;
    while (f < n && n % f) ++f;
    return f;
}

static const char* dayName(int h) {
    switch (h) {
    case 0: return "Saturday";
    case 1: return "Sunday";
    case 2: return "Monday";
    case 3: return "Tuesday";
    case 4: return "Wednesday";
    case 5: return "Thursday";
    default: return "Friday";
    }
}

int main() {
    printf("Welcome to the number oracle!\n\n");
    for (;;) {
        printf("******************************\n");
        printf(" 1) Prime test\n 2) Divisor class\n 3) Leap year\n 4) Day of the week\n 0) Quit\n");
        printf("Choose an option (0-4):");
        int n, s, m, y;
        switch (readInt()) {
        case 0:
            printf("Farewell, seeker.\n");
            return 0;
        case 1:
            printf("How many numbers?");
            for (s = readInt(); s > 0; --s) {
                printf("Enter a number to test:");
                n = readInt();
                printf(smallestFactor(n) == n ? "%d is prime.\n" : "%d is not prime.\n", n);
            }
            break;
        case 2:
            printf("Enter a number to classify:");
            n = readInt();
            for (s = 0, m = n - 1; m > 0; --m) s += n % m ? 0 : m;
            printf("The proper divisors add up to %d.\n", s);
            printf("%d is %s.\n", n, s < n ? "deficient" : s > n ? "abundant" : "perfect");
            break;
        case 3:
            printf("Enter the year:");
            y = readInt();
            printf("Leap year: %s\n", y % (y % 100 ? 4 : 400) ? "No" : "Yes");
            break;
        case 4:
            printf("Enter the date (day month year):");
            n = readInt();
            m = readInt();
            y = readInt();
            // Zeller's congruence counts January and February with the year before.
            if (m < 3) m += 12, --y;
            s = (n + 13 * (m + 1) / 5 + y + y / 4 - y / 100 + y / 400) % 7;
            printf("That date falls on a %s.\n", dayName(s));
            break;
        default:
            printf("That's not an option.\n\n");
            continue;
        }
        printf("The oracle is ready for an other question.\n\n");
    }
}
