// std::sort and std::stable_sort, which are one merge sort. They take their spare memory from a vector, and so are
// for host code alone. They need no built-in.

namespace std {

// __merge_sort sorts n elements, given spare room for half of them. It copies only the left half out: the merged
// elements never overtake those of the right half that are still to be read.
template <class Iterator, class T, class Compare>
void __merge_sort(Iterator first, long n, T *spare, Compare &before) {
  if (n < 2) {
    return;
  }
  long half = n / 2;
  __merge_sort(first, half, spare, before);
  __merge_sort(first + half, n - half, spare, before);
  T *spare_end = copy(first, first + half, spare);
  merge(spare, spare_end, first + half, first + n, first, before);
}

template <class Iterator, class Compare = less<>>
void stable_sort(Iterator first, Iterator last, Compare before = Compare()) {
  if (first == last) {
    return;
  }
  // The sample gives the type of the elements, and fills the vector even if they have no default constructor.
  auto sample = *first;
  vector<decltype(sample)> spare((last - first) / 2, sample);
  __merge_sort(first, last - first, spare.data(), before);
}

template <class Iterator, class Compare = less<>>
void sort(Iterator first, Iterator last, Compare before = Compare()) {
  stable_sort(first, last, before);
}

}  // namespace std
