// Mistake: uninitialized
__global__ void plainProduct(float *a, float *b, float *c, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= n || col >= n) return;
    for (int k = 0; k < n; k++) {
        c[row * n + col] += a[row * n + k] * b[k * n + col];
    }
}
