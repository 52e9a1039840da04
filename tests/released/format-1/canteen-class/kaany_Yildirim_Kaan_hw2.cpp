/* Kaan Yildirim */
#include <stdio.h>
#include <string.h>

struct product {
  char name[64];
  double price;
  int stock, wanted;
} shelf[100];
int count = 0;

int main() {
  char word[256];
  FILE *fp;
  for (;;) {
    printf("Price file: ");
    scanf("%255s", word);
    if ((fp = fopen(word, "r")) != NULL) break;
    printf("Cannot open %s.\n", word);
  }
  while (fscanf(fp, "%63s %lf %d", shelf[count].name, &shelf[count].price, &shelf[count].stock) == 3)
    count++;
  printf("Items loaded: %d\n", count);

  for (;;) {
    int c, q, i;
    double t = 0;
    printf("[1] List  [2] Order  [3] Pay  [4] Close\nChoice: ");
    scanf("%d", &c);
    switch (c) {
    case 1:
      for (i = 0; i < count; i++) {
        printf("%s\t%.2f\t", shelf[i].name, shelf[i].price);
        if (shelf[i].stock > 0) printf("%d left\n", shelf[i].stock);
        else puts("sold out");
      }
      break;
    case 2:
      printf("Item: ");
      scanf("%255s", word);
      for (i = 0; i < count && strcmp(shelf[i].name, word) != 0; i++);
      if (i == count) {
        puts("No such item.");
        break;
      }
      printf("Quantity: ");
      scanf("%d", &q);
      if (q < 1) puts("The quantity must be at least 1.");
      else if (q > shelf[i].stock) printf("Only %d left.\n", shelf[i].stock);
      else {
        shelf[i].stock -= q;
        shelf[i].wanted += q;
        printf("Added %d x %s.\n", q, word);
      }
      break;
    case 3:
      for (i = 0; i < count; i++)
        if (shelf[i].wanted) {
          printf("%d x %s %.2f\n", shelf[i].wanted, shelf[i].name, shelf[i].wanted * shelf[i].price);
          t += shelf[i].wanted * shelf[i].price;
        }
      if (t > 100) {
        printf("Discount: %.2f\n", t * 0.1);
        t *= 0.9;
      }
      if (t > 0) printf("Total: %.2f\n", t);
      else puts("Nothing to pay.");
      break;
    case 4:
      puts("Till closed.");
      return 0;
    default:
      puts("No such choice.");
    }
  }
}
