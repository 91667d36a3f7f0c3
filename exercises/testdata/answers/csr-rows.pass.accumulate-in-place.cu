__global__ void threadPerRow(int *starts, int *columns, float *values, float *x, float *y, int rows) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (; i < rows; i += gridDim.x * blockDim.x) {
        y[i] = 0;
        for (int k = starts[i + 1] - 1; k >= starts[i]; k--) y[i] += values[k] * x[columns[k]];
    }
}
