#include <stdio.h>

__device__ int lock, total;

__global__ void add() {
  if (threadIdx.x == 0) {
    while (atomicCAS(&lock, 0, 1) != 0)
      ;
    *(volatile int *)&total += blockIdx.x;
    __threadfence();
    atomicExch(&lock, 0);
  }
}

__global__ void big(float *o) {
  extern __shared__ float s[];
  s[20000 + threadIdx.x] = threadIdx.x;
  __syncwarp();
  o[threadIdx.x] = s[20031 - threadIdx.x];
}

int main() {
  add<<<20, 32>>>();
  int h;
  cudaMemcpyFromSymbol(&h, total, sizeof h);
  float *o;
  cudaHostAlloc(&o, 128, cudaHostAllocMapped);
  cudaFuncSetAttribute(big, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000);
  big<<<1, 32, 100000>>>(o);
  int error = cudaDeviceSynchronize();
  printf("%d %d %g\n", h, error, o[1]);
}
