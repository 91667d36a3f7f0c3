// Mistake: race
__global__ void anyShape(float *a, float *b, float *c, int rows, int inner, int cols) {
    __shared__ float sa[16][16], sb[16][16];
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    float v = 0;
    for (int p = 0; p < inner; p += 16) {
        sa[ty][tx] = y < rows && p + tx < inner ? a[y * inner + p + tx] : 0;
        sb[ty][tx] = x < cols && p + ty < inner ? b[(p + ty) * cols + x] : 0;
        __syncthreads();
        for (int k = 0; k < 16; k++) v += sa[ty][k] * sb[k][tx];
    }
    if (x < cols && y < rows) c[y * cols + x] = v;
}
