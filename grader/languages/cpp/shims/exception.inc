// Visual Studio's std::exception holds a message. Code that makes or extends one gets this class.
#pragma once
#pragma GCC system_header

#include <exception>
#include <string>

class microsoft_exception : public std::exception {
public:
    microsoft_exception() : microsoft_text("Unknown exception") {}
    explicit microsoft_exception(const char* text, int = 0) : microsoft_text(text) {}
    microsoft_exception(const std::exception& other) : microsoft_text(other.what()) {}
    const char* what() const noexcept override { return microsoft_text.c_str(); }

private:
    std::string microsoft_text;
};

namespace std {
using ::microsoft_exception;
}
