#include "csr.h"

__global__ void multiplyRows(CSR matrix, const float *x, float *y) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= matrix.rows) return;
    float sum = 0;
    for (int i = matrix.rowStarts[row]; i < matrix.rowStarts[row + 1]; i++) {
        sum += matrix.values[i] * x[matrix.columnOf[i]];
    }
    y[row] = sum;
}

void multiplySparse(CSR matrix, const float *x, float *y) {
    multiplyRows<<<(matrix.rows + 63) / 64, 64>>>(matrix, x, y);
}
