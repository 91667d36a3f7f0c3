// A whole number goes to the double form, which is declared first.
#define __OF_ONE(F) double F(double); float F(float); float F##f(float);
#define __OF_TWO(F) double F(double, double); float F(float, float); float F##f(float, float); \
  template <class A, class B> constexpr double F(A a, B b) { return F((double)a, (double)b); }
__OF_ONE(sqrt) __OF_ONE(rsqrt) __OF_ONE(cbrt) __OF_ONE(exp) __OF_ONE(exp2) __OF_ONE(exp10) __OF_ONE(expm1)
__OF_ONE(log) __OF_ONE(log2) __OF_ONE(log10) __OF_ONE(log1p) __OF_ONE(logb) __OF_ONE(sin) __OF_ONE(cos) __OF_ONE(tan)
__OF_ONE(asin) __OF_ONE(acos) __OF_ONE(atan) __OF_ONE(sinh) __OF_ONE(cosh) __OF_ONE(tanh) __OF_ONE(asinh) __OF_ONE(acosh)
__OF_ONE(atanh) __OF_ONE(erf) __OF_ONE(erfc) __OF_ONE(erfinv) __OF_ONE(tgamma) __OF_ONE(lgamma) __OF_ONE(normcdf)
__OF_ONE(sinpi) __OF_ONE(cospi) __OF_ONE(fabs) __OF_ONE(floor) __OF_ONE(ceil) __OF_ONE(round) __OF_ONE(trunc)
__OF_ONE(rint) __OF_ONE(nearbyint)
__OF_TWO(pow) __OF_TWO(atan2) __OF_TWO(fmod) __OF_TWO(remainder) __OF_TWO(hypot) __OF_TWO(copysign) __OF_TWO(fdim)
__OF_TWO(fmin) __OF_TWO(fmax)
double fma(double, double, double);
float fma(float, float, float), fmaf(float, float, float);
double ldexp(double, int);
float ldexpf(float x, int n) { return ldexp(x, n); }
long lround(double x) { return round(x); }
long lroundf(float x) { return round(x); }
long long llround(double x) { return round(x); }
long lrint(double x) { return rint(x); }
long lrintf(float x) { return rint(x); }
double modf(double x, double *whole) { return x - (*whole = trunc(x)); }
float modff(float x, float *whole) { return x - (*whole = trunc(x)); }
void sincos(double x, double *s, double *c) { *s = sin(x), *c = cos(x); }
void sincosf(float x, float *s, float *c) { *s = sin(x), *c = cos(x); }
bool isnan(double x) { return x != x; }
bool isinf(double x) { return fabs(x) > DBL_MAX; }
bool isfinite(double x) { return fabs(x) <= DBL_MAX; }
bool signbit(double x) { return copysign(1.0, x) < 0; }

int abs(int);
long abs(long), labs(long);
long long abs(long long), llabs(long long);
float abs(float);
double abs(double);

#define __EXTREMES(T) T min(T, T), max(T, T);
__EXTREMES(int) __EXTREMES(unsigned) __EXTREMES(long) __EXTREMES(unsigned long) __EXTREMES(long long)
__EXTREMES(unsigned long long) __EXTREMES(float) __EXTREMES(double)
template <class A, class B> constexpr auto min(A a, B b) { return b < a ? +b : +a; }
template <class A, class B> constexpr auto max(A a, B b) { return a < b ? +b : +a; }

float __uint_as_float(unsigned);
unsigned __float_as_uint(float);
double __longlong_as_double(long long);
long long __double_as_longlong(double);
int __popc(unsigned), __popcll(unsigned long long), __clz(unsigned), __clzll(unsigned long long), __ffs(unsigned), __ffsll(unsigned long long);
unsigned __brev(unsigned);
unsigned long long __brevll(unsigned long long), __umul64hi(unsigned long long, unsigned long long);
int __builtin_popcount(unsigned x) { return __popc(x); }
int __builtin_popcountll(unsigned long long x) { return __popcll(x); }
int __builtin_clz(unsigned x) { return __clz(x); }
int __builtin_ctz(unsigned x) { return __ffs(x) - 1; }
long __builtin_expect(long x, long) { return x; }
