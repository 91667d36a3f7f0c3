__global__ void paddedRows(const int *columns, const float *values, const float *x, float *y, int rows, int width) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    float sum = 0;
    // Padding has the value 0, so any real column will do for it.
    for (long at = (long)(width - 1) * rows + row; at >= 0; at -= rows) {
        sum += values[at] * __ldg(&x[max(columns[at], 0)]);
    }
    y[row] = sum;
}
