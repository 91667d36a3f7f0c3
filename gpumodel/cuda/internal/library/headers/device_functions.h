void __syncthreads(), __syncwarp(unsigned mask = 0xffffffff), __threadfence(), __trap();
int __syncthreads_count(int vote);
int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }
void __threadfence_block() { __threadfence(); }
void __threadfence_system() { __threadfence(); }
void __nanosleep(unsigned) {}
long long clock64();

unsigned __activemask(), __ballot_sync(unsigned mask, int vote);
int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, !vote) == 0; }
#define __SHUFFLES(T) \
  T __shfl_sync(unsigned mask, T value, int lane, int width = 32), __shfl_xor_sync(unsigned mask, T value, int bits, int width = 32), \
    __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32), __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32); \
  unsigned __match_any_sync(unsigned mask, T value);
__SHUFFLES(int) __SHUFFLES(unsigned) __SHUFFLES(long) __SHUFFLES(unsigned long) __SHUFFLES(long long)
__SHUFFLES(unsigned long long) __SHUFFLES(float) __SHUFFLES(double)
#define __REDUCE(name, step) template <class T> T name(unsigned mask, T value) { \
    T all = __shfl_sync(mask, value, __ffs(mask) - 1); \
    for (unsigned rest = mask & (mask - 1); rest; rest &= rest - 1) { T next = __shfl_sync(mask, value, __ffs(rest) - 1); all = step; } \
    return all; }
__REDUCE(__reduce_add_sync, all + next) __REDUCE(__reduce_min_sync, min(all, next)) __REDUCE(__reduce_max_sync, max(all, next))
__REDUCE(__reduce_and_sync, all & next) __REDUCE(__reduce_or_sync, all | next) __REDUCE(__reduce_xor_sync, all ^ next)

#define __ATOMICS(T) T atomicAdd(T *, T), atomicExch(T *, T), atomicMin(T *, T), atomicMax(T *, T), atomicAnd(T *, T), \
  atomicOr(T *, T), atomicXor(T *, T), atomicCAS(T *, T expected, T);
__ATOMICS(int) __ATOMICS(unsigned) __ATOMICS(unsigned long long)
int atomicSub(int *, int);
unsigned atomicSub(unsigned *, unsigned), atomicInc(unsigned *, unsigned), atomicDec(unsigned *, unsigned);
long long atomicMin(long long *, long long), atomicMax(long long *, long long);
float atomicAdd(float *, float), atomicExch(float *, float);
double atomicAdd(double *, double);
template <class T, class V> T atomicAdd_block(T *at, V value) { return atomicAdd(at, value); }
template <class T, class V> T atomicAdd_system(T *at, V value) { return atomicAdd(at, value); }

template <class T> T __ldg(const T *at) { return *at; }
float __int_as_float(int x) { return __uint_as_float(x); }
int __float_as_int(float x) { return __float_as_uint(x); }
int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }
unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
int __mulhi(int a, int b) { return (long)a * b >> 32; }
unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long)a * b >> 32; }
unsigned __sad(int a, int b, unsigned c) { return abs(a - b) + c; }
unsigned umin(unsigned a, unsigned b) { return min(a, b); }
unsigned umax(unsigned a, unsigned b) { return max(a, b); }

// The fast forms are computed as exactly as the others.
float __expf(float x) { return expf(x); }
float __logf(float x) { return logf(x); }
float __log2f(float x) { return log2f(x); }
float __sinf(float x) { return sinf(x); }
float __cosf(float x) { return cosf(x); }
float __tanf(float x) { return tanf(x); }
float __powf(float x, float y) { return powf(x, y); }
void __sincosf(float x, float *s, float *c) { sincosf(x, s, c); }
float __fdividef(float x, float y) { return x / y; }
float fdividef(float x, float y) { return x / y; }
float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
float norm3df(float x, float y, float z) { return sqrt((double)x * x + (double)y * y + (double)z * z); }

// These are never fused into a multiply-add.
float __add(float, float), __mul(float, float);
double __add(double, double), __mul(double, double);
float __fadd_rn(float x, float y) { return __add(x, y); }
float __fsub_rn(float x, float y) { return __add(x, -y); }
float __fmul_rn(float x, float y) { return __mul(x, y); }
double __dadd_rn(double x, double y) { return __add(x, y); }
double __dmul_rn(double x, double y) { return __mul(x, y); }
float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }
double __fma_rn(double x, double y, double z) { return fma(x, y, z); }
float __fdiv_rn(float x, float y) { return x / y; }
float __frcp_rn(float x) { return 1 / x; }
float __fsqrt_rn(float x) { return sqrtf(x); }
float __frsqrt_rn(float x) { return rsqrtf(x); }
int __float2int_rn(float x) { return rintf(x); }
int __float2int_rz(float x) { return x; }
int __float2int_rd(float x) { return floorf(x); }
int __float2int_ru(float x) { return ceilf(x); }
unsigned __float2uint_rn(float x) { return rintf(x); }
int __double2int_rn(double x) { return rint(x); }
float __int2float_rn(int x) { return x; }
float __uint2float_rn(unsigned x) { return x; }
float __double2float_rn(double x) { return x; }

namespace cooperative_groups {
struct thread_block {
  void sync() const { __syncthreads(); }
  unsigned thread_rank() const { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }
  unsigned size() const { return blockDim.x * blockDim.y * blockDim.z; }
  unsigned num_threads() const { return size(); }
  dim3 group_index() const { return blockIdx; }
  dim3 thread_index() const { return threadIdx; }
  dim3 group_dim() const { return blockDim; }
};
template <unsigned N> struct thread_block_tile {
  unsigned rank;  // in the block
  unsigned first() const { return rank % 32 / N * N; }
  unsigned mask() const { return 0xffffffffu >> (32 - N) << first(); }
  void sync() const { __syncwarp(mask()); }
  unsigned thread_rank() const { return rank % N; }
  unsigned meta_group_rank() const { return rank / N; }
  unsigned meta_group_size() const { return (thread_block().size() + N - 1) / N; }
  static constexpr unsigned size() { return N; }
  template <class T> T shfl(T value, int lane) const { return __shfl_sync(mask(), value, lane, N); }
  template <class T> T shfl_up(T value, int delta) const { return __shfl_up_sync(mask(), value, delta, N); }
  template <class T> T shfl_down(T value, int delta) const { return __shfl_down_sync(mask(), value, delta, N); }
  template <class T> T shfl_xor(T value, int bits) const { return __shfl_xor_sync(mask(), value, bits, N); }
  unsigned ballot(int vote) const { return __ballot_sync(mask(), vote) >> first(); }
  int any(int vote) const { return __any_sync(mask(), vote); }
  int all(int vote) const { return __all_sync(mask(), vote); }
};
thread_block this_thread_block() { return {}; }
template <unsigned N> thread_block_tile<N> tiled_partition(const thread_block &block) { return {block.thread_rank()}; }
template <class Group> void sync(const Group &group) { group.sync(); }
}
