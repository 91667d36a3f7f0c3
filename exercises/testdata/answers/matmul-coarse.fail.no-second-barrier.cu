// Mistake: race
__global__ void coarseProduct(float *a, float *b, float *c, int n) {
    __shared__ float ta[32][32];
    __shared__ float tb[32][32];
    int top = blockIdx.y * 32;
    int left = blockIdx.x * 32;
    float sum[4] = {0};
    for (int start = 0; start < n; start += 32) {
        for (int q = 0; q < 4; q++) {
            int y = threadIdx.y + q / 2 * 16;
            int x = threadIdx.x + q % 2 * 16;
            ta[y][x] = top + y < n && start + x < n ? a[(top + y) * n + start + x] : 0;
            tb[y][x] = start + y < n && left + x < n ? b[(start + y) * n + left + x] : 0;
        }
        __syncthreads();
        for (int q = 0; q < 4; q++) {
            for (int k = 0; k < 32; k++) {
                sum[q] += ta[threadIdx.y + q / 2 * 16][k] * tb[k][threadIdx.x + q % 2 * 16];
            }
        }
    }
    for (int q = 0; q < 4; q++) {
        int y = top + threadIdx.y + q / 2 * 16;
        int x = left + threadIdx.x + q % 2 * 16;
        if (y < n && x < n) c[y * n + x] = sum[q];
    }
}
