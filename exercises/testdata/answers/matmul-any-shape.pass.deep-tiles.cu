__global__ void anyShape(float *a, float *b, float *c, int rows, int inner, int cols) {
    constexpr int K = 64;
    __shared__ float sa[16][K + 1], sb[K][16];
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    float v = 0;
    for (int p = 0; p < inner; p += K) {
        for (int k = 0; k < K; k += 16) {
            sa[ty][k + tx] = y < rows && p + k + tx < inner ? a[y * inner + p + k + tx] : 0;
            sb[k + ty][tx] = x < cols && p + k + ty < inner ? b[(p + k + ty) * cols + x] : 0;
        }
        __syncthreads();
        for (int k = 0; k < K; k++) v += sa[ty][k] * sb[k][tx];
        __syncthreads();
    }
    if (x < cols && y < rows) c[y * cols + x] = v;
}
