namespace std {
// No object here points into itself, so growing moves them as bytes.
template <class T> struct vector {
  T *items = nullptr;
  size_t count = 0, room = 0;
  __SEQUENCE(T)
  vector() {}
  explicit vector(size_t n) {
    if constexpr (__is_plain<T>) reserve(count = n);  // malloc gives zeros
    else resize(n);
  }
  vector(size_t n, const T &value) { resize(n, value); }
  vector(initializer_list<T> values) { assign(values.begin(), values.end()); }
  template <class U> vector(const U *first, const U *last) { assign(first, last); }
  template <class U> vector(__reversed<U> first, __reversed<U> last) { __EACH push_back(*first); }
  vector(const vector &other) { assign(other.begin(), other.end()); }
  vector(vector &&other) { swap(other); }
  ~vector() { clear(), free(items); }
  vector &operator=(vector other) { return swap(other), *this; }
  void swap(vector &other) { std::swap(items, other.items), std::swap(count, other.count), std::swap(room, other.room); }
  size_t capacity() const { return room; }
  void reserve(size_t n) { if (n > room) items = (T *)realloc(items, (room = n) * sizeof(T)); }
  void shrink_to_fit() {}
  void push_back(T value) { grow(); new (items + count++) T(move(value)); }
  void emplace_back() { push_back(T()); }
  template <class A> void emplace_back(const A &a) { push_back(T(a)); }
  template <class A, class B> void emplace_back(const A &a, const B &b) { push_back(T(a, b)); }
  template <class A, class B, class C> void emplace_back(const A &a, const B &b, const C &c) { push_back(T(a, b, c)); }
  void pop_back() { count--, items[count].~T(); }
  void clear() { cut(0); }
  void resize(size_t n) { for (cut(n), reserve(n); count < n; count++) new (items + count) T(); }
  void resize(size_t n, T value) { for (cut(n), reserve(n); count < n; count++) new (items + count) T(value); }
  void assign(size_t n, T value) { clear(), resize(n, value); }
  template <class U> void assign(const U *first, const U *last) {
    clear(), reserve(last - first);
    __EACH new (items + count++) T(*first);
  }
  T *insert(const T *at, T value) { return insert(at, &value, &value + 1); }
  template <class U> T *insert(const T *at, const U *first, const U *last) {
    vector added(first, last);
    size_t index = at - items, n = added.count;
    grow(n);
    memmove(items + index + n, items + index, (count - index) * sizeof(T));
    memcpy(items + index, added.items, n * sizeof(T));
    return count += n, added.count = 0, items + index;
  }
  T *erase(const T *at) { return erase(at, at + 1); }
  T *erase(const T *first, const T *last) { return cut(copy((T *)last, end(), (T *)first) - items), (T *)first; }
  bool operator==(const vector &other) const { return equal(begin(), end(), other.begin(), other.end()); }
  bool operator!=(const vector &other) const { return !(*this == other); }
  void grow(size_t n = 1) { if (count + n > room) reserve(count + max(count, n)); }
  void cut(size_t n) {
    if constexpr (__is_plain<T>) count = min(count, n);
    else while (count > n) pop_back();
  }
};

template <class I, class T, class F> void __merge_sort(I first, long n, T *spare, F &before) {
  if (n < 2) return;
  __merge_sort(first, n / 2, spare, before);
  __merge_sort(first + n / 2, n - n / 2, spare, before);
  merge(spare, copy(first, first + n / 2, spare), first + n / 2, first + n, first, before);
}
template <class I, class F = less<>> void stable_sort(I first, I last, F before = F()) {
  if (first == last) return;
  auto sample = *first;
  vector<decltype(sample)> spare((last - first) / 2, sample);
  __merge_sort(first, last - first, spare.data(), before);
}
template <class I, class F = less<>> void sort(I first, I last, F before = F()) { stable_sort(first, last, before); }

struct string {
  char *items = (char *)malloc(16);
  size_t count = 0, room = 15;
  static constexpr size_t npos = -1;
  __SEQUENCE(char)
  string() {}
  string(const char *text) { append(text, strlen(text)); }
  string(const char *text, size_t n) { append(text, n); }
  string(const char *first, const char *last) { append(first, last - first); }
  string(size_t n, char c) { resize(n, c); }
  string(const string &other) { append(other); }
  ~string() { free(items); }
  string &operator=(string other) { return std::swap(items, other.items), count = other.count, room = other.room, *this; }
  const char *c_str() const { return items; }
  size_t length() const { return count; }
  void reserve(size_t n) { if (n > room) items = (char *)realloc(items, (room = max(n, 2 * room)) + 1); }
  void resize(size_t n, char c = 0) {
    if (n > count) reserve(n), memset(end(), c, n - count);
    items[count = n] = 0;
  }
  void clear() { resize(0); }
  void push_back(char c) { resize(count + 1, c); }
  void pop_back() { resize(count - 1); }
  string &append(const char *text, size_t n) { return resize(count + n), memcpy(end() - n, text, n), *this; }
  string &append(const string &other) { return reserve(count + other.count), append(other.items, other.count); }
  string &append(size_t n, char c) { return resize(count + n, c), *this; }
  string &operator+=(const string &other) { return append(other); }
  string &operator+=(char c) { return append(1, c); }
  string substr(size_t from = 0, size_t n = npos) const { return assert(from <= size()), string(items + from, min(n, count - from)); }
  string &replace(size_t at, size_t n, const string &with) { return *this = substr(0, at).append(with).append(substr(at + min(n, count - at))); }
  string &insert(size_t at, const string &text) { return replace(at, 0, text); }
  string &erase(size_t at = 0, size_t n = npos) { return replace(at, n, ""); }
  size_t find(const string &part, size_t from = 0) const {
    for (; from + part.count <= count; from++) if (!memcmp(items + from, part.items, part.count)) return from;
    return npos;
  }
  size_t find(char c, size_t from = 0) const { return find(string(1, c), from); }
  int compare(const string &other) const { return memcmp(items, other.items, min(count, other.count) + 1); }
};
string operator+(string a, const string &b) { a += b; return a; }
string operator+(string a, char b) { a += b; return a; }
string operator+(char a, const string &b) { return string(1, a) + b; }
#define __ORDER(op) bool operator op(const string &a, const string &b) { return a.compare(b) op 0; }
__ORDER(==) __ORDER(!=) __ORDER(<) __ORDER(>) __ORDER(<=) __ORDER(>=)
#define __TO_STRING(T, format) string to_string(T value) { char text[320]; sprintf(text, format, value); return text; }
__TO_STRING(int, "%d") __TO_STRING(unsigned, "%u") __TO_STRING(long, "%ld") __TO_STRING(unsigned long, "%lu")
__TO_STRING(long long, "%lld") __TO_STRING(unsigned long long, "%llu") __TO_STRING(double, "%f")
int stoi(const string &text) { return atoi(text.c_str()); }
long stol(const string &text) { return atol(text.c_str()); }
long long stoll(const string &text) { return stol(text); }
unsigned long stoul(const string &text) { return stol(text); }
unsigned long long stoull(const string &text) { return stol(text); }
double stod(const string &text) { return atof(text.c_str()); }
float stof(const string &text) { return stod(text); }

template <class T> struct __element { typedef T type; };
template <class T> struct __element<T[]> { typedef T type; };
template <class Owned> struct unique_ptr {
  typedef typename __element<Owned>::type T;
  T *held;
  unique_ptr(T *object = nullptr) : held(object) {}
  unique_ptr(const unique_ptr &) = delete;
  unique_ptr(unique_ptr &&other) : held(other.release()) {}
  ~unique_ptr() { delete held; }
  unique_ptr &operator=(unique_ptr other) { return reset(other.release()), *this; }
  T *get() const { return held; }
  T *release() { T *was = held; return held = nullptr, was; }
  void reset(T *object = nullptr) { delete held; held = object; }
  T &operator*() const { return *held; }
  T *operator->() const { return held; }
  T &operator[](size_t i) const { return held[i]; }
  operator bool() const { return held; }
};
template <class T> unique_ptr<T> make_unique() { return new T(); }
template <class T, class A> unique_ptr<T> make_unique(A a) {
  if constexpr (is_same<T, typename __element<T>::type>::value) return new T(a);
  else return new typename __element<T>::type[a];
}
}
