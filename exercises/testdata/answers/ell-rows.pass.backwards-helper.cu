static __device__ inline float term(int c, const float &v, const float *x) {
    return ~c ? v * x[c] : 0.f;
}

__global__ void paddedRows(int *columns, float *values, float *x, float *y, int rows, int width) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= rows) return;
    float v = 0;
    for (int k = width; k-- > 0;) v += term(columns[k * rows + i], values[k * rows + i], x);
    y[i] = v;
}
