__global__ void paddedRows(const int *columns, const float *values, const float *x, float *y, int rows, int width) {
    const int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r >= rows) return;
    float sum = 0.0f;
    // Padding has the value 0, so it may safely be multiplied by x[0].
    for (ptrdiff_t at = (ptrdiff_t)(width - 1) * rows + r; at >= 0; at -= rows) {
        sum += values[at] * x[max(columns[at], 0)];
    }
    y[r] = sum;
}
