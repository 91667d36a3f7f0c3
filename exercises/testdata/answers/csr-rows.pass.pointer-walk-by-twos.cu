__global__ void threadPerRow(const int *starts, const int *columns, const float *values, const float *x,
                             float *y, int rows) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    const int *column = columns + starts[row];
    const float *value = values + starts[row];
    int remaining = starts[row + 1] - starts[row];
    float2 sum = {0.f, 0.f};
    for (; remaining >= 2; remaining -= 2) {
        sum.x += *value++ * x[*column++];
        sum.y += *value++ * x[*column++];
    }
    if (remaining) sum.x += *value * x[*column];
    y[row] = sum.x + sum.y;
}
