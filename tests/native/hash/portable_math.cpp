// Replaces the C library's single-precision functions in this executable, because their last bit differs
// between C library versions. A double result that is rounded to float is the same on all of them.
#include <cmath>

namespace {

/// Calls through a volatile pointer, so that the compiler cannot narrow the call to the float function.
template <class... Arguments>
float call_in_double(double (*function)(Arguments...), Arguments... arguments) {
  const volatile auto opaque_function = function;
  return static_cast<float>(opaque_function(arguments...));
}

}  // namespace

extern "C" {
float sinf(float x) { return call_in_double<double>(sin, x); }
float cosf(float x) { return call_in_double<double>(cos, x); }
float tanf(float x) { return call_in_double<double>(tan, x); }
float acosf(float x) { return call_in_double<double>(acos, x); }
float atan2f(float y, float x) { return call_in_double<double, double>(atan2, y, x); }
float expf(float x) { return call_in_double<double>(exp, x); }
float powf(float x, float y) { return call_in_double<double, double>(pow, x, y); }
void sincosf(float x, float* sinx, float* cosx) {
  *sinx = call_in_double<double>(sin, x);
  *cosx = call_in_double<double>(cos, x);
}
}
