#include <stdio.h>

__global__ void k(int *p) {
  __shared__ int s[4096];
  s[threadIdx.x] = 1;
  __syncthreads();
  *p = s[*p];
}

int main() {
  int n;
  cudaGetDeviceCount(&n);
  struct cudaDeviceProp p;
  cudaGetDeviceProperties(&p, 0);
  printf("%d: %s %zu %zu %zu %zu\n%d %d %d %d %d %zu %zu\n", n, p.name, p.totalGlobalMem, p.totalConstMem, p.memPitch,
         p.textureAlignment, p.l2CacheSize, p.memoryBusWidth, p.asyncEngineCount, p.ECCEnabled,
         p.maxBlocksPerMultiProcessor, p.sharedMemPerMultiprocessor, p.sharedMemPerBlockOptin);
  int v, grid, block;
  cudaDeviceGetAttribute(&v, cudaDevAttrClockRate, 0);
  printf("%d\n", v);
  cudaDeviceGetAttribute(&v, cudaDevAttrMemoryClockRate, 0);
  printf("%d\n", v);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&v, k, 64, 0);
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, k, 0, 0);
  printf("%d %d %d\n", v, grid, block);
}
