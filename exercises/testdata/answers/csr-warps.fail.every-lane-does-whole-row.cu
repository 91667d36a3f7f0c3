// Mistake: work-not-shared
__global__ void warpPerRow(int *starts, int *columns, float *values, float *x, float *y, int rows) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    if (row >= rows) return;
    float sum = 0;
    for (int k = starts[row]; k < starts[row + 1]; k++) {
        sum += values[k] * x[columns[k]];
    }
    if (threadIdx.x % 32 == 0) y[row] = sum;
}
