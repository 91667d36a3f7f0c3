__global__ void coarseProduct(float *a, float *b, float *c, int n) {
    __shared__ float tileA[32][16], tileB[16][32];
    int tx = threadIdx.x, ty = threadIdx.y;
    int col = blockIdx.x * 32 + tx, row = blockIdx.y * 32 + ty;
    float sum[2][2] = {};
    for (int start = 0; start < n; start += 16) {
        for (int far = 0; far < 32; far += 16) {
            tileA[ty + far][tx] = row + far < n && start + tx < n ? a[(row + far) * n + start + tx] : 0;
            tileB[ty][tx + far] = start + ty < n && col + far < n ? b[(start + ty) * n + col + far] : 0;
        }
        __syncthreads();
        for (int k = 0; k < 16; k++) {
            for (int j = 0; j < 2; j++) {
                for (int i = 0; i < 2; i++) sum[j][i] += tileA[ty + 16 * j][k] * tileB[k][tx + 16 * i];
            }
        }
        __syncthreads();
    }
    for (int j = 0; j < 2; j++) {
        for (int i = 0; i < 2; i++) {
            int y = row + 16 * j, x = col + 16 * i;
            if (y < n && x < n) c[y * n + x] = sum[j][i];
        }
    }
}
