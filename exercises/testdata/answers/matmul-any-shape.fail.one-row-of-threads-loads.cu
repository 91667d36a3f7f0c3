// Mistake: work-not-shared
__global__ void anyShape(float *a, float *b, float *c, int rows, int inner, int cols) {
    __shared__ float as[16][16];
    __shared__ float bs[16][16];
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    int row = blockIdx.y * 16 + ty;
    int col = blockIdx.x * 16 + tx;
    float sum = 0;
    for (int base = 0; base < inner; base += 16) {
        if (ty == 0) {
            for (int r = 0; r < 16; r++) {
                as[r][tx] = row + r < rows && base + tx < inner ? a[(row + r) * inner + base + tx] : 0;
                bs[r][tx] = base + r < inner && col < cols ? b[(base + r) * cols + col] : 0;
            }
        }
        __syncthreads();
        for (int k = 0; k < 16; k++) {
            sum += as[ty][k] * bs[k][tx];
        }
        __syncthreads();
    }
    if (row < rows && col < cols) c[row * cols + col] = sum;
}
