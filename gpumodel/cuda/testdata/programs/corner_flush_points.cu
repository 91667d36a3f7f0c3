#include <stdio.h>

__global__ void k(int n) { printf("kernel %d\n", n); }

int main() {
  int *d, h = 0;
  cudaMalloc(&d, 4);
  cudaEvent_t e;
  cudaEventCreate(&e);
  k<<<1, 1>>>(1);
  cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
  puts("copied out");
  cudaDeviceSynchronize();
  k<<<1, 1>>>(2);
  cudaMemcpy(d, &h, 4, cudaMemcpyHostToDevice);
  puts("copied in");
  cudaDeviceSynchronize();
  k<<<1, 1>>>(3);
  cudaEventRecord(e);
  cudaEventSynchronize(e);
  puts("event");
  cudaDeviceSynchronize();
  k<<<1, 1>>>(4);
  cudaDeviceReset();
  puts("reset");
}
