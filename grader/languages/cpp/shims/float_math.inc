// Before g++ 14, <cmath> leaves these out of namespace std.
#include <cmath>

namespace std {
using ::ceilf; using ::cosf; using ::expf; using ::fabsf; using ::floorf; using ::fmodf;
using ::log10f; using ::logf; using ::powf; using ::sinf; using ::sqrtf; using ::tanf;
}
