namespace std {
template <class T> struct initializer_list {
  const T *items;
  size_t count;
  const T *begin() const { return items; }
  const T *end() const { return items + count; }
  size_t size() const { return count; }
};

template <class T> T &&move(T &value) { return (T &&)value; }
template <class T> void swap(T &a, T &b) { T held = move(a); a = move(b); b = move(held); }
template <class T> constexpr T min(T a, T b) { return b < a ? b : a; }
template <class T> constexpr T max(T a, T b) { return a < b ? b : a; }
template <class T> constexpr T clamp(T value, T low, T high) { return value < low ? low : high < value ? high : value; }
template <class T> constexpr T gcd(T a, T b) { return b ? gcd<T>(b, a % b) : a < 0 ? -a : a; }

template <class A, class B> struct pair { A first; B second; pair() : first(), second() {} pair(const A &a, const B &b) : first(a), second(b) {} };
template <class A, class B> pair<A, B> make_pair(A a, B b) { return {a, b}; }
template <class A, class B> bool operator==(const pair<A, B> &a, const pair<A, B> &b) { return a.first == b.first && a.second == b.second; }
template <class A, class B> bool operator<(const pair<A, B> &a, const pair<A, B> &b) { return a.first < b.first || !(b.first < a.first) && a.second < b.second; }

#define __FUNCTOR(name, Result, op) template <class T = void> struct name { Result operator()(const T &a, const T &b) const { return a op b; } }; \
  template <> struct name<void> { template <class A, class B> auto operator()(const A &a, const B &b) const { return a op b; } };
__FUNCTOR(less, bool, <) __FUNCTOR(greater, bool, >) __FUNCTOR(equal_to, bool, ==)
__FUNCTOR(plus, T, +) __FUNCTOR(minus, T, -) __FUNCTOR(multiplies, T, *)

template <class A, class B> struct is_same { static constexpr bool value = false; };
template <class T> struct is_same<T, T> { static constexpr bool value = true; };
template <class T> struct is_floating_point { static constexpr bool value = is_same<T, float>::value || is_same<T, double>::value; };
template <class T> struct is_integral { static constexpr bool value = !is_floating_point<T>::value && (T)1 / 2 == 0; };
template <bool Holds, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { typedef T type; };
template <bool Holds, class T = void> using enable_if_t = typename enable_if<Holds, T>::type;

template <class T> struct numeric_limits {
  static constexpr bool is_integer = true, is_signed = (T)-1 < 0;
  static constexpr int digits = 8 * sizeof(T) - is_signed, digits10 = digits * 301 / 1000;
  static constexpr T max() { return ~0ULL >> (64 - digits); }
  static constexpr T min() { return is_signed ? -max() - 1 : 0; }
  static constexpr T lowest() { return min(); }
  static constexpr T epsilon() { return 0; }
  static constexpr T infinity() { return 0; }
};
#define __FLOAT_LIMITS(T, P, bits, sure, most) template <> struct numeric_limits<T> { \
    static constexpr bool is_integer = false, is_signed = true; \
    static constexpr int digits = bits, digits10 = sure, max_digits10 = most; \
    static constexpr T max() { return P##_MAX; } \
    static constexpr T min() { return P##_MIN; } \
    static constexpr T lowest() { return -P##_MAX; } \
    static constexpr T epsilon() { return P##_EPSILON; } \
    static constexpr T infinity() { return INFINITY; } \
    static constexpr T quiet_NaN() { return NAN; } \
  };
__FLOAT_LIMITS(float, FLT, 24, 6, 9)
__FLOAT_LIMITS(double, DBL, 53, 15, 17)

// Iterators are pointers, but for this one.
template <class T> struct __reversed {
  T *after;
  T &operator*() const { return after[-1]; }
  T *operator->() const { return after - 1; }
  T &operator[](long i) const { return after[-1 - i]; }
  __reversed &operator++() { return after--, *this; }
  __reversed operator++(int) { return {after--}; }
  __reversed &operator--() { return after++, *this; }
  __reversed operator+(long n) const { return {after - n}; }
  long operator-(__reversed other) const { return other.after - after; }
  bool operator==(__reversed other) const { return after == other.after; }
  bool operator!=(__reversed other) const { return after != other.after; }
};

// What a container of T has, given its items and count.
#define __SEQUENCE(T) \
  typedef T value_type, *iterator; \
  typedef const T *const_iterator; \
  typedef size_t size_type; \
  size_t size() const { return count; } \
  bool empty() const { return count == 0; } \
  T &operator[](size_t i) const { return (T &)items[i]; } \
  T &at(size_t i) const { return assert(i < size()), (T &)items[i]; } \
  T &front() const { return (T &)items[0]; } \
  T &back() const { return (T &)items[count - 1]; } \
  T *data() const { return (T *)items; } \
  T *begin() const { return (T *)items; } \
  T *end() const { return (T *)items + count; } \
  const T *cbegin() const { return begin(); } \
  const T *cend() const { return end(); } \
  __reversed<T> rbegin() const { return {end()}; } \
  __reversed<T> rend() const { return {begin()}; }

template <class T, size_t N> struct array {
  T items[N];
  static constexpr size_t count = N;
  __SEQUENCE(T)
  void fill(const T &value) { for (T &item : items) item = value; }
  bool operator==(const array &other) const { return equal(begin(), end(), other.begin()); }
  bool operator!=(const array &other) const { return !(*this == other); }
};

template <class T, size_t N> T *begin(T (&items)[N]) { return items; }
template <class T, size_t N> T *end(T (&items)[N]) { return items + N; }
template <class T, size_t N> size_t size(T (&)[N]) { return N; }
template <class C> auto begin(C &container) { return container.begin(); }
template <class C> auto end(C &container) { return container.end(); }
template <class C> size_t size(C &container) { return container.size(); }
template <class I> long distance(I first, I last) { return last - first; }
template <class I> I next(I at, long n = 1) { return at + n; }
template <class I> I prev(I at, long n = 1) { return at + -n; }

template <class C> struct back_insert_iterator {
  C *container;
  template <class T> void operator=(const T &value) { container->push_back(value); }
  back_insert_iterator &operator*() { return *this; }
  back_insert_iterator &operator++() { return *this; }
};
template <class C> back_insert_iterator<C> back_inserter(C &container) { return {&container}; }
}
