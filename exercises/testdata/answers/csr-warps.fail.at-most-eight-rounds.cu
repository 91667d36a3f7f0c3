// Mistake: other
__global__ void warpPerRow(int *starts, int *columns, float *values, float *x, float *y, int rows) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int r = i / 32;
    if (r >= rows) return;
    float v = 0;
    for (int j = 0; j < 8; j++) {
        int k = starts[r] + j * 32 + i % 32;
        if (k < starts[r + 1]) v += values[k] * x[columns[k]];
    }
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);
    if (i % 32 == 0) y[r] = v;
}
