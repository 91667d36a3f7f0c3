__global__ void warpPerRow(int *starts, int *columns, float *values, float *x, float *y, int rows) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int r = i / 32;
    if (r >= rows) return;
    if (i % 32 == 0) y[r] = 0;
    __syncwarp();
    float v = 0;
    for (int k = starts[r] + i % 32; k < starts[r + 1]; k += 32) v += values[k] * x[columns[k]];
    atomicAdd(&y[r], v);
}
