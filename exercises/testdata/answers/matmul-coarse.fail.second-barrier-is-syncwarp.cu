// Mistake: race
__global__ void coarseProduct(float *a, float *b, float *c, int n) {
    __shared__ float as[32][32];
    __shared__ float bs[32][32];
    int top = blockIdx.y * 32;
    int left = blockIdx.x * 32;
    float sum[4] = {};
    for (int base = 0; base < n; base += 32) {
        for (int q = 0; q < 4; q++) {
            int y = threadIdx.y + q / 2 * 16;
            int x = threadIdx.x + q % 2 * 16;
            as[y][x] = top + y < n && base + x < n ? a[(top + y) * n + base + x] : 0;
            bs[y][x] = base + y < n && left + x < n ? b[(base + y) * n + left + x] : 0;
        }
        __syncthreads();
        for (int q = 0; q < 4; q++) {
            for (int k = 0; k < 32; k++) {
                sum[q] += as[threadIdx.y + q / 2 * 16][k] * bs[k][threadIdx.x + q % 2 * 16];
            }
        }
        __syncwarp();
    }
    for (int q = 0; q < 4; q++) {
        int y = top + threadIdx.y + q / 2 * 16;
        int x = left + threadIdx.x + q % 2 * 16;
        if (y < n && x < n) c[y * n + x] = sum[q];
    }
}
