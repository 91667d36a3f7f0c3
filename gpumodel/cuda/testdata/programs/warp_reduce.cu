#include <cstdio>
#include <cfloat>

__host__ __device__ constexpr unsigned ceilDiv(unsigned a, unsigned b) { return (a + b - 1) / b; }

struct Max {
  __device__ float operator()(float a, float b) const { return fmaxf(a, b); }
};

template <typename Op>
__inline__ __device__ float warpReduce(float v, Op op) {
  for (int o = warpSize / 2; o > 0; o /= 2)
    v = op(v, __shfl_xor_sync(0xffffffff, v, o));
  return v;
}

__device__ float atomicMaxFloat(float *p, float v) {
  int *q = (int *)p, old = *q, seen;
  do {
    seen = old;
    old = atomicCAS(q, seen, __float_as_int(fmaxf(v, __int_as_float(seen))));
  } while (seen != old);
  return __int_as_float(old);
}

__device__ float best = -FLT_MAX;

template <unsigned B>
__global__ void __launch_bounds__(B) top(int n) {
  static __shared__ float s[ceilDiv(B, 32)];
  int i = blockIdx.x * B + threadIdx.x;
  float v = warpReduce(i < n ? (i * 37 % 1001) * 0.5f : -INFINITY, Max());
  if (threadIdx.x % 32 == 0)
    s[threadIdx.x / 32] = v;
  __syncthreads();
  if (threadIdx.x < 32) {
    v = warpReduce(threadIdx.x < B / 32 ? s[threadIdx.x] : -FLT_MAX, Max{});
    if (!threadIdx.x)
      atomicMaxFloat(&best, v);
  }
}

int main() {
  top<128><<<ceilDiv(900, 128), 128>>>(900);
  float h;
  cudaMemcpyFromSymbol(&h, best, sizeof h);
  printf("%g\n", h);
}
