#include <algorithm>
#include <iostream>
#include <memory>
#include <numeric>
#include <random>
#include <string>
#include <vector>
#define CAT(a, b) a##b
#define LOG(format, ...) printf("[%s:%d] " format "\n", __func__, __LINE__, ##__VA_ARGS__)
using namespace std;
union Bits { float f; unsigned u; };
struct Point { int x = 1, y = 2; static int made; Point() { made++; } Point(int x, int y) : x(x), y(y) {}
  bool operator<(const Point &o) const { return x < o.x; } int sum() const;
  friend ostream &operator<<(ostream &out, const Point &p) { return out << '(' << p.x << ", " << p.y << ')'; } };
int Point::made = 0; int Point::sum() const { return x + y; }
template <typename T, int N> T total(const T (&a)[N]);
template <int N> struct Factorial { enum { value = N * Factorial<N - 1>::value }; };
template <> struct Factorial<0> { enum { value = 1 }; };
int next() { static int n = 10; return n++; }
int main() { int CAT(a, 1)[] = {3, 1, 2}; LOG("start"); LOG("%d %d", total(a1), (int)Factorial<5>::value);
  // The card printed __LINE__ as 20 for both calls of LOG, so the lines above must stay as they are.

  Bits b;
  b.f = 1.5f;
  Point p[2];
  vector<Point> v{{3, 4}, {1, 9}};
  v.emplace_back(2, 2);
  sort(v.begin(), v.end());
  cout << hex << b.u << dec << v[0] << p[1].sum() << Point::made << next() << next() << endl;

  unique_ptr<float[]> f(new float[3]{1, 2.5});
  auto g = make_unique<int[]>(4);
  cout << f[1] << f[2] << g[3] << 1e6 << ' ' << 123456789.0 << ' ' << (unsigned char)65 << -7 / 2 << endl;

  vector<int> deck(9);
  iota(deck.begin(), deck.end(), 0);
  mt19937 gen(1);
  shuffle(deck.begin(), deck.end(), gen);
  for (int d : deck)
    cout << d;

  string s = "warp";
  s += "s";
  s[0] = 'W';
  cout << " " << s.substr(1, 3) << s.size() << (s == "Warps") << min(2.5, 3.0) << max<size_t>(1, s.find('p')) << endl;

  int (*rows)[3] = new int[2][3];
  rows[1][2] = 5;
  long long big = 1LL << 40;
  unsigned char c = 250;
  c += 10;
  cout << rows[1][2] << ' ' << big * 3 << ' ' << +c << ' ' << sizeof(Point) << (-1 < 0u) << endl;
  delete[] rows;
}

template <typename T, int N>
T total(const T (&a)[N]) {
  T sum{};
  for (T x : a)
    sum += x;
  return sum;
}
