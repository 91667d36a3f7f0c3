#include <stdio.h>
#include <stdlib.h>

#define imin(a, b) (a < b ? a : b)

const int N = 33 * 1024, threads = 256, blocks = imin(32, (N + threads - 1) / threads);

static void Handle(cudaError_t e, const char *file, int line) {
  if (e != cudaSuccess) {
    printf("%s in %s at %d\n", cudaGetErrorString(e), file, line);
    exit(EXIT_FAILURE);
  }
}

#define HANDLE(e) (Handle(e, __FILE__, __LINE__))

__global__ void dot(float *a, float *c) {
  __shared__ float cache[threads];
  int t = threadIdx.x + blockIdx.x * blockDim.x;
  float temp = 0;
  while (t < N) {
    temp += a[t] * a[N - 1 - t];
    t += blockDim.x * gridDim.x;
  }
  cache[threadIdx.x] = temp;
  __syncthreads();
  for (int i = blockDim.x / 2; i != 0; i /= 2) {
    if (threadIdx.x < i)
      cache[threadIdx.x] += cache[threadIdx.x + i];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    c[blockIdx.x] = cache[0];
}

int main() {
  float *a, *c, sum = 0;
  HANDLE(cudaMallocManaged(&a, N * 4));
  HANDLE(cudaMallocManaged(&c, blocks * 4));
  srand(2024);
  for (int i = 0; i < N; i++)
    a[i] = rand() / (float)RAND_MAX;
  dot<<<blocks, threads>>>(a, c);
  HANDLE(cudaDeviceSynchronize());
  for (int i = 0; i < blocks; i++)
    sum += c[i];
  printf("%.9g %e %10.3f|%-8.2g|\n", c[3], sum, sum, sum);
}
