#include <stdio.h>

#define DIM 24

struct Complex {
  float r, i;

  __device__ Complex(float a, float b) : r(a), i(b) {}

  __device__ float magnitude2(void) { return r * r + i * i; }

  __device__ Complex operator*(const Complex &a) { return Complex(r * a.r - i * a.i, i * a.r + r * a.i); }

  __device__ Complex operator+(const Complex &a) { return Complex(r + a.r, i + a.i); }
};

__global__ void kernel(unsigned char *p) {
  Complex c(-0.8, 0.156),
      a(1.5f * (DIM / 2 - (int)blockIdx.x) / (DIM / 2), 1.5f * (DIM / 2 - (int)blockIdx.y) / (DIM / 2));
  int i;
  for (i = 0; i < 25; i++) {
    a = a * a + c;
    if (a.magnitude2() > 1000)
      break;
  }
  p[blockIdx.x + blockIdx.y * gridDim.x] = 'a' + i;
}

int main(void) {
  unsigned char h[DIM * DIM], *d;
  cudaMalloc((void **)&d, sizeof h);
  dim3 grid(DIM, DIM);
  kernel<<<grid, 1>>>(d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  for (int y = 0; y < DIM; y++)
    printf("%.*s\n", DIM, (char *)h + y * DIM);
}
