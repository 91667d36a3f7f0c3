namespace std {
struct ios_base {
  typedef int fmtflags;
  static constexpr int boolalpha = 1, dec = 2, fixed = 4, hex = 8, internal = 16, left = 32, oct = 64, right = 128, scientific = 256,
    showbase = 512, showpoint = 1024, showpos = 2048, uppercase = 16384, adjustfield = 176, basefield = 74, floatfield = 260;
  static bool sync_with_stdio(bool = true) { return true; }
};
typedef ios_base ios;
typedef long streamsize;

// One type serves for every output stream. Without a file, it collects its text.
struct ostream {
  FILE *file;
  int format = ios::dec, digits = 6, columns = 0;
  char padding = ' ';
  vector<char> text;
  explicit ostream(FILE *to = nullptr) : file(to) {}
  ostream &write(const char *from, size_t n) {
    if (file) __write(file, from, n);
    else text.insert(text.end(), from, from + n);
    return *this;
  }
  ostream &put(char c) { return write(&c, 1); }
  ostream &flush() { return *this; }
  string str() const { return string(text.begin(), text.end()); }
  void str(const string &fresh) { text.assign(fresh.begin(), fresh.end()); }
  void clear() {}
  int flags() const { return format; }
  int flags(int fresh) { return swap(format, fresh), fresh; }
  int setf(int set, int field = 0) { return flags(format & ~field | set); }
  void unsetf(int field) { setf(0, field); }
  long precision() const { return digits; }
  long precision(int fresh) { return swap(digits, fresh), fresh; }
  long width(int fresh) { return swap(columns, fresh), fresh; }
  char fill(char fresh) { return swap(padding, fresh), fresh; }

  ostream &padded(const char *from, long n, int sign = 0) {
    long spare = width(0) - n, before = format & ios::left ? n : format & ios::internal ? sign : 0;
    if (spare <= 0) return write(from, n);
    for (write(from, before); spare > 0; spare--) put(padding);
    return write(from + before, n - before);
  }
  template <class T> ostream &number(T value, bool alternate, const char *rest, char letter, int places) {
    char spec[16], out[512];
    sprintf(spec, "%%%s%s.*%s%c", format & ios::showpos ? "+" : "", alternate ? "#" : "", rest, format & ios::uppercase && strchr("xega", letter) ? letter - 32 : letter);
    int n = snprintf(out, sizeof out, spec, places, value);
    return padded(out, min(n, 511), out[0] == '-' || out[0] == '+' ? 1 : letter == 'x' && alternate ? 2 : 0);
  }
  template <class T> ostream &whole(T value) {
    char letter = format & ios::hex ? 'x' : format & ios::oct ? 'o' : (T)-1 < 0 ? 'd' : 'u';
    return number(value, format & ios::showbase, sizeof(T) == 8 ? "l" : sizeof(T) == 2 ? "h" : "", letter, -1);
  }
#define __WHOLE(T) ostream &operator<<(T value) { return whole(value); }
  __WHOLE(int) __WHOLE(unsigned) __WHOLE(long) __WHOLE(unsigned long) __WHOLE(long long) __WHOLE(unsigned long long) __WHOLE(short) __WHOLE(unsigned short)
  ostream &operator<<(double value) {
    return number(value, format & ios::showpoint, "", format & ios::fixed ? 'f' : format & ios::scientific ? 'e' : 'g', digits);
  }
  ostream &operator<<(const char *from) { return padded(from, strlen(from)); }
  ostream &operator<<(const unsigned char *from) { return *this << (const char *)from; }
  ostream &operator<<(const string &from) { return padded(from.data(), from.size()); }
  ostream &operator<<(char c) { return padded(&c, 1); }
  ostream &operator<<(signed char c) { return *this << (char)c; }
  ostream &operator<<(unsigned char c) { return *this << (char)c; }
  ostream &operator<<(bool value) { return format & ios::boolalpha ? *this << (value ? "true" : "false") : whole((int)value); }
  ostream &operator<<(const void *address) { return number((size_t)address, true, "l", 'x', -1); }
  ostream &operator<<(ostream &(*change)(ostream &)) { return change(*this); }
};
typedef ostream ostringstream, stringstream;
ostream cout(stdout), cerr(stderr), clog(stderr);

ostream &endl(ostream &out) { return out.put('\n'); }
ostream &flush(ostream &out) { return out; }
#define __MANIPULATOR(name, set, field) ostream &name(ostream &out) { return out.setf(set, field), out; }
#define __CHOICE(name, field) __MANIPULATOR(name, ios::name, ios::field)
#define __SWITCH(name) __MANIPULATOR(name, ios::name, 0) __MANIPULATOR(no##name, 0, ios::name)
__CHOICE(fixed, floatfield) __CHOICE(scientific, floatfield) __MANIPULATOR(defaultfloat, 0, ios::floatfield)
__CHOICE(dec, basefield) __CHOICE(hex, basefield) __CHOICE(oct, basefield)
__CHOICE(left, adjustfield) __CHOICE(right, adjustfield) __CHOICE(internal, adjustfield)
__SWITCH(boolalpha) __SWITCH(showbase) __SWITCH(showpoint) __SWITCH(showpos) __SWITCH(uppercase)
#define __SETTING(name, method) struct __##name { int value; }; \
  __##name name(int value) { return {value}; } \
  ostream &operator<<(ostream &out, __##name setting) { return out.method(setting.value), out; }
__SETTING(setw, width) __SETTING(setprecision, precision) __SETTING(setfill, fill) __SETTING(setiosflags, setf) __SETTING(resetiosflags, unsetf)

template <class T> struct ostream_iterator {
  ostream *out;
  const char *after;
  ostream_iterator(ostream &to, const char *gap = "") : out(&to), after(gap) {}
  void operator=(const T &value) { *out << value << after; }
  ostream_iterator &operator*() { return *this; }
  ostream_iterator &operator++() { return *this; }
};
}
