// Mistake: other
__global__ void paddedRows(int *columns, float *values, float *x, float *y, int rows, int width) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= rows) return;
    float v = 0;
    for (int k = i; k < rows * width; k += rows) if (columns[k] > 0) v += values[k] * x[columns[k]];
    y[i] = v;
}
