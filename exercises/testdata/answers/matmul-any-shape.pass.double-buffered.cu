struct Tiles {
    float a[16][17];
    float b[16][17];
};

__device__ float at(const float *m, int r, int c, int rows, int cols) {
    return r < rows && c < cols ? m[(size_t)r * cols + c] : 0.0f;
}

__global__ void anyShape(float *a, float *b, float *c, int rows, int inner, int cols) {
    __shared__ Tiles buffers[2];
    const int tx = threadIdx.x;
    const int ty = threadIdx.y;
    const int row = blockIdx.y * 16 + ty;
    const int col = blockIdx.x * 16 + tx;
    float sum = 0.0f;
    for (int start = 0, side = 0; start < inner; start += 16, side ^= 1) {
        Tiles &now = buffers[side];
        now.a[ty][tx] = at(a, row, start + tx, rows, inner);
        now.b[tx][ty] = at(b, start + ty, col, inner, cols);
        __syncthreads();
        for (int k = 0; k < 16; ++k) {
            sum += now.a[ty][k] * now.b[tx][k];
        }
    }
    if (row < rows && col < cols) c[row * cols + col] = sum;
}
