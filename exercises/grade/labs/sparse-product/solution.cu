#include "csr.h"

const int WARP = 32;
const int BLOCK = 128;

// A warp takes a row, so its lanes read neighbouring values.
__global__ void multiplyRows(CSR matrix, const float *x, float *y) {
    int row = (blockIdx.x * BLOCK + threadIdx.x) / WARP;
    int lane = threadIdx.x % WARP;
    if (row >= matrix.rows) {
        return;
    }
    int end = matrix.rowStarts[row + 1];
    float sum = 0;
    for (int i = matrix.rowStarts[row] + lane; i < end; i += WARP) {
        sum += matrix.values[i] * x[matrix.columnOf[i]];
    }
    for (int distance = WARP / 2; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(0xffffffff, sum, distance);
    }
    if (lane == 0) {
        y[row] = sum;
    }
}

void multiplySparse(CSR matrix, const float *x, float *y) {
    multiplyRows<<<(matrix.rows * WARP + BLOCK - 1) / BLOCK, BLOCK>>>(matrix, x, y);
}
