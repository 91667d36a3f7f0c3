#include <stdio.h>
#include <chrono>
#include <sys/time.h>

__global__ void inc(int *a, int offset) { a[offset + blockIdx.x * blockDim.x + threadIdx.x] += offset; }

double seconds() {
  struct timeval t;
  gettimeofday(&t, NULL);
  return t.tv_sec + t.tv_usec * 1.e-6;
}

int main() {
  const int n = 1024, S = 4;
  int *h, *d;
  cudaMallocHost((void **)&h, n * 4);
  cudaMalloc(&d, n * 4);
  memset(h, 0, n * 4);
  cudaStream_t s[S];
  cudaEvent_t a, b;
  cudaEventCreate(&a);
  cudaEventCreate(&b);
  double t0 = seconds();
  auto start = std::chrono::high_resolution_clock::now();
  cudaEventRecord(a, 0);
  for (int i = 0; i < S; i++) {
    cudaStreamCreate(&s[i]);
    int o = i * 256;
    cudaMemcpyAsync(&d[o], &h[o], 1024, cudaMemcpyHostToDevice, s[i]);
    inc<<<2, 128, 0, s[i]>>>(d, o);
    cudaMemcpyAsync(&h[o], &d[o], 1024, cudaMemcpyDeviceToHost, s[i]);
  }
  cudaEventRecord(b, 0);
  cudaEventSynchronize(b);
  float ms;
  cudaEventElapsedTime(&ms, a, b);
  auto end = std::chrono::high_resolution_clock::now();
  std::chrono::duration<double, std::milli> took = end - start;
  long us = std::chrono::duration_cast<std::chrono::microseconds>(end - start).count();
  printf("%d %d %d %d %d %d\n", h[300], h[1023], ms > 0, took.count() > 0, us > 0, seconds() > t0);
  cudaFreeHost(h);
}
