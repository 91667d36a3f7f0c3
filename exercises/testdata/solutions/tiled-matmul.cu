__global__ void matMul(float *a, float *b, float *c, int n) {
    __shared__ float tileA[16][16], tileB[16][16];
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    int row = blockIdx.y * 16 + ty;
    int col = blockIdx.x * 16 + tx;
    float sum = 0;
    for (int from = 0; from < n; from += 16) {
        tileA[ty][tx] = row < n && from + tx < n ? a[row * n + from + tx] : 0;
        tileB[ty][tx] = col < n && from + ty < n ? b[(from + ty) * n + col] : 0;
        __syncthreads();
        for (int k = 0; k < 16; k++) {
            sum += tileA[ty][k] * tileB[k][tx];
        }
        __syncthreads();
    }
    if (row < n && col < n) c[row * n + col] = sum;
}
