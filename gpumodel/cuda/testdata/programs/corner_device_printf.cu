#include <stdio.h>

__global__ void k(size_t n) { printf("%lu %5s|%-4d|%x %e %g %hd %%\n", n, "ab", 3, 255, 1.5, 0.1f, (short)-2); }

int main() {
  k<<<1, 1>>>(5);
  cudaDeviceSynchronize();
}
