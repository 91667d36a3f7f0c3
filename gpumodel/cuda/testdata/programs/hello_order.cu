#include <stdio.h>

__device__ int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

__host__ __device__ const char *side() {
#ifdef __CUDA_ARCH__
  return "GPU";
#else
  return "CPU";
#endif
}

__global__ void hi() {
  printf("%s %2d: %d\n", side(), threadIdx.x, fib(threadIdx.x + 5));
  printf("again %u %5.1f %lld %c\n", threadIdx.x, threadIdx.x / 3.0f, 1LL << 40, 'x');
}

int main() {
  printf("%s first\n", side());
  hi<<<1, 3>>>();
  printf("before the wait\n");
  cudaDeviceSynchronize();
  printf("after\n");
}
