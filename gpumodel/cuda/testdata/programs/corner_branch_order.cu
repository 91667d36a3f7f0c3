#include <stdio.h>

__global__ void k() {
  if (threadIdx.x % 2 == 0)
    printf("even %d\n", threadIdx.x);
  else
    printf("odd %d of %d\n", threadIdx.x, blockDim.x);
}

int main() {
  k<<<1, 4>>>();
  cudaDeviceSynchronize();
}
