// Mistake: other
__global__ void warpPerRow(int *starts, int *columns, float *values, float *x, float *y, int rows) {
    int lane = threadIdx.x % 32;
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    if (row >= rows) return;
    float sum = 0;
#pragma unroll
    for (int turn = 0; turn < 8; turn++) {
        int k = starts[row] + turn * 32 + lane;
        if (k < starts[row + 1]) sum += values[k] * x[columns[k]];
    }
    for (int d = 16; d > 0; d /= 2) {
        sum += __shfl_down_sync(0xffffffff, sum, d);
    }
    if (lane == 0) y[row] = sum;
}
