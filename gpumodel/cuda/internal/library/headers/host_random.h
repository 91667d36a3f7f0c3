// The engines are those of the C++ standard. The distributions use their numbers
// as libstdc++ 11 and later do, so that a seed gives what it gives on Linux.
namespace std {
template <class Word, int N, int M, Word Twist, int U, Word D, int S, Word B, int T, Word C, int L, Word F> struct __twister {
  typedef unsigned long result_type;
  Word state[N];
  int next;
  explicit __twister(unsigned long value = 5489) { seed(value); }
  void seed(unsigned long value = 5489) {
    state[0] = value;
    for (next = 1; next < N; next++) state[next] = F * (state[next - 1] ^ state[next - 1] >> (8 * sizeof(Word) - 2)) + next;
    next = 0;
  }
  static constexpr unsigned long min() { return 0; }
  static constexpr unsigned long max() { return (Word)-1; }
  unsigned long operator()() {
    int i = next;
    next = (i + 1) % N;
    Word x = state[i] >> 31 << 31 | state[next] & 0x7fffffff;
    x = state[i] = state[(i + M) % N] ^ x >> 1 ^ (x & 1) * Twist;
    x ^= x >> U & D;
    x ^= x << S & B;
    x ^= x << T & C;
    return x ^ x >> L;
  }
  void discard(long n) { while (n-- > 0) (*this)(); }
};
typedef __twister<unsigned, 624, 397, 0x9908b0df, 11, 0xffffffff, 7, 0x9d2c5680, 15, 0xefc60000, 18, 1812433253> mt19937;
typedef __twister<unsigned long, 312, 156, 0xb5026f5aa96619e9, 29, 0x5555555555555555, 17, 0x71d67fffeda60000, 37, 0xfff7eee000000000, 43, 6364136223846793005> mt19937_64;

template <unsigned long A> struct __lehmer {
  typedef unsigned long result_type;
  unsigned long state;
  explicit __lehmer(unsigned long value = 1) { seed(value); }
  void seed(unsigned long value = 1) { state = std::max(value % INT_MAX, 1UL); }
  static constexpr unsigned long min() { return 1; }
  static constexpr unsigned long max() { return INT_MAX - 1; }
  unsigned long operator()() { return state = state * A % INT_MAX; }
};
typedef __lehmer<16807> minstd_rand0, default_random_engine;
typedef __lehmer<48271> minstd_rand;

unsigned __entropy();
struct random_device {
  static constexpr unsigned long min() { return 0; }
  static constexpr unsigned long max() { return UINT_MAX; }
  unsigned operator()() { return __entropy(); }
};

// __up_to returns a number from 0 to most.
template <class G> unsigned long __up_to(G &engine, unsigned long most) {
  const unsigned long span = G::max() - G::min();
  unsigned long n = most + 1, x;
  if (span == most) return engine() - G::min();
  if (span < most) {
    unsigned long high;
    do high = (span + 1) * __up_to(engine, most / (span + 1)), x = high + (engine() - G::min());
    while (x > most || x < high);
    return x;
  }
  if (span == ULONG_MAX) {
    do x = engine(); while (x * n < -n % n);
    return __umul64hi(x, n);
  }
  if (span == UINT_MAX) {
    do x = engine() * n; while ((unsigned)x < -(unsigned)n % n);
    return x >> 32;
  }
  do x = engine() - G::min(); while (x >= span / n * n);
  return x / (span / n);
}

// __fraction returns a number from 0 to just under 1.
template <class T, class G> T __fraction(G &engine) {
  const unsigned long span = G::max() - G::min();
  T sum = engine() - G::min(), scale = span + 1.0;
  if (sizeof(T) == 8 && span <= UINT_MAX) sum += (engine() - G::min()) * scale, scale *= scale;
  return sum < scale ? sum / scale : 1 - numeric_limits<T>::epsilon() / 2;
}

template <class T = int> struct uniform_int_distribution {
  T low, high;
  explicit uniform_int_distribution(T a = 0, T b = numeric_limits<T>::max()) : low(a), high(b) {}
  template <class G> T operator()(G &engine) const { return low + __up_to(engine, (unsigned long)high - low); }
};
template <class T = double> struct uniform_real_distribution {
  T low, high;
  explicit uniform_real_distribution(T a = 0, T b = 1) : low(a), high(b) {}
  template <class G> T operator()(G &engine) const { return __fraction<T>(engine) * (high - low) + low; }
};
struct bernoulli_distribution {
  double chance;
  explicit bernoulli_distribution(double p = 0.5) : chance(p) {}
  template <class G> bool operator()(G &engine) const { return __fraction<double>(engine) < chance; }
};
template <class T = double> struct normal_distribution {
  T centre, spread, spare;
  bool hasSpare = false;
  explicit normal_distribution(T mean = 0, T deviation = 1) : centre(mean), spread(deviation) {}
  template <class G> T operator()(G &engine) {
    if (!(hasSpare = !hasSpare)) return spare * spread + centre;
    T x, y, square;
    do x = 2 * __fraction<T>(engine) - 1.0, y = 2 * __fraction<T>(engine) - 1.0, square = x * x + y * y;
    while (square > 1 || square == 0);
    T scale = sqrt(-2 * log(square) / square);
    return spare = x * scale, y * scale * spread + centre;
  }
};

// Where one draw has room for two positions, it gives both.
template <class I, class G> void shuffle(I first, I last, G &&engine) {
  unsigned long n = last - first, i = 1;
  bool paired = n > 0 && (engine.max() - engine.min()) / n >= n;
  for (; i < n && (!paired || i == 1 && n % 2 == 0); i++) swap(first[i], first[__up_to(engine, i)]);
  for (; i < n; i += 2) {
    unsigned long both = __up_to(engine, (i + 1) * (i + 2) - 1);
    swap(first[i], first[both / (i + 2)]);
    swap(first[i + 1], first[both % (i + 2)]);
  }
}
template <class I> void random_shuffle(I first, I last) { for (long i = 1; i < last - first; i++) swap(first[i], first[rand() % (i + 1)]); }
}
