//Omar Hamdani
#include <iostream>
#include <vector>
#include <cstdlib>
#include <ctime>
using namespace std;

class Minefield{
    vector< vector<int> > data;   // -1 is a mine
    vector< vector<int> > mask;   // 0 closed, 1 open
public:
    int n, m, toGo;
    void init(int bombs){
        data.assign(n, vector<int>(m));
        mask = data;
        toGo = n*m - bombs;
        srand((unsigned)time(0));
        for(int done=0; done<bombs; ){
            int k = rand() % (n*m);
            if(data[k%n][k/n] == 0){ data[k%n][k/n] = -1; done++; }
        }
    }
    int near(int x, int y){
        int res=0;
        for(int i=0;i<n;i++)
            for(int j=0;j<m;j++)
                if(max(abs(i-x), abs(j-y)) == 1 && data[i][j] == -1) res++;
        return res;
    }
    void out(int x, int y, bool end){
        for(int i=0;i<n;i++){
            for(int j=0;j<m;j++){
                if(i==x && j==y) cout<<near(i,j);
                else if(mask[i][j]==0 && !end) cout<<"X";
                else if(data[i][j]<0) cout<<"B";
                else cout<<near(i,j);
                if(j != m-1) cout<<"   ";
            }
            cout<<"\n";
        }
    }
    void surround(int x, int y){
        cout<<"Displaying the surrounding of ("<<x<<","<<y<<"):\n";
        out(x,y,false);
        cout<<"Around ("<<x<<","<<y<<") you have "<<near(x,y)<<" bomb(s)\n";
    }
    void uncover(int x, int y){
        toGo -= 1 - mask[x][y];
        mask[x][y] = 1;
        cout<<"Opening cell ("<<x<<","<<y<<"):\n";
        out(n,m,false);
        if(data[x][y] < 0){
            cout<<"Unfortunately, you stepped on a mine\n"<<"Arrangement of mines:\n";
            out(n,m,true);
            finish();
        }
        if(!toGo){
            cout<<"Congratulations! All the non-mined cells opened successfully\n"<<"You won!\n";
            finish();
        }
    }
    void finish(){
        cout<<">>>>> Game Over! <<<<<"<<endl;
        exit(0);
    }
};

int main(){
    Minefield f;
    int b, op, x, y;
    cout<<"Give the dimensions of the matrix: "; cin>>f.n>>f.m;
    cout<<"How many bombs: ";
askAgain:
    cin>>b;
    if(b >= f.n*f.m){
        cout<<"The number of bombs can not be greater than the whole number of cells minus one. Please give the number of bombs again: ";
        goto askAgain;
    }
    if(b <= 0){
        cout<<"The number of bombs could not be less than one. Please give the number of bombs again: ";
        goto askAgain;
    }
    f.init(b);
    f.out(f.n,f.m,false);
    while(1){
        cout<<"Press:\n1. If you want to find out the surrounding of a cell\n2. If you want to open the cell\n3. If you want to exit.\n";
        cin>>op;
        while(op>3 || op<1){
            cout<<"Your input is wrong. Please select one of the options: 1, 2 or 3.\n";
            cin>>op;
        }
        if(op==3) break;
        cout<<"Give the coordinates: "; cin>>x>>y;
        while(x>=f.n || y>=f.m){
            cout<<"It is out of range. Please give a valid coordinates: "; cin>>x>>y;
        }
        if(op==1) f.surround(x,y); else f.uncover(x,y);
    }
    cout<<"Program exiting ...\n";
}
