__global__ void anyShape(const float *a, const float *b, float *c, int rows, int inner, int cols) {
    __shared__ float tiles[2][16][17];
    const int tx = threadIdx.x;
    const int ty = threadIdx.y;
    const int row = blockIdx.y * 16 + ty;
    const int col = blockIdx.x * 16 + tx;
    float sum = 0;
    for (int base = 0, side = 0; base < inner; base += 16, side ^= 1) {
        const float mine = row < rows && base + tx < inner ? a[row * inner + base + tx] : 0.f;
        tiles[side][ty][tx] = col < cols && base + ty < inner ? b[(base + ty) * cols + col] : 0.f;
        __syncthreads();
        for (int k = 0; k < 16; k++) {
            sum += __shfl_sync(0xffffffff, mine, k, 16) * tiles[side][k][tx];
        }
    }
    if (row < rows && col < cols) c[row * cols + col] = sum;
}
