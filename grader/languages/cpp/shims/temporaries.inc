// Visual Studio binds a temporary object to a non-const reference. Passed through here, it does so
// anywhere, and lives until its statement ends. Anything but an object passes unchanged.
#pragma once
#pragma GCC system_header

#include <type_traits>

template <class T>
typename std::conditional<std::is_class<T>::value, T&, T>::type microsoft_lvalue(T&& value) {
    return value;
}
