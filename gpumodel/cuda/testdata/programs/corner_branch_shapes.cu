#include <stdio.h>

__global__ void a() {
  if (threadIdx.x < 2)
    printf("a low %d\n", threadIdx.x);
  else
    printf("a high\n");
}

__global__ void b() {
  if (threadIdx.x == 0)
    printf("b first\n");
  else
    printf("b other %d\n", threadIdx.x);
}

__global__ void d() {
  if (threadIdx.x % 2 == 0)
    printf("d even %d\n", threadIdx.x);
  else
    printf("d odd %d\n", threadIdx.x);
}

__global__ void e() {
  if (threadIdx.x >= 2)
    printf("e high %d\n", threadIdx.x);
  else
    printf("e low\n");
}

int main() {
  a<<<1, 4>>>();
  b<<<1, 3>>>();
  d<<<1, 4>>>();
  e<<<1, 4>>>();
  cudaDeviceSynchronize();
}
