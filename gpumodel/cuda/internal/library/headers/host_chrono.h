// <chrono>, <ratio> and sleep_for. All three clocks are one, which reads the built-in __nanoseconds of host_time.h.

namespace std {

template <long Numerator, long Denominator = 1>
struct ratio {
  static constexpr long num = Numerator;
  static constexpr long den = Denominator;
};

typedef ratio<1, 1000> milli;
typedef ratio<1, 1000000> micro;
typedef ratio<1, 1000000000> nano;

namespace chrono {

// A duration is a number of ticks, of the type Rep. Each tick lasts Period seconds.
template <class Rep, class Period = ratio<1>>
struct duration {
  typedef Rep rep;
  typedef Period period;
  Rep ticks;

  explicit duration(Rep n = 0) : ticks(n) {}

  // Any duration converts to any other, so this is also duration_cast.
  template <class OtherRep, class OtherPeriod>
  duration(const duration<OtherRep, OtherPeriod> &other) {
    const long numerator = OtherPeriod::num * Period::den;
    const long denominator = OtherPeriod::den * Period::num;
    const long common = gcd(numerator, denominator);
    // Adding Rep() makes the arithmetic floating if either duration is.
    ticks = (other.ticks + Rep()) * (numerator / common) / (denominator / common);
  }

  Rep count() const { return ticks; }
  static duration zero() { return duration(); }

  duration &operator+=(duration other) {
    ticks += other.ticks;
    return *this;
  }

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

template <class To, class From>
To duration_cast(From from) {
  return from;
}

// A point in time is held in nanoseconds, whatever its Unit.
template <class Clock, class Unit = nanoseconds>
struct time_point {
  nanoseconds since_epoch;

  nanoseconds time_since_epoch() const { return since_epoch; }
  nanoseconds operator-(time_point earlier) const { return since_epoch - earlier.since_epoch; }
};

struct system_clock {
  typedef nanoseconds duration;
  typedef chrono::time_point<system_clock> time_point;

  static time_point now() { return {nanoseconds(__epoch * 1000000000 + __nanoseconds())}; }
};

typedef system_clock steady_clock, high_resolution_clock;

}  // namespace chrono

namespace this_thread {

void sleep_for(chrono::nanoseconds time) { __sleep(time.count()); }

}  // namespace this_thread

}  // namespace std
