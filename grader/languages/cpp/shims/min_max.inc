// windows.h makes min and max macros, which take numbers of different types.
#ifndef __cplusplus
// In C, so does stdlib.h.
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#else
#include <type_traits>

template <class A, class B> typename std::common_type<A, B>::type min(const A& a, const B& b) {
    return b < a ? b : a;
}
template <class A, class B> typename std::common_type<A, B>::type max(const A& a, const B& b) {
    return a < b ? b : a;
}
#endif
