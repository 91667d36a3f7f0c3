// Atomic operations. Each returns what the address held before. Package warp carries out those without a body.

#define __INTEGER_ATOMICS(T)         \
  T atomicAdd(T *address, T value);  \
  T atomicExch(T *address, T value); \
  T atomicMin(T *address, T value);  \
  T atomicMax(T *address, T value);  \
  T atomicAnd(T *address, T value);  \
  T atomicOr(T *address, T value);   \
  T atomicXor(T *address, T value);  \
  T atomicCAS(T *address, T expected, T value);

__INTEGER_ATOMICS(int)
__INTEGER_ATOMICS(unsigned)
__INTEGER_ATOMICS(unsigned long long)

// These exist for only some of the types.
int atomicSub(int *address, int value);
unsigned atomicSub(unsigned *address, unsigned value);
unsigned atomicInc(unsigned *address, unsigned limit);
unsigned atomicDec(unsigned *address, unsigned limit);
long long atomicMin(long long *address, long long value);
long long atomicMax(long long *address, long long value);
float atomicAdd(float *address, float value);
float atomicExch(float *address, float value);
double atomicAdd(double *address, double value);

// The simulator does not tell the scopes of atomics apart.
template <class T, class Value>
T atomicAdd_block(T *address, Value value) {
  return atomicAdd(address, value);
}

template <class T, class Value>
T atomicAdd_system(T *address, Value value) {
  return atomicAdd(address, value);
}
