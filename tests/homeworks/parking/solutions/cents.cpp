#define _CRT_SECURE_NO_WARNINGS
#include <cstdio>
#include <cstdlib>
#include <cstring>

enum Kind { CAR, MOTORCYCLE, TRUCK, BUS, DONE, UNKNOWN };
const char* NAMES[] = {"car", "motorcycle", "truck", "bus", "done"};

void rule() {
    for (int i = 0; i < 40; i++) printf("=");
    printf("\n");
}

Kind readKind() {
    char word[64];
    for (;;) {
        printf("Enter the vehicle kind (car, motorcycle, truck, bus or done): ");
        if (scanf("%63s", word) != 1) return DONE;
        for (int k = CAR; k < UNKNOWN; k++)
            if (strcmp(word, NAMES[k]) == 0) return (Kind)k;
        printf("There is no tariff for a %s.\n", word);
    }
}

bool accepted(int* value, int low, int high) {
    fflush(stdout);
    if (scanf("%d", value) != 1) exit(1);
    if (*value >= low && *value <= high) return true;
    printf("%d is out of range.\n", *value);
    return false;
}

// Money is kept in cents, so that nothing is lost to rounding.
int feeInCents(Kind kind, int hours, int axles) {
    switch (kind) {
    case CAR:
        return 125 + 225 * hours;
    case MOTORCYCLE:
        return 125 * hours;
    case TRUCK:
        return 275 * hours * axles;
    default:
        return 1200 + 475 * hours;
    }
}

int main() {
    int vehicles = 0, till = 0;
    printf("Harbour Street Car Park\n");
    rule();
    for (Kind kind = readKind(); kind != DONE; kind = readKind()) {
        char plate[32];
        int minutes, axles = 1;
        printf("Enter the plate: ");
        scanf("%31s", plate);
        printf("Enter the minutes parked (1-1440): ");
        while (!accepted(&minutes, 1, 1440)) printf("Enter the minutes parked again (1-1440): ");
        if (kind == TRUCK) {
            printf("Enter the number of axles (2-6): ");
            while (!accepted(&axles, 2, 6)) printf("Enter the number of axles again (2-6): ");
        }
        int hours = (minutes - 1) / 60 + 1;
        int fee = feeInCents(kind, hours, axles);
        int total = fee * 108 / 100;
        printf("\nTicket for %s: %d minutes, billed as %d hour(s).\n", plate, minutes, hours);
        printf("Parking fee:             $%.2f\n", fee / 100.0);
        printf("Driver's total with tax: $%.2f\n", total / 100.0);
        printf("The barrier is open.\n");
        rule();
        till += total;
        vehicles++;
    }
    printf("Recieved $%.2f from %d vehicle(s).\n", till / 100.0, vehicles);
    printf("The car park is now closed.\n");
    return 0;
}
