#include <stdio.h>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__global__ void k() {}

int main() {
  int *d, h[8] = {0};
  cudaMalloc(&d, 16);
  SHOW(cudaMemcpy(d, h, 32, cudaMemcpyHostToDevice));  // FAULT out-of-bounds
  SHOW(cudaMemcpy(h, d, 16, cudaMemcpyHostToDevice));  // FAULT invalid-pointer
  SHOW(cudaMemcpy(d, h, 16, cudaMemcpyDeviceToHost));  // FAULT invalid-pointer
  SHOW(cudaGetLastError());
  SHOW(cudaFree(h));  // FAULT invalid-pointer
  SHOW(cudaMalloc(&d, 1ull << 40));
  k<<<1, 2000>>>();
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaPeekAtLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
}
