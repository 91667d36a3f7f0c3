__global__ void anyShape(float *a, float *b, float *c, int rows, int inner, int cols) {
    __shared__ float tileA[16][16], tileB[16][16];
    int tx = threadIdx.x, ty = threadIdx.y;
    int col = blockIdx.x * 16 + tx, row = blockIdx.y * 16 + ty;
    float sum = 0;
    for (int start = 0; start < inner; start += 16) {
        tileA[ty][tx] = row < rows && start + tx < inner ? a[row * inner + start + tx] : 0;
        tileB[ty][tx] = start + ty < inner && col < cols ? b[(start + ty) * cols + col] : 0;
        __syncthreads();
        for (int k = 0; k < 16; k++) sum += tileA[ty][k] * tileB[k][tx];
        __syncthreads();
    }
    if (row < rows && col < cols) c[row * cols + col] = sum;
}
