#include <stdio.h>

__global__ void k(float *v, float zero) {
  int t = threadIdx.x;
  float a = v[4 * t], b = v[4 * t + 1], c = v[4 * t + 2], d = v[4 * t + 3], p = b * c;
  printf("%a %a %a %a\n", a * b + c * d, a * c - b * d, p + d, d - a * a);
  if (!t)
    printf("%f %f %f %d %u %d %d %d %lu\n", zero / zero, sqrtf(zero - 1), 1 / zero, (int)(1e20f + zero),
           (unsigned)(zero - 5), (int)(zero / zero), 7 / (int)zero, 1 << (40 + (int)zero), sizeof(pow(a, 2)));
}

int main() {
  float *v;
  cudaMallocManaged(&v, 128);
  for (int i = 0; i < 32; i++)
    v[i] = rand() / 1e9f;
  k<<<1, 8>>>(v, 0);
  cudaDeviceSynchronize();
}
