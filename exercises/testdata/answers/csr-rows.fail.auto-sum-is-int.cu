// Mistake: fraction-lost
__global__ void threadPerRow(int *starts, int *columns, float *values, float *x, float *y, int rows) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    auto sum = 0;
    for (auto k = starts[row]; k < starts[row + 1]; k++) {
        sum += values[k] * x[columns[k]];
    }
    y[row] = sum;
}
