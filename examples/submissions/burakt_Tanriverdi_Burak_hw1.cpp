#include <iostream>
#include <vector>
#include <string>
#include "randgen.h"
using namespace std;
int main(){
int a,b,c;
cout<<"Give the dimensions of the matrix: ";
cin>>a>>b;
cout<<"How many bombs: ";
cin>>c;
while(c<0||c>=a*b){
	if(c<0) cout<<"The number of bombs could not be less than one. Please give the number of bombs again: ";
	if(c>=a*b) cout<<"The number of bombs can not be greater than the whole number of cells minus one. Please give the number of bombs again: ";
	cin>>c;
}
vector<vector<int>> v(a,vector<int>(b));
vector<vector<int>> w(a,vector<int>(b));
vector<string> s(a,string(b,'x'));
int t=c;
while(t){
	RandGen g;
	int e=g.RandInt(0,a-1),f=g.RandInt(0,b-1);
	t=t-1+v[e][f];
	v[e][f]=1;
}
for(int i=0;i<a;i++){
for(int j=0;j<b;j++){
	int j1=j-1,j2=j+1;
	if(j==0) j1=0;
	if(j==b-1) j2=j;
	for(int k=j1;k<=j2;k++){
		if(i==0){
			w[i][j]+=v[0][k]+v[1][k];
		}
		else if(i==a-1){
			w[i][j]+=v[i][k]+v[i-1][k];
		}
		   else{
			w[i][j]+=v[i-1][k]+v[i][k]+v[i+1][k];
		   }
	}
	w[i][j]-=v[i][j];
}
}
for(int i=0;i<a;i++){ for(int j=0;j<b;j++){ cout<<s[i][j]<<" "; } cout<<endl; }
string z;
int d,h;
while(t<a*b-c){
	cout<<"Press:"<<endl<<"1. If you want to find out the surrounding of a cell"<<endl<<"2. If you want to open the cell"<<endl<<"3. If you want to exit."<<endl;
	cin>>z;
	while((z!="1")&&(z!="2")&&(z!="3")){ cout<<"Your input is wrong. Please select one of the options: 1, 2 or 3."<<endl; cin>>z; }
	if(z=="3"){ cout<<"Program exiting ..."; return 0; }
	cout<<"Give the coordinates: ";
	cin>>d>>h;
	while(d>=a||d<0||h>=b||h<0){ cout<<"It is out of range. Please give a valid coordinates: "; cin>>d>>h; }
	if(z=="1"){
		cout<<"Displaying the surrounding of ("<<d<<","<<h<<"):"<<endl;
		for(int i=0;i<a;i++){ for(int j=0;j<b;j++){ if(i==d&&j==h) cout<<w[i][j]<<" "; else cout<<s[i][j]<<" "; } cout<<endl; }
	}
	if(z=="2"){
		t++;
		s[d][h]=w[d][h]+48;
		if(v[d][h]) s[d][h]='B';
		cout<<"Opening cell ("<<d<<","<<h<<"):"<<endl;
		for(int i=0;i<a;i++){ for(int j=0;j<b;j++){ cout<<s[i][j]<<" "; } cout<<endl; }
		if(v[d][h]){
		cout<<"Unfortunately, you stepped on a mine"<<endl;
		cout<<"Arrangement of mines:"<<endl;
		for(int i=0;i<a;i++){ for(int j=0;j<b;j++){ if(v[i][j]) cout<<"B "; else cout<<w[i][j]<<" "; } cout<<endl; }
		cout<<">>>>> Game Over! <<<<<"<<endl;
		return 0;
		}
	}
}
cout<<"Congratulations! All the non-mined cells opened successfully"<<endl;
cout<<"You won!"<<endl;
return 0;
}
