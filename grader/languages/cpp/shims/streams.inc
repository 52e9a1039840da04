// Up to Visual Studio 2012 a stream converted to a pointer, so it compared with NULL, 0 and false.
#pragma once
#pragma GCC system_header

#include <ios>
#include <type_traits>

#define COMPARISON(sign)                                                                     \
    template <class T, class = typename std::enable_if<std::is_integral<T>::value>::type>    \
    bool operator sign(const std::ios& stream, T value) { return !stream.fail() sign !!value; } \
    inline bool operator sign(const std::ios& stream, decltype(nullptr)) { return stream sign 0; }
COMPARISON(==)
COMPARISON(!=)
#undef COMPARISON
