#include "csr.h"

const int WARP = 16;
const int BLOCK = 128;

__global__ void multiplyRows(CSR matrix, const float *x, float *y) {
    int row = (blockIdx.x * BLOCK + threadIdx.x) / WARP;
    int lane = threadIdx.x % WARP;
    if (row >= matrix.rows) return;
    unsigned half = 0xffffu << (threadIdx.x & 16);
    int end = matrix.rowStarts[row + 1];
    float sum = 0;
    for (int i = matrix.rowStarts[row] + lane; i < end; i += WARP) {
        sum += matrix.values[i] * x[matrix.columnOf[i]];
    }
    for (int distance = WARP / 2; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(half, sum, distance, WARP);
    }
    if (lane == 0) {
        y[row] = sum;
    }
}

void multiplySparse(CSR matrix, const float *x, float *y) {
    multiplyRows<<<(matrix.rows * WARP + BLOCK - 1) / BLOCK, BLOCK>>>(matrix, x, y);
}
