__global__ void warpPerRow(int *starts, int *columns, float *values, float *x, float *y, int rows) {
    const int row = blockIdx.x * (blockDim.x / warpSize) + threadIdx.x / warpSize;
    const int lane = threadIdx.x % warpSize;
    if (row >= rows) return;
    const int bound = lane < 2 ? starts[row + lane] : 0;
    const int begin = __shfl_sync(0xffffffff, bound, 0);
    const int end = __shfl_sync(0xffffffff, bound, 1);
    if (lane == 0) y[row] = 0.0f;
    __syncwarp();
    float sum = 0.0f;
    for (int k = begin + lane; k < end; k += warpSize) {
        sum += values[k] * x[columns[k]];
    }
    atomicAdd(&y[row], sum);
}
