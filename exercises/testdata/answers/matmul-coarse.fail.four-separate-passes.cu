// Mistake: not-tiled
__global__ void coarseProduct(float *a, float *b, float *c, int n) {
    __shared__ float sa[16][16], sb[16][16];
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    for (int q = 0; q < 4; q++) {
        int y = blockIdx.y * 32 + q / 2 * 16 + ty;
        int x = blockIdx.x * 32 + q % 2 * 16 + tx;
        float v = 0;
        for (int p = 0; p < n; p += 16) {
            sa[ty][tx] = y < n && p + tx < n ? a[y * n + p + tx] : 0;
            sb[ty][tx] = x < n && p + ty < n ? b[(p + ty) * n + x] : 0;
            __syncthreads();
            for (int k = 0; k < 16; k++) v += sa[ty][k] * sb[k][tx];
            __syncthreads();
        }
        if (x < n && y < n) c[y * n + x] = v;
    }
}
