struct Kahan {
    float sum = 0.0f;
    float lost = 0.0f;
    __device__ Kahan &operator+=(float v) {
        const float adjusted = v - lost;
        const float next = sum + adjusted;
        lost = (next - sum) - adjusted;
        sum = next;
        return *this;
    }
};

__global__ void threadPerRow(int *starts, int *columns, float *values, float *x, float *y, int rows) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    const int *column = columns + starts[row];
    const int *const end = columns + starts[row + 1];
    const float *value = values + (column - columns);
    Kahan total;
    while (column != end) {
        total += *value++ * x[*column++];
    }
    y[row] = total.sum;
}
