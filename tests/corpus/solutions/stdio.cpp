// Tomasz Wielgosz, HW1
// The matrices have a border of empty cells, so that counting needs no special cases.
#include <chrono>
#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

using std::vector;

#define HIDDEN 0
#define SHOWN 1

int R, C, total;
vector<vector<int> > mine, state;

void setup()
{
    printf("Give the dimensions of the matrix: ");
    scanf("%d %d", &R, &C);
    mine.assign(R + 2, vector<int>(C + 2, 0));
    state.assign(R + 2, vector<int>(C + 2, HIDDEN));
    printf("How many bombs: ");
    for (;;) {
        scanf("%d", &total);
        if (total <= 0)
            printf("The number of bombs could not be less than one. ");
        else if (total >= R * C)
            printf("The number of bombs can not be greater than the whole number of cells minus one. ");
        else
            break;
        printf("Please give the number of bombs again: ");
    }
}

// Each cell in turn gets a mine with probability (mines left) / (cells left).
void plant()
{
    unsigned seed = std::chrono::system_clock::now().time_since_epoch().count();
    std::mt19937 rng(seed);
    int minesLeft = total;
    int cellsLeft = R * C;
    for (int y = 1; y <= R; y++) {
        for (int x = 1; x <= C; x++) {
            std::uniform_int_distribution<int> draw(1, cellsLeft);
            if (draw(rng) <= minesLeft) {
                mine[y][x] = 1;
                minesLeft--;
            }
            cellsLeft--;
        }
    }
}

int nearby(int r, int c)
{
    static const int dr[8] = {-1, -1, -1, 0, 0, 1, 1, 1};
    static const int dc[8] = {-1, 0, 1, -1, 1, -1, 0, 1};
    int n = 0;
    for (int k = 0; k < 8; k++)
        n += mine[r + dr[k]][c + dc[k]];
    return n;
}

char face(int r, int c)
{
    return mine[r][c] ? 'B' : '0' + nearby(r, c);
}

// (pr, pc) is the cell being looked at, or (0, 0) for none.
void print_board(int pr, int pc)
{
    for (int r = 1; r <= R; r++) {
        for (int c = 1; c <= C; c++) {
            if (r == pr && c == pc)
                putchar('0' + nearby(r, c));
            else if (state[r][c] == SHOWN)
                putchar(face(r, c));
            else
                putchar('X');
        }
        putchar('\n');
    }
}

void print_solution()
{
    for (int i = 1; i <= R; i++) {
        for (int j = 1; j <= C; j++)
            putchar(face(i, j));
        puts("");
    }
}

int hidden_cells()
{
    int hidden = 0;
    for (int a = 1; a <= R; a++)
        for (int b = 1; b <= C; b++)
            if (state[a][b] == HIDDEN)
                hidden++;
    return hidden;
}

char read_option()
{
    char word[64] = "";
    puts("Press:");
    puts("1. If you want to find out the surrounding of a cell");
    puts("2. If you want to open the cell");
    puts("3. If you want to exit.");
    for (;;) {
        scanf("%63s", word);
        if (strlen(word) == 1 && word[0] >= '1' && word[0] <= '3')
            return word[0];
        puts("Your input is wrong. Please select one of the options: 1, 2 or 3.");
    }
}

void read_cell(int *r, int *c)
{
    printf("Give the coordinates: ");
    for (;;) {
        scanf("%d %d", r, c);
        if (*r >= 0 && *c >= 0 && *r < R && *c < C)
            return;
        printf("It is out of range. Please give a valid coordinates: ");
    }
}

void do_peek()
{
    int r, c;
    read_cell(&r, &c);
    printf("Displaying the surrounding of (%d,%d):\n", r, c);
    print_board(r + 1, c + 1);
    printf("Around (%d,%d) you have %d bomb(s)\n", r, c, nearby(r + 1, c + 1));
}

// 1 while the game goes on
int do_open()
{
    int row, col;
    read_cell(&row, &col);
    state[row + 1][col + 1] = SHOWN;
    printf("Opening cell (%d,%d):\n", row, col);
    print_board(0, 0); /* updated */
    if (mine[row + 1][col + 1]) {
        puts("Unfortunately, you stepped on a mine");
        puts("Arrangement of mines:");
        print_solution();
        puts(">>>>> Game Over! <<<<<"); /* defeat */
        return 0;
    }
    if (hidden_cells() == total) {
        puts("Congratulations! All the non-mined cells opened successfully");
        puts("You won!");
        puts(">>>>> Game Over! <<<<<"); /* victory */
        return 0;
    }
    return 1;
}

int main()
{
    setup();
    plant();
    print_board(0, 0); /* initial */
    int running = 1;
    while (running) {
        switch (read_option()) {
        case '1':
            do_peek();
            break;
        case '2':
            running = do_open();
            break;
        case '3':
            puts("Program exiting ...");
            running = 0;
            break;
        }
    }
    return 0; /* end of main */
}
