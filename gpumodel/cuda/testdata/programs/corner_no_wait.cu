#include <stdio.h>

__global__ void k(int n) { printf("kernel %d\n", n); }

int main() {
  int *d;
  cudaMalloc(&d, 4);
  k<<<1, 1>>>(1);
  cudaFree(d);
  puts("freed");
  k<<<1, 1>>>(2);
  puts("leaving");
}
