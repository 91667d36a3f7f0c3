__global__ void coarseProduct(float *a, float *b, float *c, int n) {
    __shared__ float sa[32][8], sb[8][32];
    int t = threadIdx.y * 16 + threadIdx.x;
    int r = blockIdx.y * 32 + t / 8;
    int left = blockIdx.x * 32;
    float v[4] = {};
    for (int p = 0; p < n; p += 8) {
        sa[t / 8][t % 8] = r < n && p + t % 8 < n ? a[r * n + p + t % 8] : 0;
        sb[t / 32][t % 32] = p + t / 32 < n && left + t % 32 < n ? b[(p + t / 32) * n + left + t % 32] : 0;
        __syncthreads();
        for (int k = 0; k < 8; k++) for (int j = 0; j < 4; j++) v[j] += sa[t / 8][k] * sb[k][t % 8 * 4 + j];
        __syncthreads();
    }
    for (int j = 0; j < 4; j++) {
        int col = left + t % 8 * 4 + j;
        if (r < n && col < n) c[r * n + col] = v[j];
    }
}
