struct FILE;
struct timeval { long tv_sec, tv_usec; };
struct timespec { long tv_sec, tv_nsec; };
struct timezone { int tz_minuteswest, tz_dsttime; };

long __allocated(const void *memory);
void *calloc(size_t count, size_t size) { return malloc(count * size); }
void *aligned_alloc(size_t, size_t bytes) { return malloc(bytes); }
int posix_memalign(void **memory, size_t, size_t bytes) { return (*memory = malloc(bytes)) ? 0 : 12; }
void *realloc(void *old, size_t bytes) {
  void *fresh = malloc(bytes);
  if (fresh && old) memcpy(fresh, old, min(bytes, __allocated(old))), free(old);
  return fresh;
}

void exit(int status), abort(), __throw();
int fprintf(FILE *, const char *format, ...), sprintf(char *to, const char *format, ...), snprintf(char *to, size_t room, const char *format, ...);
void __write(FILE *, const char *text, size_t length);
size_t strlen(const char *);
int fputs(const char *text, FILE *file) { return __write(file, text, strlen(text)), 1; }
int puts(const char *text) { return printf("%s\n", text); }
int fputc(int c, FILE *file) { return fprintf(file, "%c", c), c; }
int putc(int c, FILE *file) { return fputc(c, file); }
int putchar(int c) { return fputc(c, stdout); }
int getchar() { return EOF; }
int fflush(FILE *) { return 0; }
int setvbuf(FILE *, char *, int, size_t) { return 0; }
void setbuf(FILE *, char *) {}
void perror(const char *text) { fprintf(stderr, "%s: Success\n", text); }
int system(const char *command);  // runs nothing
char *getenv(const char *) { return nullptr; }

void *memmove(void *to, const void *from, size_t bytes) { return memcpy(to, from, bytes); }
void bzero(void *to, size_t bytes) { memset(to, 0, bytes); }
int memcmp(const void *a, const void *b, size_t bytes);
int strncmp(const char *a, const char *b, size_t most) {
  for (; most > 0; most--, a++, b++)
    if (*a != *b || !*a) return (unsigned char)*a - (unsigned char)*b;
  return 0;
}
int strcmp(const char *a, const char *b) { return strncmp(a, b, SIZE_MAX); }
char *strcpy(char *to, const char *from) { return (char *)memcpy(to, from, strlen(from) + 1); }
char *strncpy(char *to, const char *from, size_t room) {
  for (size_t i = 0; i < room; i++) to[i] = *from ? *from++ : 0;
  return to;
}
char *strcat(char *to, const char *from) { return strcpy(to + strlen(to), from), to; }
char *strncat(char *to, const char *from, size_t most) { return sprintf(to + strlen(to), "%.*s", (int)most, from), to; }
char *strdup(const char *text) { return strcpy((char *)malloc(strlen(text) + 1), text); }
char *strchr(const char *text, int c) {
  for (; *text != (char)c; text++)
    if (!*text) return nullptr;
  return (char *)text;
}
char *strrchr(const char *text, int c) {
  for (long i = strlen(text); i >= 0; i--)
    if (text[i] == (char)c) return (char *)text + i;
  return nullptr;
}
char *strstr(const char *text, const char *part) {
  for (size_t n = strlen(part); strncmp(text, part, n); text++)
    if (!*text) return nullptr;
  return (char *)text;
}
char *strtok(char *text, const char *gaps) {
  static char *rest;
  if (!text) text = rest;
  while (*text && strchr(gaps, *text)) text++;
  for (rest = text; *rest && !strchr(gaps, *rest);) rest++;
  if (*rest) *rest++ = 0;
  return *text ? text : nullptr;
}

int isdigit(int c) { return c >= '0' && c <= '9'; }
int islower(int c) { return c >= 'a' && c <= 'z'; }
int isupper(int c) { return c >= 'A' && c <= 'Z'; }
int isalpha(int c) { return islower(c) || isupper(c); }
int isalnum(int c) { return isalpha(c) || isdigit(c); }
int isspace(int c) { return c == ' ' || c >= '\t' && c <= '\r'; }
int isprint(int c) { return c >= ' ' && c <= '~'; }
int ispunct(int c) { return isprint(c) && c != ' ' && !isalnum(c); }
int toupper(int c) { return islower(c) ? c - 32 : c; }
int tolower(int c) { return isupper(c) ? c + 32 : c; }

long strtol(const char *text, char **end, int base) {
  while (isspace(*text)) text++;
  bool negative = *text == '-';
  if (negative || *text == '+') text++;
  if ((base == 0 || base == 16) && text[0] == '0' && tolower(text[1]) == 'x') text += 2, base = 16;
  if (base == 0) base = *text == '0' ? 8 : 10;
  long value = 0;
  for (; isalnum(*text); text++) {
    int digit = isdigit(*text) ? *text - '0' : tolower(*text) - 'a' + 10;
    if (digit >= base) break;
    value = value * base + digit;
  }
  if (end) *end = (char *)text;
  return negative ? -value : value;
}
unsigned long strtoul(const char *text, char **end, int base) { return strtol(text, end, base); }
long long strtoll(const char *text, char **end, int base) { return strtol(text, end, base); }
unsigned long long strtoull(const char *text, char **end, int base) { return strtol(text, end, base); }
double strtod(const char *text, char **end);
float strtof(const char *text, char **end) { return strtod(text, end); }
int atoi(const char *text) { return strtol(text, nullptr, 10); }
long atol(const char *text) { return strtol(text, nullptr, 10); }
long long atoll(const char *text) { return atol(text); }
double atof(const char *text) { return strtod(text, nullptr); }

int rand();
void srand(unsigned seed);
long random() { return rand(); }
void srandom(unsigned seed) { srand(seed); }
unsigned long __rand48;
void srand48(long seed) { __rand48 = (unsigned long)(unsigned)seed << 16 | 0x330e; }
double drand48() { return (__rand48 = (__rand48 * 0x5deece66d + 11) & 0xffffffffffff) / 0x1p48; }
long lrand48() { return drand48(), __rand48 >> 17; }

void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
  if (count < 2) return;
  char *left = (char *)items, *middle = left + count / 2 * size, *right = middle, *end = left + count * size;
  qsort(left, count / 2, size, compare);
  qsort(right, count - count / 2, size, compare);
  char *merged = (char *)malloc(count * size), *out = merged;
  for (; left < middle; out += size)
    if (right == end || compare(left, right) <= 0) memcpy(out, left, size), left += size;
    else memcpy(out, right, size), right += size;
  memcpy(items, merged, out - merged);
  free(merged);
}

// The clocks count the simulator's steps, so that a run can be repeated.
long __nanoseconds();
void __sleep(long nanoseconds);
const long __epoch = 1700000000;
time_t time(time_t *copy);
double difftime(time_t later, time_t earlier) { return later - earlier; }
int clock_gettime(int, timespec *now) {
  long passed = __nanoseconds();
  *now = {__epoch + passed / 1000000000, passed % 1000000000};
  return 0;
}
int gettimeofday(timeval *now, void *) {
  long passed = __nanoseconds() / 1000;
  *now = {__epoch + passed / 1000000, passed % 1000000};
  return 0;
}
unsigned sleep(unsigned seconds) { return __sleep(seconds * 1000000000L), 0; }
int usleep(unsigned microseconds) { return __sleep(microseconds * 1000L), 0; }
