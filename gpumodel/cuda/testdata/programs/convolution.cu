#include <stdio.h>
#include <stdlib.h>

#define MASK 3

__constant__ float M[MASK][MASK] = {{0.1f, 0.2f, 0.1f}, {0.2f, -0.3f, 0.2f}, 0.1f, 0.2f, 0.1f};

typedef struct {
  int width, height;
  float *elements;
} Matrix;

__device__ float get(const Matrix A, int r, int c) {
  return r >= 0 && r < A.height && c >= 0 && c < A.width ? A.elements[r * A.width + c] : 0.f;
}

__global__ void conv(Matrix in, Matrix out) {
  int c = threadIdx.x, r = threadIdx.y;
  float acc[MASK] = {0};
  for (int i = 0; i < MASK; i++)
    for (int j = 0; j < MASK; j++)
      acc[i] += M[i][j] * get(in, r + i - 1, c + j - 1);
  out.elements[r * out.width + c] = acc[0] + acc[1] + acc[2];
}

int main() {
  Matrix a, b;
  a.width = b.width = 6;
  a.height = b.height = 4;
  float **rows = (float **)malloc(4 * sizeof(float *));
  rows[0] = (float *)calloc(24, sizeof(float));
  for (int i = 1; i < 4; i++)
    rows[i] = rows[i - 1] + 6;
  for (int i = 0; i < 24; i++)
    rows[i / 6][i % 6] = drand48() * 0 + i * 1.1;
  cudaMalloc(&a.elements, 96);
  cudaMalloc(&b.elements, 96);
  cudaMemcpy(a.elements, *rows, 96, cudaMemcpyHostToDevice);
  conv<<<1, dim3(6, 4)>>>(a, b);
  cudaMemcpy(*rows, b.elements, 96, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 24; i++)
    printf("%11.7f%c", rows[0][i], i % 6 == 5 ? 10 : 32);
}
