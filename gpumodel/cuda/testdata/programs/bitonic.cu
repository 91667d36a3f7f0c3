#include <stdio.h>
#include <stdlib.h>

template <class T>
__device__ inline void exchange(T &a, T &b) {
  T t = a;
  a = b;
  b = t;
}

__global__ void step(float *v, int j, int k) {
  unsigned i = threadIdx.x + blockDim.x * blockIdx.x, o = i ^ j;
  if (o > i && ((i & k) == 0) == (v[i] > v[o]))
    exchange(v[i], v[o]);
}

int cmp(const void *a, const void *b) {
  float d = *(const float *)a - *(const float *)b;
  return (d > 0) - (d < 0);
}

int main() {
  enum {
    N = 256
  };

  float h[N], g[N], *d;
  for (int i = 0; i < N; ++i)
    h[i] = (float)(rand() % 1000) / 7;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  for (int k = 2; k <= N; k <<= 1)
    for (int j = k >> 1; j > 0; j >>= 1)
      step<<<4, 64>>>(d, j, k);
  cudaMemcpy(g, d, sizeof h, cudaMemcpyDeviceToHost);
  qsort(h, N, sizeof *h, cmp);
  printf("%s %f %g\n", memcmp(g, h, sizeof h) ? "FAIL" : "PASS", g[17], g[N - 1]);
}
