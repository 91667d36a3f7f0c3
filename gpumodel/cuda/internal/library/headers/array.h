// std::array, which is the one container that device code may use too. It needs no built-in.

namespace std {

template <class T, size_t N>
struct array {
  T items[N];
  static constexpr size_t count = N;

  __SEQUENCE_MEMBERS(T)

  void fill(const T &value) {
    for (T &item : items) {
      item = value;
    }
  }

  bool operator==(const array &other) const { return equal(begin(), end(), other.begin()); }
  bool operator!=(const array &other) const { return !(*this == other); }
};

}  // namespace std
