__global__ void warpPerRow(const int *starts, const int *columns, const float *values, const float *x,
                           float *y, int rows) {
    const int lane = threadIdx.x % warpSize;
    const int row = blockIdx.x * (blockDim.x / warpSize) + threadIdx.x / warpSize;
    if (row >= rows) return;
    if (lane == 0) y[row] = 0;
    __syncwarp();
    const int first = starts[row];
    const int length = starts[row + 1] - first;
    float sum = 0;
    for (int k = first + length * lane / 32; k < first + length * (lane + 1) / 32; k++) {
        sum += values[k] * x[columns[k]];
    }
    atomicAdd(y + row, sum);
}
