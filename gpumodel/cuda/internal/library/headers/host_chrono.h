namespace std {
template <long N, long D = 1> struct ratio { static constexpr long num = N, den = D; };
typedef ratio<1, 1000> milli;
typedef ratio<1, 1000000> micro;
typedef ratio<1, 1000000000> nano;

namespace chrono {
template <class Rep, class Period = ratio<1>> struct duration {
  typedef Rep rep;
  typedef Period period;
  Rep ticks;
  explicit duration(Rep n = 0) : ticks(n) {}
  template <class R, class P> duration(const duration<R, P> &other) {
    const long up = P::num * Period::den, down = P::den * Period::num, common = gcd(up, down);
    ticks = (other.ticks + Rep()) * (up / common) / (down / common);
  }
  Rep count() const { return ticks; }
  static duration zero() { return duration(); }
  duration &operator+=(duration other) { return ticks += other.ticks, *this; }
  duration operator+(duration other) const { return duration(ticks + other.ticks); }
  duration operator-(duration other) const { return duration(ticks - other.ticks); }
  duration operator*(Rep n) const { return duration(ticks * n); }
  duration operator/(Rep n) const { return duration(ticks / n); }
  Rep operator/(duration other) const { return ticks / other.ticks; }
  bool operator<(duration other) const { return ticks < other.ticks; }
  bool operator>(duration other) const { return ticks > other.ticks; }
};
typedef duration<long, nano> nanoseconds;
typedef duration<long, micro> microseconds;
typedef duration<long, milli> milliseconds;
typedef duration<long> seconds;
template <class To, class From> To duration_cast(From from) { return from; }

template <class Clock, class Unit = nanoseconds> struct time_point {
  nanoseconds since;
  nanoseconds time_since_epoch() const { return since; }
  nanoseconds operator-(time_point earlier) const { return since - earlier.since; }
};
struct system_clock {
  typedef nanoseconds duration;
  typedef chrono::time_point<system_clock> time_point;
  static time_point now() { return {nanoseconds(__epoch * 1000000000 + __nanoseconds())}; }
};
typedef system_clock steady_clock, high_resolution_clock;
}

namespace this_thread {
void sleep_for(chrono::nanoseconds time) { __sleep(time.count()); }
}
}
