// <iterator>, and the members that all containers share. A container's iterator is a plain pointer, so the simulator
// checks it like any other. It needs no built-in.

namespace std {

// A reverse iterator. It points just after its element, so that rend() is begin() and never points before the array.
template <class T>
struct __reversed {
  T *after;

  T &operator*() const { return after[-1]; }
  T *operator->() const { return after - 1; }
  T &operator[](long i) const { return after[-1 - i]; }

  __reversed &operator++() {
    after--;
    return *this;
  }

  __reversed operator++(int) { return {after--}; }

  __reversed &operator--() {
    after++;
    return *this;
  }

  __reversed operator+(long n) const { return {after - n}; }
  long operator-(__reversed other) const { return other.after - after; }
  bool operator==(__reversed other) const { return after == other.after; }
  bool operator!=(__reversed other) const { return after != other.after; }
};

// The members that array, vector and string share, for a class that has `count` elements of type T at `items`. This is
// a macro because the simulator has no inheritance. The casts let one function serve const and other containers alike.
#define __SEQUENCE_MEMBERS(T)                             \
  typedef T value_type;                                   \
  typedef T *iterator;                                    \
  typedef const T *const_iterator;                        \
  typedef size_t size_type;                               \
  size_t size() const { return count; }                   \
  bool empty() const { return count == 0; }               \
  T &operator[](size_t i) const { return (T &)items[i]; } \
  T &at(size_t i) const {                                 \
    assert(i < size());                                   \
    return (T &)items[i];                                 \
  }                                                       \
  T &front() const { return (T &)items[0]; }              \
  T &back() const { return (T &)items[count - 1]; }       \
  T *data() const { return (T *)items; }                  \
  T *begin() const { return (T *)items; }                 \
  T *end() const { return (T *)items + count; }           \
  const T *cbegin() const { return begin(); }             \
  const T *cend() const { return end(); }                 \
  __reversed<T> rbegin() const { return {end()}; }        \
  __reversed<T> rend() const { return {begin()}; }

template <class T, size_t N>
T *begin(T (&items)[N]) {
  return items;
}

template <class T, size_t N>
T *end(T (&items)[N]) {
  return items + N;
}

template <class T, size_t N>
size_t size(T (&items)[N]) {
  return N;
}

template <class Container>
auto begin(Container &container) {
  return container.begin();
}

template <class Container>
auto end(Container &container) {
  return container.end();
}

template <class Container>
size_t size(Container &container) {
  return container.size();
}

template <class Iterator>
long distance(Iterator first, Iterator last) {
  return last - first;
}

template <class Iterator>
Iterator next(Iterator at, long n = 1) {
  return at + n;
}

template <class Iterator>
Iterator prev(Iterator at, long n = 1) {
  return at + -n;
}

template <class Container>
struct back_insert_iterator {
  Container *container;

  template <class T>
  void operator=(const T &value) {
    container->push_back(value);
  }

  back_insert_iterator &operator*() { return *this; }
  back_insert_iterator &operator++() { return *this; }
};

template <class Container>
back_insert_iterator<Container> back_inserter(Container &container) {
  return {&container};
}

}  // namespace std
