// String conversions. Programs count on this header to include <iostream> and
// <string> and to open namespace std.
#ifndef STRUTILS_H
#define STRUTILS_H

#include <iostream>
#include <string>
using namespace std;

void ToLower(string& text);
void ToUpper(string& text);
void StripPunc(string& text);  // removes punctuation from both ends
void StripWhite(string& text); // removes whitespace from both ends

string LowerString(const string& text);
string UpperString(const string& text);

int atoi(const string& text);
double atof(const string& text);
string itoa(int number);
string tostring(int number);
string tostring(double number);

#endif
