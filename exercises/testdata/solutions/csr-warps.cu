__global__ void warpPerRow(int *starts, int *columns, float *values, float *x, float *y, int rows) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int row = i / 32, lane = i % 32;
    if (row >= rows) return;
    float sum = 0;
    for (int k = starts[row] + lane; k < starts[row + 1]; k += 32) sum += values[k] * x[columns[k]];
    for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(0xffffffff, sum, offset);
    if (lane == 0) y[row] = sum;
}
