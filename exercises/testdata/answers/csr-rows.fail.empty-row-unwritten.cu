// Mistake: left-unset
__global__ void threadPerRow(int *starts, int *columns, float *values, float *x, float *y, int rows) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= rows) return;
    float v = 0;
    for (int k = starts[i]; k < starts[i + 1]; k++) {
        v += values[k] * x[columns[k]];
        y[i] = v;
    }
}
