// Mistake: other
__global__ void paddedRows(int *columns, float *values, float *x, float *y, int rows, int width) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    float sum = 0;
    for (int k = 0; k < width; k++) {
        float value = values[k * rows + row];
        if (value == 0) break;
        sum += value * x[columns[k * rows + row]];
    }
    y[row] = sum;
}
