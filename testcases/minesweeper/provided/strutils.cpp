#include "strutils.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

namespace strutils_detail {

void convert(string& text, int (*change)(int)) {
    for (size_t i = 0; i < text.size(); i++) {
        text[i] = static_cast<char>(change(static_cast<unsigned char>(text[i])));
    }
}

void strip(string& text, int (*unwanted)(int)) {
    size_t first = 0, end = text.size();
    while (first < end && unwanted(static_cast<unsigned char>(text[first]))) first++;
    while (first < end && unwanted(static_cast<unsigned char>(text[end - 1]))) end--;
    text = text.substr(first, end - first);
}

} // namespace strutils_detail

void ToLower(string& text) { strutils_detail::convert(text, ::tolower); }
void ToUpper(string& text) { strutils_detail::convert(text, ::toupper); }
void StripPunc(string& text) { strutils_detail::strip(text, ::ispunct); }
void StripWhite(string& text) { strutils_detail::strip(text, ::isspace); }

string LowerString(const string& text) {
    string copy = text;
    ToLower(copy);
    return copy;
}

string UpperString(const string& text) {
    string copy = text;
    ToUpper(copy);
    return copy;
}

int atoi(const string& text) { return atoi(text.c_str()); }
double atof(const string& text) { return atof(text.c_str()); }
string itoa(int number) { return to_string(number); }
string tostring(int number) { return to_string(number); }

string tostring(double number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%g", number);
    return digits;
}
