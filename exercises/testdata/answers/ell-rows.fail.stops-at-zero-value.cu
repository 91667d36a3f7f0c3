// Mistake: other
__global__ void paddedRows(int *columns, float *values, float *x, float *y, int rows, int width) {
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r >= rows) return;
    float sum = 0;
    for (int k = 0; k < width; k++) {
        float value = values[k * rows + r];
        if (value == 0) break;
        sum += value * x[columns[k * rows + r]];
    }
    y[r] = sum;
}
