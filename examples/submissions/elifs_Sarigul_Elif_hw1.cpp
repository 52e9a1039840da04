// Elif Sarıgül
// mayın tarlası ödevi
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
#include "randgen.h"
using namespace std;

struct point
{
    int x;
    int y;
};

vector<point> bombList;
vector<point> openList;

bool isIn(vector<point> list, int x, int y)
{
    for (point p : list)
    {
        if (p.x == x && p.y == y) { return true; }
    }
    return false;
}

char numberOf(int x, int y)
{
    string digits = "012345678";
    int index = 0;
    for (point p : bombList)
    {
        int distance = (p.x - x) * (p.x - x) + (p.y - y) * (p.y - y);
        if (distance == 1 || distance == 2) { index++; }
    }
    return digits[index];
}

void createBombs(int row, int col, int howMany)
{
    // remember what was used so that two bombs never come to the same place
    vector<int> usedRows;
    RandGen r;
    while (bombList.size() < howMany)
    {
        point p;
        p.x = r.RandInt(row);
        p.y = r.RandInt(col);
        if (find(usedRows.begin(), usedRows.end(), p.x) == usedRows.end())
        {
            usedRows.push_back(p.x);
            bombList.push_back(p);
        }
    }
}

void writeTable(vector<vector<char>> table)
{
    for (vector<char> oneRow : table)
    {
        for (char ch : oneRow) { cout << ch << ' '; }
        cout << endl;
    }
}

point askPoint(int row, int col)
{
    point p;
    cout << "Give the cordinates: ";
    while (true)
    {
        cin >> p.x >> p.y;
        if (min(p.x, p.y) >= 0 && row - p.x > 0 && col - p.y > 0) { return p; }
        cout << "It is out of range. Please give a valid cordinates: ";
    }
}

int main()
{
    int row, col, howMany;
    cout << "Give the dimensions of the matrix: ";
    cin >> row >> col;
    cout << "How many bombs: ";
    cin >> howMany;
    while (howMany * (row * col - howMany) <= 0)
    {
        if (howMany > 0) { cout << "The number of bombs can not be greater than the whole number of cells minus one."; }
        else { cout << "The number of bombs could not be less than one."; }
        cout << " Please give the number of bombs again: ";
        cin >> howMany;
    }
    createBombs(row, col, howMany);
    vector<vector<char>> table(row, vector<char>(col, 'X'));
    writeTable(table);

    while (openList.size() != row * col - howMany)
    {
        string key;
        cout << "Press:" << endl;
        cout << "1. If you want to find out the surrounding of a cell" << endl;
        cout << "2. If you want to open the cell" << endl;
        cout << "3. If you want to exit." << endl;
        cin >> key;
        if (key == "3")
        {
            cout << "Program exiting ..." << endl;
            return 0;
        }
        else if (key == "2")
        {
            point p = askPoint(row, col);
            cout << "Opening cell (" << p.x << "," << p.y << "):" << endl;
            if (isIn(bombList, p.x, p.y))
            {
                table[p.x][p.y] = 'B';
                writeTable(table);
                cout << "Unfortunatly, you steped on a mine" << endl;
                cout << "Arrangement of mines:" << endl;
                for (int x = 0; x < row; x++)
                    for (int y = 0; y < col; y++)
                        table[x][y] = isIn(bombList, x, y) ? 'B' : numberOf(x, y);
                writeTable(table);
                cout << ">>>>> Game Over! <<<<<" << endl;
                return 0;
            }
            if (!isIn(openList, p.x, p.y)) { openList.push_back(p); }
            table[p.x][p.y] = numberOf(p.x, p.y);
            writeTable(table);
        }
        else if (key == "1")
        {
            point p = askPoint(row, col);
            char temporary = numberOf(p.x, p.y);
            cout << "Displaying the surrounding of (" << p.x << "," << p.y << "):" << endl;
            swap(temporary, table[p.x][p.y]);
            writeTable(table);
            swap(temporary, table[p.x][p.y]);
            cout << "Around (" << p.x << "," << p.y << ") you have " << temporary << " bomb(s)" << endl;
        }
        else
        {
            cout << "Your input is wrong. Please select one of the options: 1, 2 or 3." << endl;
        }
    }
    cout << "Congratulations! All the non-mined cells opened successfully" << endl;
    cout << "You won!" << endl << ">>>>> Game Over! <<<<<" << endl;
    return 0;
}
