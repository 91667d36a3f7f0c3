#include "cuda_runtime.h"
#include "device_launch_parameters.h"
#include <stdio.h>

cudaError_t subtract(int *c, const int *a, unsigned int size);

__global__ void k(int *c, const int *a) {
  int i = threadIdx.x;
  c[i] = a[i] - i;
}

int main() {
  const int size = 5;
  const int a[size] = {9, 8, 7, 6, 5};
  int c[size] = {0};
  if (subtract(c, a, size) != cudaSuccess)
    return 1;
  printf("{%d,%d,%d,%d,%d}\n", c[0], c[1], c[2], c[3], c[4]);
  return cudaDeviceReset();
}

cudaError_t subtract(int *c, const int *a, unsigned int size) {
  int *da = 0, *dc = 0;
  cudaError_t status = cudaSetDevice(0);
  if (status != cudaSuccess) {
    fprintf(stderr, "no device");
    goto Error;
  }
  cudaMalloc((void **)&dc, size * sizeof(int));
  cudaMalloc((void **)&da, size * sizeof(int));
  cudaMemcpy(da, a, size * sizeof(int), cudaMemcpyHostToDevice);
  k<<<1, size>>>(dc, da);
  status = cudaMemcpy(c, dc, size * sizeof(int), cudaMemcpyDeviceToHost);
  if (cudaSetDevice(7)) {
    puts(cudaGetErrorString(cudaGetLastError()));
    goto Error;
  }
  puts("unreached");
Error:
  cudaFree(dc);
  cudaFree(da);
  return status;
}
