#include <cublas_v2.h>

__global__ void toRows(const float *byColumns, float *c, int rows, int columns) {
    int i = blockIdx.x * 256 + threadIdx.x;
    if (i < rows * columns) c[i] = byColumns[i % columns * rows + i / columns];
}

void multiply(const float *a, const float *b, float *c, int rows, int inner, int columns) {
    float *product, one = 1, zero = 0;
    cudaMalloc(&product, rows * columns * sizeof(float));
    cublasHandle_t blas;
    cublasCreate(&blas);
    cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_T, rows, columns, inner, &one, a, inner, b, columns, &zero, product, rows);
    toRows<<<(rows * columns + 255) / 256, 256>>>(product, c, rows, columns);
}
