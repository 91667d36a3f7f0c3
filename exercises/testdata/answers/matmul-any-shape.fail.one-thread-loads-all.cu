// Mistake: work-not-shared
__global__ void anyShape(float *a, float *b, float *c, int rows, int inner, int cols) {
    __shared__ float ta[16][16];
    __shared__ float tb[16][16];
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    int top = blockIdx.y * 16;
    int left = blockIdx.x * 16;
    float sum = 0;
    for (int start = 0; start < inner; start += 16) {
        if (tx == 0 && ty == 0) {
            for (int r = 0; r < 16; r++) {
                for (int k = 0; k < 16; k++) {
                    ta[r][k] = top + r < rows && start + k < inner ? a[(top + r) * inner + start + k] : 0;
                    tb[r][k] = start + r < inner && left + k < cols ? b[(start + r) * cols + left + k] : 0;
                }
            }
        }
        __syncthreads();
        for (int k = 0; k < 16; k++) {
            sum += ta[ty][k] * tb[k][tx];
        }
        __syncthreads();
    }
    if (top + ty < rows && left + tx < cols) c[(top + ty) * cols + left + tx] = sum;
}
