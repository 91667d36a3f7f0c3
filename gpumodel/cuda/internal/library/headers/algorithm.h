#define __EACH for (; first != last; ++first)
namespace std {
template <class I, class T> void fill(I first, I last, T value) { __EACH *first = value; }
template <class I, class T> I fill_n(I first, long n, T value) { return fill(first, first + n, value), first + n; }
template <class I, class T> void iota(I first, I last, T value) { __EACH *first = value, ++value; }
template <class I, class F> void generate(I first, I last, F make) { __EACH *first = make(); }
template <class I, class F> void generate_n(I first, long n, F make) { for (; n > 0; n--, ++first) *first = make(); }
template <class I, class F> F for_each(I first, I last, F visit) { __EACH visit(*first); return visit; }
template <class I, class O> O copy(I first, I last, O out) { __EACH *out = *first, ++out; return out; }
template <class I, class O> O copy_n(I first, long n, O out) { return copy(first, first + n, out); }
template <class I, class O, class F> O copy_if(I first, I last, O out, F keep) { __EACH if (keep(*first)) *out = *first, ++out; return out; }
template <class I, class O, class F> O transform(I first, I last, O out, F f) { __EACH *out = f(*first), ++out; return out; }
template <class I, class J, class O, class F> O transform(I first, I last, J other, O out, F f) { __EACH *out = f(*first, *other), ++out, ++other; return out; }
template <class I, class T, class F = plus<>> T accumulate(I first, I last, T sum, F add = F()) { __EACH sum = add(sum, *first); return sum; }
template <class I, class T, class F = plus<>> T reduce(I first, I last, T sum, F add = F()) { return accumulate(first, last, sum, add); }
template <class T> T reduce(const T *first, const T *last) { return accumulate(first, last, T()); }
template <class I, class J, class T> T inner_product(I first, I last, J other, T sum) { __EACH sum = sum + *first * *other, ++other; return sum; }
template <class I, class O, class T> O exclusive_scan(I first, I last, O out, T sum) { __EACH { T before = sum; sum = sum + *first, *out = before, ++out; } return out; }
template <class I, class O> O partial_sum(I first, I last, O out) {
  if (first == last) return out;
  auto sum = *first;
  for (*out = sum, ++out; ++first != last; ++out) *out = sum = sum + *first;
  return out;
}
template <class I, class O> O inclusive_scan(I first, I last, O out) { return partial_sum(first, last, out); }
template <class I, class T> I find(I first, I last, T value) { __EACH if (*first == value) break; return first; }
template <class I, class F> I find_if(I first, I last, F fits) { __EACH if (fits(*first)) break; return first; }
template <class I, class T> long count(I first, I last, T value) { long n = 0; __EACH n += *first == value; return n; }
template <class I, class F> long count_if(I first, I last, F fits) { long n = 0; __EACH if (fits(*first)) n++; return n; }
template <class I, class F> bool all_of(I first, I last, F fits) { __EACH if (!fits(*first)) return false; return true; }
template <class I, class F> bool any_of(I first, I last, F fits) { return find_if(first, last, fits) != last; }
template <class I, class F> bool none_of(I first, I last, F fits) { return !any_of(first, last, fits); }
template <class I, class J, class F = equal_to<>> bool equal(I first, I last, J other, F same = F()) {
  for (; first != last; ++first, ++other) if (!same(*first, *other)) return false;
  return true;
}
template <class I, class J> bool equal(I first, I last, J other, J end) { return last - first == end - other && equal(first, last, other); }
template <class I, class J> pair<I, J> mismatch(I first, I last, J other) { while (first != last && *first == *other) ++first, ++other; return {first, other}; }
template <class I, class F = less<>> I min_element(I first, I last, F before = F()) { I best = first; __EACH if (before(*first, *best)) best = first; return best; }
template <class I, class F = less<>> I max_element(I first, I last, F before = F()) { I best = first; __EACH if (before(*best, *first)) best = first; return best; }
template <class T> T min(initializer_list<T> values) { return *min_element(values.begin(), values.end()); }
template <class T> T max(initializer_list<T> values) { return *max_element(values.begin(), values.end()); }
template <class I> void reverse(I first, I last) { for (; last - first > 1; ++first) swap(*first, *--last); }
template <class I> I unique(I first, I last) {
  I out = first;
  __EACH if (out == first || !(out[-1] == *first)) *out = *first, ++out;
  return out;
}
template <class I, class T> I lower_bound(I first, I last, T value) {
  while (first != last) { I middle = first + (last - first) / 2; if (*middle < value) first = middle + 1; else last = middle; }
  return first;
}
template <class I, class T> I upper_bound(I first, I last, T value) {
  while (first != last) { I middle = first + (last - first) / 2; if (value < *middle) last = middle; else first = middle + 1; }
  return first;
}
template <class I, class T> bool binary_search(I first, I last, T value) { first = lower_bound(first, last, value); return first != last && !(value < *first); }
template <class I, class F = less<>> bool is_sorted(I first, I last, F before = F()) {
  for (long i = 1; i < last - first; i++) if (before(first[i], first[i - 1])) return false;
  return true;
}
template <class I, class J, class O, class F = less<>> O merge(I first, I last, J other, J end, O out, F before = F()) {
  for (; first != last && other != end; ++out)
    if (before(*other, *first)) *out = *other, ++other;
    else *out = *first, ++first;
  return copy(other, end, copy(first, last, out));
}
}
